"""Hostile acts without a bullet: intimidation and maneuvers. They exist under stress only."""

from ..events import Intimidated, Lost, Maneuvered, Roll
from ..model.ruleset import Rules
from ..model.weapons import Weapon
from ..options import Option
from .asking import Asking
from .aspects import place_aspect
from .attacks import has_slipped_away, sight
from .blow import guard
from .contest import award_spin, contest, roll_fudge
from .fight import Fight
from .fighter import Fighter, Plan
from .harm.stress import take_hit
from .loadout import trick_skills

RESISTED_WITH = {"aim": "athletics", "rattle": "resolve", "trip": "athletics"}


def opposed_skills(
    rules: Rules, weapons: tuple[Weapon, ...], action: Option, distance: int
) -> tuple[str, str] | None:
    """The skills that try and resist an intimidation or a maneuver; None if it is too far."""
    if action.kind == "intimidate":
        return ("intimidation", "resolve") if distance <= rules.intimidate_range else None
    skill = trick_skills(rules, weapons, distance).get(action.trick)
    return (skill, RESISTED_WITH[action.trick]) if skill else None


def intimidate(fight: Fight, actor: Fighter, plan: Plan) -> Asking[None]:
    target = fight.fighters[plan.action.target]
    if rolls := (yield from _try_on(fight, actor, target, plan.action)):
        roll, defence = rolls
        shifts = roll.total - defence.total
        fight.emit(Intimidated(actor.name, target.name, roll, defence, max(shifts, 0)))
        award_spin(fight, target, -shifts)
        if shifts > 0:
            yield from take_hit(fight, target, "composure", shifts, actor)


def maneuver(fight: Fight, actor: Fighter, plan: Plan) -> Asking[None]:
    target, trick = fight.fighters[plan.action.target], plan.action.trick
    if rolls := (yield from _try_on(fight, actor, target, plan.action)):
        roll, defence = rolls
        shifts = roll.total - defence.total
        # A faster ally may have placed the same trick since this one was declared.
        success = shifts > 0 and trick not in target.tricks
        fight.emit(Maneuvered(actor.name, target.name, trick, roll, defence, success))
        award_spin(fight, target, -shifts)
        if success:
            place_aspect(fight, actor, target, trick, shifts)


def _try_on(
    fight: Fight, actor: Fighter, target: Fighter, action: Option
) -> Asking[tuple[Roll, Roll] | None]:
    distance = sight(fight, actor, action)
    if distance is None:
        return None
    skills = opposed_skills(fight.rules, actor.loadout.kit.weapons, action, distance)
    if skills is None:
        fight.emit(Lost(actor.name, action, "out_of_range"))
        return None
    if has_slipped_away(fight, actor, target):
        return None
    roll = roll_fudge(fight, actor, skills[0], 0)
    defence = roll_fudge(fight, target, skills[1], guard(fight.rules, target))
    return (yield from contest(fight, action.trick or action.kind, roll, defence))
