"""The map in text: a column for each leg, with the roads between them."""

from rich.cells import set_cell_size

from .route import lanes
from .state import Hunt, Waypoint

WIDTH = 79
KEY = "A name is a gang's leader, ! a hard job for double the bounty, and ? something by the road."
_ROAD = 3  # Columns.
_NARROWEST = 4


def draw_map(hunt: Hunt) -> list[str]:
    """From where he is, as far as there is room for."""
    first = max(len(hunt.path) - 1, 0)
    legs = hunt.legs[first:][: (WIDTH + _ROAD) // (_NARROWEST + _ROAD)]
    width = min((WIDTH + _ROAD) // len(legs) - _ROAD, 12)
    rows, in_reach = [""] * 5, set(hunt.path[-1:] or hunt.places_ahead)
    for number, leg in enumerate(legs):
        following = lanes(len(legs[number + 1])) if leg is not legs[-1] else ()
        cells = [" " * (width + _ROAD)] * len(rows)
        for index in sorted(in_reach):
            place, lane = leg[index], lanes(len(leg))[index]
            ends = [following[each] for each in place.leads_to if following]
            label = "@" if hunt.path and not number else _label(place)
            cells[2 * lane] = _with_road(label, width, lane in ends, bool(ends))
            for end in set(ends) - {lane}:
                cells[lane + end] = " " * (width + 1) + ("\\" if end > lane else "/") + " "
        rows = [row + cell for row, cell in zip(rows, cells, strict=True)]
        in_reach = {each for index in in_reach for each in leg[index].leads_to}
    return [row.rstrip() for row in rows if row.strip()]


def _label(place: Waypoint) -> str:
    match place.kind:
        case "town":
            return "TOWN"
        case "road":
            return "?"
        case "boss":
            return place.wanted.split()[-1].upper()
    return "!" * (place.kind == "hard_job") + place.wanted.split()[-1]


def _with_road(label: str, width: int, goes_straight: bool, goes_on: bool) -> str:
    label = set_cell_size(label, width).rstrip()
    road = " " + "-" * (width + _ROAD) if goes_on else ""
    cell = set_cell_size(label + road, width + 1)
    return cell + ("- " if goes_straight else "  ")
