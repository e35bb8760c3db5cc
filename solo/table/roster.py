"""The combatants: in order of play, with their wounds, their guns and their actions."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil, inf

from rich.text import Text

from sixgun.agents.presentation.board import (
    NO_ORDERS,
    Figure,
    Gauge,
    Orders,
    distances_from_me,
    figure_of,
    in_order,
    initiative_name,
    threats,
)
from sixgun.agents.presentation.board_words import has_spent_scramble
from sixgun.engine import Portrait, View
from sixgun.engine.model.sheet import SEVERITIES

from .activity import doing
from .layout import columns, fitted
from .marks import named, short_name

_SHORT_TITLES = {"Scramble": "Scr.", "initiative": "Init."}
_SHORTEST_TITLES = {**_SHORT_TITLES, "Health": "Hlth", "Endurance": "End."}
_WIDE = 100
_NARROWEST_TABLE = 60
_MOST_BOXES = 10
_BRIEF_WIDTH = 39
_BRIEF_NAME = 12


def _initiative(figure: Figure) -> Text:
    if has_spent_scramble(figure):
        return Text(f"{figure.initiative}→{figure.scramble}")
    return Text(figure.initiative)


def _boxes(marked: Sequence[int], boxes: int) -> Text:
    if boxes > _MOST_BOXES:
        return Text(f"{boxes - len(marked)}/{boxes}")
    return Text.assemble(*[("■", "red") if box in marked else "□" for box in range(1, boxes + 1)])


def _gauge(gauge: Gauge) -> Text:
    left, full = gauge.left, gauge.full
    if gauge.marked is not None:
        return _boxes(gauge.marked, full)
    return Text(f"{left}/{full}", "" if left == full else "red" if 2 * left <= full else "yellow")


def _cells(view: View, who: Portrait) -> dict[str, Text]:
    """What is shown of one combatant, by the heading of its column."""
    figure = figure_of(view, who)
    cells = {initiative_name(view): _initiative(figure)}
    cells |= {track.name: _gauge(track) for track in figure.tracks}
    if figure.tracks[0].marked is not None:
        taken = [SEVERITIES.index(severity) + 1 for severity in figure.consequences]
        cells["Cons."] = _boxes(taken, who.stats.consequence_slots)
    cells["Ammo"] = Text(" ").join(map(_gauge, figure.ammo))
    cells["Fate"] = Text(str(figure.fate_points or ""))
    cells["Jokers"] = Text(str(figure.jokers or ""))
    return cells if who.standing else {title: Text() for title in cells}


def _lined_up(
    view: View,
    people: Sequence[Portrait],
    cells: Sequence[dict[str, Text]],
    width: int,
    orders: Orders,
) -> list[Text]:
    """Their cells under headings, and in the room that is left, what each is doing."""
    titles = [title for title in cells[0] if not title or any(row[title] for row in cells)]
    is_a_column = width < _NARROWEST_TABLE
    short = _SHORTEST_TITLES if is_a_column else _SHORT_TITLES if width < _WIDE else {}
    heading = [Text.assemble((short.get(title, title), "dim")) for title in titles]
    if view.order and len(people) > 1 and not is_a_column:
        heading[0] = Text.assemble(("fastest first", "dim"))
    gap = 1 if width < _WIDE else 2
    rows = columns([heading, *([row[title] for title in titles] for row in cells)], gap)
    used = max(row.cell_len for row in rows) + gap
    actions = [
        Text(),
        *(doing(view, figure_of(view, each, orders), width - used) for each in people),
    ]
    return [
        fitted(fitted(row, used) + action, width) for row, action in zip(rows, actions, strict=True)
    ]


def _table(view: View, people: Sequence[Portrait], width: int, orders: Orders) -> list[Text]:
    longest = max(width // 4 - 2, _BRIEF_NAME)
    cells = []
    for each in people:
        name = each.name if len(each.name) <= longest else short_name(view, each.name, longest)
        cells.append({"": named(view, each, name), **_cells(view, each)})
    return _lined_up(view, people, cells, width, orders)


def _briefs(view: View, people: Sequence[Portrait], width: int, orders: Orders) -> list[Text]:
    """One column of a crowd: each one's place and first track, and an ally's rounds."""
    cells = []
    for each in people:
        name = named(view, each, short_name(view, each.name, _BRIEF_NAME))
        rounds = each.ammo.values() if each.side == view.me.side else ()
        ammo = Text(" ".join(map(str, rounds)))
        rank_and_track = dict(list(_cells(view, each).items())[:2])
        cells.append({"": name, **rank_and_track, "Ammo": ammo})
    return _lined_up(view, people, cells, width, orders)


def roster(view: View, width: int, height: int, orders: Orders = NO_ORDERS) -> list[Text]:
    """All that fits: the fallen and the offstage go first, then detail, then the least urgent."""
    everybody = in_order(view)
    standing = [
        each for each in everybody if (each.standing and not each.is_waiting) or each is view.me
    ]
    for people in (everybody, standing):
        if len(people) < height:
            return _table(view, people, width, orders)
    mine = _table(view, [view.me], width, orders)
    others = [each for each in standing if each is not view.me]
    return mine + _crowd(view, others, width, height - len(mine), orders) if others else mine


def _crowd(
    view: View, people: Sequence[Portrait], width: int, height: int, orders: Orders
) -> list[Text]:
    """Its headings give way if that makes room for everybody."""
    across = max((width + 2) // (_BRIEF_WIDTH + 2), 1)
    is_headless = ceil(len(people) / across) == height
    depth = height if is_headless else max(height - 1, 1)
    shown = people
    if len(people) > depth * across:
        nearest = sorted(people, key=lambda each: _remoteness(view, each))
        shown = [each for each in people if each in nearest[: max(depth * across - 1, 1)]]
    left_out = len(people) - len(shown)
    down, each_width = ceil((len(shown) + bool(left_out)) / across), (width + 2) // across - 2
    stacks = [
        _briefs(view, shown[at : at + down], each_width, orders)
        for at in range(0, len(shown), down)
    ]
    if left_out:
        if len(stacks[-1]) > down:
            stacks.append([Text()])
        stacks[-1].append(Text.assemble((f"  and {left_out} more (look)", "dim")))
    rows = [Text("  ").join(row) for row in zip_longest(*stacks, fillvalue=Text())]
    return rows[1:] if is_headless else rows


def _remoteness(view: View, who: Portrait) -> tuple[bool, bool, float]:
    distance = distances_from_me(view).get(who.zone or "", inf)
    return who.name not in threats(view), who.side == view.me.side, distance
