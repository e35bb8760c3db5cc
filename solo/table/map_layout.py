"""Laying a graph of zones out as a map: a place on a grid for each, and a road for each link.

Places are found by beam search, and roads by Dijkstra's algorithm. Here a zone is one cell wide,
with two tracks for roads on either side of it; whoever draws the map stretches it to the screen.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, pairwise, product
from math import ceil

import attrs

Cell = tuple[int, int]  # Across, and down.
Link = tuple[int, int]  # Zones, by their indexes.
Places = tuple[Cell, ...]  # Each zone's column and lane.

LOW, TALL = 2, 3  # The rows that a zone may have.
TRACKS = 2
_MOST_LANES = 3
_BEAM, _FINALISTS = 60, 12
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
# What spoils a map, in cells of road.
_BEND, _DETOUR, _CROSSING, _NO_ROAD = 1, 4, 12, 100
_OFF_THE_EDGE, _BY_TOP_OR_FOOT, _ROW = 1, 3, 5


@attrs.frozen
class MapLayout:
    places: Places
    height: int  # Of a zone.
    roads: Mapping[Link, Sequence[Cell]]  # From a cell of one zone to a cell of the other.
    cost: float

    @property
    def columns(self) -> int:
        return 1 + max(column for column, _ in self.places)

    @property
    def rows(self) -> range:
        used = [y for place in self.places for _, y in cells_of(place, self.height)]
        used += [y for road in self.roads.values() for _, y in road]
        return range(min(used), max(used) + 1)

    def turning_tracks(self) -> set[int]:
        """Those in which some road does more than run straight across."""
        steps = (pair for road in self.roads.values() for pair in pairwise(road))
        return {x for (x, y), (_, next_y) in steps if y != next_y and not is_a_column(x)}


def is_a_column(x: int) -> bool:
    return x % (TRACKS + 1) == TRACKS


def cells_of(place: Cell, height: int) -> list[Cell]:
    column, lane = place
    return [(column * (TRACKS + 1) + TRACKS, lane * height + row) for row in range(height)]


@lru_cache(maxsize=32)
def lay_out(
    widths: tuple[int, ...], links: tuple[Link, ...], width: int, most_rows: int
) -> MapLayout | None:
    """The clearest map of low zones that have these `widths`; None if they can't be fitted."""
    layouts: list[MapLayout] = []
    for lanes in range(1, min(_MOST_LANES, most_rows // LOW) + 1):
        for places in _placings(widths, links, lanes, width)[:_FINALISTS]:
            layout = with_roads(places, links, LOW)
            if len(layout.rows) <= most_rows and least_width(layout, widths) <= width:
                layouts.append(layout)
        if any(_is_one_street(each, links) for each in layouts):
            break
    return min(layouts, key=lambda each: each.cost, default=None)


def _is_one_street(layout: MapLayout, links: Sequence[Link]) -> bool:
    return len(layout.rows) == LOW and len(layout.roads) == len(links)


def column_widths(places: Places, widths: Sequence[int]) -> list[int]:
    needs = [0] * (1 + max(column for column, _ in places))
    for (column, _), width in zip(places, widths, strict=False):
        needs[column] = max(needs[column], width)
    return needs


def least_width(layout: MapLayout, widths: Sequence[int]) -> int:
    gutters = layout.columns - 1 + len(layout.turning_tracks())
    return sum(column_widths(layout.places, widths)) + gutters


def _placings(widths: Sequence[int], links: Sequence[Link], lanes: int, width: int) -> list[Places]:
    """The likeliest, best first. Zones are put down one by one, each near those that it joins."""
    count = len(widths)
    columns = min(count, ceil(count / lanes) + 2)
    beam: list[tuple[float, dict[int, Cell]]] = [(0, {})]
    for zone in _spreading_order(count, links):
        grown = []
        for (cost, placed), cell in product(beam, product(range(columns), range(lanes))):
            if cell in placed.values():
                continue
            more = placed | {zone: cell}
            if _width_of(more, widths) <= width:
                # Of equals, the one that keeps the scenario's order from left to right.
                disorder = 0.05 * abs(cell[0] - zone * columns / count) + 0.1 * cell[1]
                grown.append((cost + disorder + _strain(more, zone, links), more))
        beam = sorted(grown, key=lambda each: each[0])[:_BEAM]
    return list(dict.fromkeys(_closed_up(placed) for _, placed in beam))


def _spreading_order(count: int, links: Sequence[Link]) -> list[int]:
    order: list[int] = []
    while len(order) < count:
        left = [zone for zone in range(count) if zone not in order]
        order.append(max(left, key=lambda it: sum(_joins(links, it, other) for other in order)))
    return order


def _joins(links: Sequence[Link], one: int, other: int) -> bool:
    return (one, other) in links or (other, one) in links


def _width_of(placed: Mapping[int, Cell], widths: Sequence[int]) -> int:
    needs: dict[int, int] = {}
    for zone, (column, _) in placed.items():
        needs[column] = max(needs.get(column, 0), widths[zone])
    return sum(needs.values()) + len(needs) - 1


def _strain(placed: Mapping[int, Cell], zone: int, links: Sequence[Link]) -> float:
    """A guess at the cost of the roads that this zone adds."""
    roads = [
        (placed[one], placed[other]) for one, other in links if one in placed and other in placed
    ]
    strain = 0.0
    for start, end in (road for road in roads if placed[zone] in road):
        across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
        if across <= 1 and down <= 1:
            strain += down * (1 if across else 2)
            strain += 5 * sum(_cross((start, end), other) for other in roads)
        else:
            strain += 1.5 * (across + down)
    return strain


def _cross(road: tuple[Cell, Cell], other: tuple[Cell, Cell]) -> bool:
    """Whether they are the two diagonals of a square."""
    (x, y), (far_x, far_y) = road
    return x != far_x and y != far_y and {(x, far_y), (far_x, y)} == set(other)


def _closed_up(placed: Mapping[int, Cell]) -> Places:
    columns = sorted({column for column, _ in placed.values()})
    top = min(lane for _, lane in placed.values())
    return tuple((columns.index(x), y - top) for _, (x, y) in sorted(placed.items()))


@lru_cache(maxsize=64)
def with_roads(places: Places, links: tuple[Link, ...], height: int) -> MapLayout:
    """An early road may block a later, so it tries the shortest links first, and the longest."""

    def span(link: Link) -> tuple[int, int]:
        (x, y), (far_x, far_y) = places[link[0]], places[link[1]]
        return abs(x - far_x) + abs(y - far_y), abs(y - far_y)

    order = sorted(links, key=span)
    return min((_built(places, it, height) for it in (order, order[::-1])), key=lambda it: it.cost)


def _built(places: Places, links: Sequence[Link], height: int) -> MapLayout:
    """A link for which there is no way is left out."""
    grid, roads, cost = _Grid(places, height), {}, 0.0
    for link in links:
        if found := grid.build(places[link[0]], places[link[1]]):
            roads[link], price = found
        cost += price if found else _NO_ROAD
        if abs(places[link[0]][0] - places[link[1]][0]) != 1:
            cost += _DETOUR
    layout = MapLayout(places, height, roads, cost)
    disorder = sum(one[0] > other[0] for one, other in combinations(places, 2))
    disorder += sum(lane for _, lane in places)
    return attrs.evolve(layout, cost=cost + _ROW * len(layout.rows) + disorder / 4)


class _Grid:
    def __init__(self, places: Places, height: int) -> None:
        self._height = height
        self._zones = {cell for place in places for cell in cells_of(place, height)}
        self._right = max(x for x, _ in self._zones) + TRACKS
        self._bottom = max(y for _, y in self._zones)
        self._roads: dict[Cell, set[Cell]] = {}  # The ways that a road leaves each of its cells.

    def build(self, start: Cell, end: Cell) -> tuple[list[Cell], float] | None:
        """Lay the cheapest road between the zones at these places, and give it with its cost."""
        goals, seen = cells_of(end, self._height), set()
        middle = (self._height - 1) // 2
        frontier: list[tuple[float, list[Cell], Cell]] = []
        for row, cell in enumerate(cells_of(start, self._height)):
            for way in _WAYS:
                heappush(
                    frontier, (0.1 * abs(row - middle) + _BY_TOP_OR_FOOT * abs(way[1]), [cell], way)
                )
        while frontier:
            cost, road, way = heappop(frontier)
            cell = (road[-1][0] + way[0], road[-1][1] + way[1])
            if cell in goals and len(road) > 1:
                self._occupy([*road, cell])
                return [*road, cell], cost
            if (cell, way) not in seen and cell not in road:
                seen.add((cell, way))
                for onward, price in self._ways_through(cell, way):
                    if (cell[0], cell[1] + onward[1]) in goals:
                        price += _BY_TOP_OR_FOOT
                    heappush(frontier, (cost + price, [*road, cell], onward))
        return None

    def _ways_through(self, cell: Cell, way: Cell) -> Iterator[tuple[Cell, float]]:
        x, y = cell
        if cell in self._zones or not (0 <= x <= self._right and -1 <= y <= self._bottom + 1):
            return
        price = 1 if 0 <= y <= self._bottom else 1 + _OFF_THE_EDGE
        sideways = {(way[1], way[0]), (-way[1], -way[0])}
        if cell not in self._roads:
            yield way, price
            yield from ((turn, price + _BEND) for turn in sorted(sideways))
        elif self._roads[cell] == sideways:
            yield way, price + _CROSSING

    def _occupy(self, road: Sequence[Cell]) -> None:
        for cell, ways in ways_along(road):
            self._roads.setdefault(cell, set()).update(ways)


def ways_along(road: Sequence[Cell]) -> Iterator[tuple[Cell, set[Cell]]]:
    """Each cell between its ends, and the two ways that the road leaves it."""
    for before, (x, y), after in zip(road, road[1:], road[2:], strict=False):
        yield (x, y), {(other_x - x, other_y - y) for other_x, other_y in (before, after)}
