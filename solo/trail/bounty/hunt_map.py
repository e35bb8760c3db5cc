"""The rider's map shows what he can still reach, and keeps what lies by the road a secret."""

import attrs

from .route import lanes
from .state import Hunt, WaypointKind


@attrs.frozen
class Landmark:
    """A landmark is what the rider knows of a waypoint."""

    kind: WaypointKind
    name: str  # A town's or a wanted man's. A roadside stop has none.
    lane: int  # 0, 1 or 2, from the top of the map.
    roads: tuple[int, ...]  # The lanes that it leads to, in the next leg.


@attrs.frozen
class HuntMap:
    """The landmarks of the first leg `ahead` are in the order of the ways that lead to them."""

    here: Landmark | None  # He is nowhere until he has taken his first road.
    ahead: tuple[tuple[Landmark, ...], ...]


def map_of(hunt: Hunt) -> HuntMap:
    ahead, in_reach = [], set(hunt.places_ahead)
    for leg in range(len(hunt.path), len(hunt.legs)):
        ahead.append(tuple(_landmark(hunt, leg, index) for index in sorted(in_reach)))
        in_reach = {each for index in in_reach for each in hunt.legs[leg][index].leads_to}
    here = _landmark(hunt, len(hunt.path) - 1, hunt.path[-1]) if hunt.path else None
    return HuntMap(here, tuple(ahead))


def _landmark(hunt: Hunt, leg: int, index: int) -> Landmark:
    place = hunt.legs[leg][index]
    name = place.name if place.kind == "town" else place.wanted
    roads = tuple(lanes(len(hunt.legs[leg + 1]))[each] for each in place.leads_to)
    return Landmark(place.kind, name, lanes(len(hunt.legs[leg]))[index], roads)
