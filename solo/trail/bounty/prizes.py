"""The prizes that are on offer after a fight or in a town, and what each is."""

from collections import Counter
from collections.abc import Callable

from sixgun.agents.presentation.pages import best_first
from sixgun.engine.game import stream
from sixgun.engine.model.weapons import FISTS, Weapon
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import counted

from ..ride import Ride
from ..trail import Trail
from .assembly import FIGHTING_SKILLS
from .territory import Prize, Territory

OFFERED = 3
MOST_RECRUITS = 3


def draw_offer(
    trail: Trail, territory: Territory, ride: Ride, wanted: Callable[[Prize], object] = bool
) -> list[str]:
    """One of them is of the build that he has most of, if there is one left."""
    pack = list(territory.prizes.values())
    stream(ride.seed, f"offer/{ride.scene}/{ride.phase}").shuffle(pack)
    pack = [it for it in pack if wanted(it) and is_open_to(trail, territory, ride, it)]
    builds = Counter(it.build for it in territory.prizes_of(ride) if it.build)
    his = [build for build, _ in builds.most_common(1)]
    fitting = [it for it in pack if it.build in his][:1]
    return list(dict.fromkeys(prize.name for prize in fitting + pack))[:OFFERED]


def is_open_to(trail: Trail, territory: Territory, ride: Ride, prize: Prize) -> bool:
    sheet = trail.character(ride.character).sheet
    has_it = prize in territory.prizes_of(ride) or prize.perk in sheet.perks
    if has_it or prize.name in (*sheet.weapons, *ride.weapons) or not prize.when.holds(ride):
        return False
    return not prize.recruit or len(territory.posse_of(ride)) < MOST_RECRUITS


def in_words(prize: Prize) -> str:
    build = f"[{prize.build}]" if prize.build else ""
    return f"{build} {facts_of(prize)}. {prize.text}".strip()


def facts_of(prize: Prize) -> str:
    if prize.perk:
        return f"perk: {effect_of(prize.perk)}"
    if prize.weapon:
        return f"weapon: {_weapon(prize.weapon)}"
    assert prize.recruit
    skills = {
        skill: rank for skill, rank in prize.recruit.skills.items() if skill in FIGHTING_SKILLS
    }
    facts = [*(name for name in prize.recruit.weapons if name != FISTS), *best_first(skills)]
    return "; ".join([f"recruit: {', '.join(facts)}", *map(effect_of, prize.recruit.perks)])


def _weapon(weapon: Weapon) -> str:
    reach, to_hit = len(weapon.range) - 1, "/".join(f"{each:+}" for each in weapon.range)
    facts = [f"{to_hit} to hit from 0 to {counted(reach, 'zone')} off" if reach else "hand to hand"]
    facts += [f"damage {weapon.bonus:+}"] if weapon.bonus else []
    facts += [f"holds {weapon.ammo}"] if weapon.is_gun else []
    facts += [f"{weapon.ammo} a fight, at a whole zone"] if weapon.thrown else []
    facts += ["can spray a zone"] if weapon.spray_bonus is not None else []
    return ", ".join(facts)
