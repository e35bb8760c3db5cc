"""What hangs on a choice, worked out from the view with the rules' own sums."""

from sixgun.engine import Option, Portrait, View
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.model.weapons import FISTS
from sixgun.engine.rules.blow import best_skill, line_up, perk_bonus
from sixgun.engine.rules.dice import FUDGE_TOTALS
from sixgun.engine.rules.harm.stress import free_box, reduction, shift_odds, stress_from


def percent(chance: float) -> str:
    """Never 0% or 100% unless it is so."""
    if 1e-9 < chance < 1 - 1e-9:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:.0%}"


def survives(view: View, victim: Portrait, track: str, stress: int) -> bool:
    """Whether he can stay standing under this hit, by taking every consequence that he has left."""
    slots = SEVERITIES[: victim.stats.consequence_slots]
    left = stress - reduction(
        view.rules, [each for each in slots if each not in victim.consequences]
    )
    return left <= 0 or free_box(victim, track, left) is not None


def box_after(view: View, option: Option) -> int | None:
    """In an `absorb`, the box that is then marked: 0 for none, and None if he is taken out."""
    left = (view.stress or 0) - reduction(view.rules, option.consequences or ())
    return free_box(view.me, view.situation.track, left) if left > 0 else 0


def chance_to_drop(view: View, option: Option) -> float:
    """The chance that one bullet, blow or threat takes its target out, before invocations."""
    target = view[option.target or view.situation.opponent]

    def drops(damage: int) -> bool:
        if view.rules.harm == "stress":
            track = "composure" if option.kind == "intimidate" else "health"
            return not survives(view, target, track, damage)
        if view.rules.harm == "pools":
            return damage >= (target.brain if option.weapon == FISTS else target.blood)
        return damage >= target.endurance

    return sum(chance for damage, chance in view.odds(option).damage if drops(damage))


def stress_at(view: View, margin: int) -> int | None:
    """In an `invoke`, the least stress that the attacker does if my margin ends at this.

    None when the roll is not one that does stress.
    """
    situation = view.situation
    shifts = margin if situation.role == "attack" else -margin
    if situation.act == "intimidate":
        return max(shifts, 0)
    if situation.act not in view.weapons:
        return None
    weapon = view.weapons[situation.act]
    attacker, target = view.me, view[situation.opponent]
    if situation.role == "defence":
        attacker, target = target, attacker
    blows = [line_up(view, attacker, target, weapon, None, way) for way in ("attack", "spray")]
    return min(stress_from(view.rules, blow, shifts) for blow in blows)


def takes_out_at(view: View, margin: int) -> bool:
    """In an `invoke`, whether the defender falls if my margin ends at this."""
    situation, stress = view.situation, stress_at(view, margin)
    if not stress:
        return False
    victim = view[situation.opponent] if situation.role == "attack" else view.me
    return not survives(view, victim, track_at_stake(view), stress)


def track_at_stake(view: View) -> str:
    return "composure" if view.situation.act == "intimidate" else "health"


def wins_at(view: View, margin: int) -> bool:
    """In an `invoke`, whether this margin carries the roll: a tie goes to the defender."""
    return margin >= 0 if view.situation.role == "defence" else margin > 0


def outcome_at(view: View, margin: int) -> str:
    """How the roll of an `invoke` comes out if my margin ends at this."""
    role, stress = view.situation.role, stress_at(view, margin)
    if role == "initiative":
        return "ahead of every enemy" if margin > 0 else f"{-margin} behind" if margin else "level"
    if stress is None:
        return "it works" if wins_at(view, margin) == (role == "attack") else "it fails"
    if takes_out_at(view, margin):
        return "a knockout" if role == "attack" else "you are taken out!"
    return f"a hit for {stress}" if stress else "a miss"


def margins_after_reroll(view: View) -> list[int]:
    """Each equally likely margin."""
    without_dice = (view.margin or 0) - (view.situation.dice or 0)
    return [without_dice + dice for dice in FUDGE_TOTALS]


def scramble_place(view: View, left: int) -> int:
    """My place next round with this much Scramble, as the others' stands now."""
    mine = (left, view.me.stats.speed)
    others = [each for each in view.allies + view.enemies if each.standing]
    return 1 + sum((each.scramble, each.stats.speed) > mine for each in others)


def call_odds(view: View, step: str) -> tuple[float, float]:
    """The chances of winning and of losing a close-up; of a staredown, by Intimidation."""
    skill = "intimidation" if step == "staredown" else ""
    return showdown_odds(view, step, 0, skill, skill)


def showdown_rank(view: View, duellist: Portrait, step: str, skill: str = "") -> int:
    """What a duellist adds to 4dF in a step of the showdown."""
    arms = [view.weapons[name] for name in duellist.weapons if duellist.ammo.get(name) != 0]
    usual = [skill or next(weapon.skill for weapon in arms if not weapon.thrown)]
    if step == "clock":
        usual = ["alertness"]
    elif step == "draw":
        usual.append("sleight_of_hand")
    best = best_skill(duellist, step, max(usual, key=duellist.skills.__getitem__))
    rank = (
        duellist.skills[best] + perk_bonus(duellist, step) + duellist.spin * view.rules.spin_bonus
    )
    return rank + (view.rules.staredown_resolve_bonus if skill == "resolve" else 0)


def showdown_odds(
    view: View, step: str, edge: int = 0, mine: str = "", his: str = ""
) -> tuple[float, float]:
    """The chances of winning and of losing a step. `mine` and `his` are a staredown's skills."""
    foe = view[view.situation.opponent]
    lead = showdown_rank(view, view.me, step, mine) + edge - showdown_rank(view, foe, step, his)
    return shift_odds(lead).chance, shift_odds(-lead).chance


def shot_drops(view: View, edge: int) -> float:
    """The chance that the showdown's shot takes my foe out."""
    foe, weapon = view[view.situation.opponent], view.weapons[view.situation.weapon]
    lead = showdown_rank(view, view.me, "shot") + edge - showdown_rank(view, foe, "shot")
    blow = line_up(view, view.me, foe, weapon, None)
    return sum(
        chance
        for shifts, chance in shift_odds(lead).damage
        if not survives(view, foe, "health", stress_from(view.rules, blow, shifts))
    )


def foes_tags(view: View) -> int:
    """The free tags that my opponent in the showdown could stake."""
    foe = view[view.situation.opponent]
    marks = [mark for mark in foe.marks if mark.boon]
    marks += [mark for mark in view.me.marks if not mark.boon]
    return sum(mark.tag == foe.side for mark in marks)
