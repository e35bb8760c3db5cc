"""A hunt's map is drawn in characters, with a column for each leg and the roads between them."""

from rich.cells import set_cell_size

from ..trail.bounty.hunt_map import HuntMap, Landmark

WIDTH = 79
KEY = "A name is a gang's leader, ! a hard job for double the bounty, and ? something by the road."
_ROAD = 3  # Columns.
_NARROWEST = 4


def draw_map(hunt_map: HuntMap) -> list[str]:
    """Draw it from where the rider is, as far as there is room for."""
    here, ahead = hunt_map.here, hunt_map.ahead
    legs = (((here,), *ahead) if here else ahead)[: (WIDTH + _ROAD) // (_NARROWEST + _ROAD)]
    width = min((WIDTH + _ROAD) // len(legs) - _ROAD, 12)
    rows = [""] * 5
    for number, leg in enumerate(legs, 1):
        cells = [" " * (width + _ROAD)] * len(rows)
        for landmark in leg:
            lane, ends = landmark.lane, landmark.roads if number < len(legs) else ()
            label = "@" if landmark is here else _label(landmark)
            cells[2 * lane] = _with_road(label, width, lane in ends, bool(ends))
            for end in set(ends) - {lane}:
                cells[lane + end] = " " * (width + 1) + ("\\" if end > lane else "/") + " "
        rows = [row + cell for row, cell in zip(rows, cells, strict=True)]
    return [row.rstrip() for row in rows if row.strip()]


def _label(landmark: Landmark) -> str:
    match landmark.kind:
        case "town":
            return "TOWN"
        case "road":
            return "?"
        case "boss":
            return landmark.name.split()[-1].upper()
    return ("!" if landmark.kind == "hard_job" else "") + landmark.name.split()[-1]


def _with_road(label: str, width: int, goes_straight: bool, goes_on: bool) -> str:
    label = set_cell_size(label, width).rstrip()
    road = " " + "-" * (width + _ROAD) if goes_on else ""
    cell = set_cell_size(label + road, width + 1)
    return cell + ("- " if goes_straight else "  ")
