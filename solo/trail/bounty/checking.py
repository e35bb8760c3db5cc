"""Whether a saved hunt could have come from its trail."""

from ..ride import Ride
from ..trail import Trail
from .state import Waypoint
from .territory import Territory


def fits(trail: Trail, territory: Territory, ride: Ride) -> bool:
    hunt = ride.hunt
    if hunt is None or [len(leg) for leg in hunt.legs] != [len(it.kinds) for it in territory.route]:
        return False
    widths = [len(leg) for leg in hunt.legs]
    has_arrived = ride.phase not in ("camp", "over") and (bool(hunt.path) or ride.phase != "after")
    return (
        (ride.phase == "over" or len(hunt.path) == ride.stop + has_arrived <= len(widths))
        and (ride.phase != "camp" or ride.stop < len(widths))
        and all(index < width for index, width in zip(hunt.path, widths, strict=False))
        and all(
            _is_known(trail, territory, place) and all(it < ahead for it in place.leads_to)
            for leg, ahead in zip(hunt.legs, [*widths[1:], 0], strict=True)
            for place in leg
        )
        and territory.prizes.keys() >= {*hunt.prizes, *hunt.offer}
        and territory.gangs.keys() >= {it.gang for it in hunt.prisoners + hunt.at_large}
    )


def _is_known(trail: Trail, territory: Territory, place: Waypoint) -> bool:
    if place.kind == "town":
        return not place.gang
    if place.kind == "road":
        return not place.gang and place.name in [stop.name for stop in trail.stops]
    gang = territory.gangs.get(place.gang)
    is_led = gang is not None and place.wanted in gang.leaders_names
    return is_led and place.name in territory.grounds and place.job in territory.jobs
