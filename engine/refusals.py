"""Why something is not among a turn's options.

The limits that `rules/menu.py` sets on every action are told here. An action tells its own.
"""

from collections.abc import Sequence

from .game import Request
from .options import Option
from .portrait import Portrait
from .rules.actions import ACTIONS, EXTRAS, Action
from .rules.menu import is_counted
from .view import View
from .words import spaced


def why_not(request: Request, wanted: Option) -> str:
    """A sentence, or "" if it is on offer. What `wanted` leaves empty may be anything."""
    view, action = request.view, ACTIONS[wanted.kind]
    offered = [each for each in request.options if each.kind == wanted.kind]
    if not offered and (bar := _bar_to(view, action)):
        return bar
    unavailable = action.unavailable or f"`{spaced(action.kind)}` is not open to you now."
    if wanted.subject and wanted.subject not in [each.subject for each in offered]:
        person = wanted.target or wanted.ally
        reason = _unfit(view, view[person], as_ally=bool(wanted.ally)) if person else ""
        return reason or action.why_not(view, wanted) or unavailable
    if not offered:
        return unavailable
    offered = [each for each in offered if wanted.subject in ("", each.subject)]
    if wanted.weapon and wanted.weapon not in [each.weapon for each in offered]:
        return _wrong_weapon(view, wanted.weapon)
    offered = [each for each in offered if wanted.weapon in ("", each.weapon)]
    if wanted.shots and wanted.shots not in [each.shots for each in offered]:
        return _wrong_number(view, action, offered)
    return ""


def _bar_to(view: View, action: Action) -> str:
    name, me = spaced(action.kind), view.me
    if action.granted_as and action.kind not in [perk.grants for perk in me.perks]:
        return f"`{name}` takes a perk that you don't have."
    if action.kind in EXTRAS:
        cost = view.extra_cost(action.kind)
        bought = [each.action for each in view.declared if each.actor == me.name]
        if not view.uses_scramble:
            return f"`{name}` is bought with Scramble, and these rules have none."
        if cost > me.scramble:
            return f"`{name}` costs {cost} Scramble, and you have {me.scramble}."
        if any(me.name in moment and len(moment) > 1 for moment in view.order):
            return "You act at the same moment as another, and so can buy no extras."
        if is_counted(action.option()) and sum(map(is_counted, bought)) >= view.rules.max_extras:
            return f"A turn has at most {view.rules.max_extras} steps, drags and quick reloads."
    has_paid_to_aim = view.turn and (view.turn.steady or view.turn.extra_shot)
    if has_paid_to_aim and type(action).follows_aiming is Action.follows_aiming:
        return "You have paid to aim, so now you must attack."
    return ""


def _unfit(view: View, who: Portrait, as_ally: bool) -> str:
    is_a_friend = who.side == view.me.side
    if who.name == view.me.name:
        return "That is you."
    if is_a_friend != as_ally:
        return f"{who.name} is {'on your side' if is_a_friend else 'no ally of yours'}."
    if not who.standing:
        return f"{who.name} is out of the fight: {spaced(who.status)}."
    if who.arrives > max(view.round, 1):
        return f"{who.name} is not here yet."
    return "" if who.zone else f"You can't see {who.name}."


def _wrong_weapon(view: View, weapon: str) -> str:
    if weapon not in view.me.weapons:
        return f"You have no {weapon}."
    if view.ammo.get(weapon) == 0:
        return f"Your {weapon} is empty."
    if view.ammo.get(weapon) == 1 and view.turn and view.turn.extra_shot:
        return f"Your {weapon} has no second bullet for the extra shot."
    return f"Your {weapon} is no use for that from here."


def _wrong_number(view: View, action: Action, offered: Sequence[Option]) -> str:
    fullest = max(offered, key=lambda each: each.shots)
    if not fullest.shots:
        return f"`{spaced(action.kind)}` takes no number."
    weapon = view.weapons[fullest.weapon]
    if action.fixed_shots:
        return f"`{spaced(action.kind)}` always takes {action.fixed_shots} {action.shots_noun}."
    if view.turn and view.turn.extra_shot and fullest.shots == 1:
        return "The extra shot that you bought is fired as well, so one will do."
    if weapon.is_melee:
        return f"An attack with your {weapon.name} is one blow."
    if view.most_shots(weapon, weapon.ammo) > view.ammo[weapon.name]:
        return f"Your {weapon.name} has only {view.ammo[weapon.name]} left."
    if fullest.shots == 1 and weapon.is_gun:
        why = "Under these rules" if weapon.rof > 1 else f"With your {weapon.name}"
        return f"{why} an attack is one bullet."
    return f"You have at most {fullest.shots} {action.shots_noun} to one action."
