"""What each combatant is up to: what he has declared, and how he stands."""

from collections.abc import Sequence
from math import inf

from rich.text import Text

from sixgun.engine import Option, Portrait, View
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, HOSTILE, action_of
from sixgun.engine.words import spaced

from .names import WATCHED, last_name, token


def doing(view: View, who: Portrait, width: float = inf, order: str = "") -> Text:
    """For want of room it turns to shorthand, and then leaves off whole facts, the least first."""
    if not who.standing:
        return Text(spaced(who.status), "dim")
    if who.is_waiting:
        return Text("offstage", "dim")
    if who.arrives > max(view.round, 1):
        words = f"comes in round {who.arrives}"
        return Text(words if len(words) <= width else f"due round {who.arrives}", "dim")
    if order:
        return _under_orders(view, who, width, order)
    actions, states = _actions(view, who), _states(view, who)
    in_full = _listed([_deed(view, action) for action in actions] + states)
    if in_full.cell_len <= width:
        return in_full
    facts = [_shorthand(view, action) for action in _without_waypoints(actions)] + states
    while len(facts) > 1 and _listed(facts).cell_len > width:
        facts.pop()
    if actions and is_after_me(view, actions[0]) and facts[0].cell_len > width:
        return Text("at YOU", "bold red")
    if facts and facts[0].cell_len > width:
        fitting = [word for word in facts[0].split(" ") if word.cell_len <= width]
        return max(fitting, key=len, default=Text())
    return _listed(facts)


def _under_orders(view: View, who: Portrait, width: float, order: str) -> Text:
    """His order always shows, if only by its first word."""
    marks = [Text.assemble((f"[{words}]", "cyan")) for words in (order, order.split()[0])]
    for mark in marks:
        rest = doing(view, who, width - mark.cell_len - 1)
        if (both := Text(" ").join(filter(None, [mark, rest]))).cell_len <= width:
            return both
    return marks[-1]


def _listed(facts: Sequence[Text]) -> Text:
    return Text(", ").join(facts)


def _actions(view: View, who: Portrait) -> list[Option]:
    """His action first, then where he steps, and last his other extras."""
    actions = []
    if view.interrupts:
        actions = [each.action for each in view.declared if each.actor == who.name]
    if who.pointing:
        actions.append(Option("point", target=who.pointing.target))
    if not any(action.kind == "watch" for action in actions):
        actions += [Option("watch", zone=it.zone) for it in view.watches if it.actor == who.name]
    return sorted([action for action in actions if action.kind != "defend"], key=_precedence)


def _without_waypoints(actions: Sequence[Option]) -> list[Option]:
    """Of several ways, only the one that he ends by: a list cut short would stop him halfway."""
    ways = [it for it in actions if it.zone and (action_of(it).exposing or action_of(it).secret)]
    ways.sort(key=lambda way: way.kind not in EXTRAS)  # His action comes after his steps.
    return [action for action in actions if action not in ways or action is ways[-1]]


def _precedence(action: Option) -> int:
    if action.kind not in EXTRAS:
        return 0
    return 1 if action.zone else 2


def _states(view: View, who: Portrait) -> list[Text]:
    has_turn = any(who.name in moment for moment in view.order)
    states = {
        **{f"has {prop.name}": prop.bearer == who.name for prop in view.props},
        "unseen": who.zone is None or (who.secrets and who.secrets.hiding),
        "full defence": who.defending,
        "winded": view.order and not has_turn and who.initiative is not None,
        "bleeding": who.bleeding,
        f"spin {view.rules.spin_bonus:+}": who.spin,
    }
    return [Text(state, "yellow") for state, holds in states.items() if holds]


def _verb(action: Option) -> str:
    return "gun on" if action.kind == "point" else action_of(action).doing_of(action)


def _deed(view: View, action: Option) -> Text:
    if is_after_me(view, action):
        aim = f"{action.prop} by YOU" if action.prop else "YOU" if action.target else "YOUR zone"
        return Text(f"{_verb(action)} {aim}", "bold red")
    other = action.target or action.ally
    return Text(f"{_verb(action)} {last_name(view, other) if other else action.subject}".strip())


def _shorthand(view: View, action: Option) -> Text:
    """An arrow for going somewhere, and the street's letter for a name."""
    if action.kind in ACTIONS and action_of(action).holds_a_shot:
        return Text(f"{WATCHED}{action.zone}")
    if action.zone and action.kind not in HOSTILE:
        return Text(f"→{action.zone}")
    if (other := action.target or action.ally) and not is_after_me(view, action):
        return Text(f"{_verb(action)} ") + token(view, view[other])
    return _deed(view, action)


def is_after_me(view: View, action: Option) -> bool:
    at_my_zone = bool(view.standpoint) and _zone_struck(view, action) == view.standpoint
    return at_my_zone or action.target == view.me.name


def _zone_struck(view: View, action: Option) -> str:
    if action.kind not in HOSTILE:
        return ""
    return view.effects(action).zone or action.zone


def threats(view: View) -> list[str]:
    """Those whose declared attacks on me are still to come."""
    if not view.interrupts:
        return []
    return [each.actor for each in view.declared if is_after_me(view, each.action)]
