"""What a combatant is up to, in the room that his row of the roster has left."""

from collections.abc import Sequence
from math import inf

import attrs
from rich.text import Text

from sixgun.agents.human.help_page import WATCHED
from sixgun.agents.presentation.board import Deed, Figure
from sixgun.engine import View
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, HOSTILE, action_of

from .marks import token


def doing(view: View, figure: Figure, width: float = inf) -> Text:
    """For want of room the words turn to shorthand, and then lose whole facts, the least first."""
    if absence := figure.absence:
        return Text(absence if len(absence) <= width else absence.replace("comes in", "due"), "dim")
    if figure.order:
        return _under_orders(view, figure, width)
    deeds, states = figure.deeds, [Text(state, "yellow") for state in figure.states]
    in_full = _listed([*map(_in_full, deeds), *states])
    if in_full.cell_len <= width:
        return in_full
    facts = [_shorthand(view, deed) for deed in _without_waypoints(deeds)] + states
    while len(facts) > 1 and _listed(facts).cell_len > width:
        facts.pop()
    if deeds and deeds[0].is_after_me and facts[0].cell_len > width:
        return Text("at YOU", "bold red")
    if facts and facts[0].cell_len > width:
        fitting = [word for word in facts[0].split(" ") if word.cell_len <= width]
        return max(fitting, key=len, default=Text())
    return _listed(facts)


def _under_orders(view: View, figure: Figure, width: float) -> Text:
    """An order always shows, if only by its first word."""
    order = figure.order
    marks = [Text.assemble((f"[{words}]", "cyan")) for words in (order, order.split()[0])]
    for mark in marks:
        rest = doing(view, attrs.evolve(figure, order=""), width - mark.cell_len - 1)
        if (both := Text(" ").join(filter(None, [mark, rest]))).cell_len <= width:
            return both
    return marks[-1]


def _listed(facts: Sequence[Text]) -> Text:
    return Text(", ").join(facts)


def _without_waypoints(deeds: Sequence[Deed]) -> list[Deed]:
    """Only the last of several ways is kept, since a list cut short would stop him halfway."""
    ways = [deed for deed in deeds if _is_a_way(deed)]
    ways.sort(key=lambda way: way.action.kind not in EXTRAS)  # His action comes after his steps.
    return [deed for deed in deeds if deed not in ways or deed is ways[-1]]


def _is_a_way(deed: Deed) -> bool:
    if not deed.action.zone:
        return False
    action = action_of(deed.action)
    return bool(action.exposing or action.secret)


def _in_full(deed: Deed) -> Text:
    return Text(deed.words, "bold red" if deed.is_after_me else "")


def _shorthand(view: View, deed: Deed) -> Text:
    """An arrow stands for going somewhere, and a letter for a name."""
    action = deed.action
    if action.kind in ACTIONS and action_of(action).holds_a_shot:
        return Text(f"{WATCHED}{action.zone}")
    if action.zone and action.kind not in HOSTILE:
        return Text(f"→{action.zone}")
    if (other := action.target or action.ally) and not deed.is_after_me:
        return Text(f"{deed.verb} ") + token(view, view[other])
    return _in_full(deed)
