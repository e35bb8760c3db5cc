"""The ground, drawn as a map: zones as boxes, and the links between them as double lines."""

from collections.abc import Iterator, Sequence
from math import inf

import attrs
from rich.text import Text

from sixgun.agents.human.help_page import PROP
from sixgun.agents.presentation.board import distances_from_me
from sixgun.engine import View
from sixgun.engine.model.field import Zone, how_far
from sixgun.engine.model.set_piece import all_effects

from .map_layout import (
    LOW,
    TALL,
    TRACKS,
    Cell,
    Link,
    MapLayout,
    cells_of,
    column_widths,
    is_a_column,
    lay_out,
    least_width,
    ways_along,
    with_roads,
)
from .marks import token
from .zone_boxes import ZoneBox

_MOST_ZONES = 10
_WIDEST_ZONE = 36
_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
_BENDS = {
    frozenset({_RIGHT, _DOWN}): "╔",
    frozenset({_LEFT, _DOWN}): "╗",
    frozenset({_RIGHT, _UP}): "╚",
    frozenset({_LEFT, _UP}): "╝",
    frozenset({_LEFT, _RIGHT}): "═",
}


@attrs.frozen
class GroundMap:
    rows: list[Text]
    notes: list[Text]  # What it could not show.


def ground_map(view: View, width: int, most_rows: int, spare_rows: int) -> GroundMap:
    """Its zones are tall if there are `spare_rows` enough. Of too many, it has the nearest."""
    nearest = sorted(view.zones, key=lambda zone: distances_from_me(view).get(zone.name, inf))
    for count in range(min(len(nearest), _MOST_ZONES), 0, -1):
        boxes = [ZoneBox(view, zone) for zone in view.zones if zone in nearest[:count]]
        if layout := _layout(view, boxes, width, max(most_rows, LOW), spare_rows):
            break
    assert layout, "one zone always fits"
    drawing = _Drawing(layout, boxes, width)
    return GroundMap(drawing.rows(), [*_off_the_map(view, nearest[count:]), *drawing.notes()])


def _layout(
    view: View, boxes: Sequence[ZoneBox], width: int, most_rows: int, spare_rows: int
) -> MapLayout | None:
    """The zones keep their places as links are opened and shut, for as long as that fits."""
    usual, links = tuple(min(box.usual_width, width) for box in boxes), _open_links(boxes)
    effects = all_effects(view.props, view.triggers)
    shut = _among(boxes, [link for each in effects for link in each.close])
    opened = _among(boxes, [link for each in effects for link in each.open])
    for placed_by in (tuple(sorted({*links, *shut} - set(opened))), links):
        if not (placed := lay_out(usual, placed_by, width, most_rows)):
            continue
        low, tall = (with_roads(placed.places, links, height) for height in (LOW, TALL))
        for layout, rows in ((tall, spare_rows), (low, most_rows)):
            fits = len(layout.rows) <= rows and least_width(layout, usual) <= width
            if fits and len(layout.roads) >= len(low.roads):
                return layout
    return None


def _open_links(boxes: Sequence[ZoneBox]) -> tuple[Link, ...]:
    return _among(boxes, [(box.zone.name, other) for box in boxes for other in box.zone.links])


def _among(boxes: Sequence[ZoneBox], links: Sequence[tuple[str, str]]) -> tuple[Link, ...]:
    index = {box.zone.name: at for at, box in enumerate(boxes)}
    ends = [(index[one], index[other]) for one, other in links if one in index and other in index]
    return tuple(sorted({(min(each), max(each)) for each in ends}))


def _off_the_map(view: View, rest: Sequence[Zone]) -> list[Text]:
    if not rest:
        return []
    note, names = Text(f"{len(rest)} more"), [zone.name for zone in rest]
    if there := [each for each in view.everybody if each.standing and each.zone in names]:
        note += Text(", with ") + Text(" ").join(token(view, each) for each in there)
    note += "".join(f" {PROP}{prop.name}" for prop in view.props if prop.zone in names)
    if way_out := next((zone.name for zone in rest if zone.exit), None):
        distance = distances_from_me(view).get(way_out)
        note.append(f"; exit: {way_out}" + (f", {how_far(distance)}" if distance else ""), "cyan")
    return [note + "."]


class _Drawing:
    """A layout, stretched to a width."""

    def __init__(self, layout: MapLayout, boxes: Sequence[ZoneBox], width: int) -> None:
        self._layout, self._boxes = layout, boxes
        self._widths = self._stretched(width)  # Of each cell of a row.

    def _stretched(self, width: int) -> list[int]:
        layout, turning = self._layout, self._layout.turning_tracks()
        usual = column_widths(layout.places, [min(it.usual_width, width) for it in self._boxes])
        needs = column_widths(layout.places, [it.width_now(layout.height) for it in self._boxes])
        widths = [int(x in turning) for x in range(layout.columns * (TRACKS + 1) + TRACKS)]
        columns = [x for x in range(len(widths)) if is_a_column(x)]
        for x, least in zip(columns, usual, strict=True):
            widths[x] = least
        for x in columns[:-1]:
            widths[x + 1] += 1

        def grow(wanted: dict[int, int]) -> None:
            """The narrowest first, for as long as there is room."""
            while sum(widths) < width and (short := [x for x in wanted if widths[x] < wanted[x]]):
                widths[min(short, key=widths.__getitem__)] += 1

        grow(dict(zip(columns, needs, strict=True)))
        grow({x + 1: 2 for x in columns[:-1]} | dict.fromkeys(sorted(turning), 3))
        grow(dict.fromkeys(columns, _WIDEST_ZONE))
        return widths

    def rows(self) -> list[Text]:
        layout, widths = self._layout, self._widths
        ways: dict[Cell, set[Cell]] = {}
        for road in layout.roads.values():
            for cell, leaving in ways_along(road):
                ways.setdefault(cell, set()).update(leaving)
        cells = {cell: _road(leaving, widths[cell[0]]) for cell, leaving in ways.items()}
        for box, place in zip(self._boxes, layout.places, strict=True):
            taken = cells_of(place, layout.height)
            cells.update(zip(taken, box.rows(widths[taken[0][0]], layout.height), strict=True))
        return [
            Text().join(cells.get((x, y), Text(" " * width)) for x, width in enumerate(widths))
            for y in layout.rows
        ]

    def notes(self) -> Iterator[Text]:
        layout, boxes = self._layout, self._boxes
        for link in _open_links(boxes):
            if link not in layout.roads:
                yield Text(f"{boxes[link[0]].zone.name} joins {boxes[link[1]].zone.name}.")
        for box, place in zip(boxes, layout.places, strict=True):
            for prop in box.left_out(self._widths[cells_of(place, layout.height)[0][0]]):
                yield Text.assemble((f"{PROP}{prop.name}", "bold cyan"), f" at {box.zone.name}.")


def _road(ways: set[Cell], width: int) -> Text:
    """Where two cross, the upright one passes over."""
    if not width:
        return Text()
    left, right = ("═" if way in ways else " " for way in (_LEFT, _RIGHT))
    before = width // 2
    return Text(left * before + _BENDS.get(frozenset(ways), "║") + right * (width - before - 1))
