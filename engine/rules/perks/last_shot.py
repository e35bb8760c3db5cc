"""What it may cost to spare a man, as the one who has him at his mercy sees it."""

import msgspec

from ...model.sheet import Perk
from ...odds import blow_odds
from ...view import View
from ..blow import HitOdds
from ..modifiers import part
from .gains import SPARED


class LastShot(msgspec.Struct, frozen=True):
    perk: Perk
    odds: HitOdds | None  # At me. If I am out of his reach, he fires at the nearest who is not.
    chance_to_fall: float = 0.0  # Mine, before any invocation.


def last_shot_of_the_victim(view: View) -> LastShot | None:
    """For a `finish` request."""
    me, victim = view.me, view[view.situation.opponent]
    perk = next((it for it in victim.perks if it.on == SPARED), None)
    if perk is None or not view.round or victim.side == me.side:
        return None
    weapons = [view.weapons[name] for name in victim.weapons]
    guns = [it for it in weapons if it.is_gun and victim.ammo[it.name]]
    ranges = view.field.ranges[victim.zone or ""]
    for weapon in guns:
        if me.standing and weapon.reaches(distance := ranges[me.zone or ""]):
            edge, is_exposed = part(perk.name, perk.bonus), me.name in view.exposed
            odds = blow_odds(view, victim, me, weapon, distance, "free_shot", edge, is_exposed)
            return LastShot(perk, odds, view.life(me).chance_to_fall(odds))
    zones = [it.zone for it in view.allies if it.standing and it.zone]
    reaches_a_friend = any(it.reaches(ranges[zone]) for it in guns for zone in zones)
    return LastShot(perk, None) if reaches_a_friend else None
