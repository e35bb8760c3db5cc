"""Drawing up a hunt's map from its seed."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from random import Random

from sixgun.engine.game import stream
from sixgun.engine.records import replace

from ..trail import Trail
from .state import Hunt, Waypoint, WaypointKind
from .territory import Gang, Territory


def lay_out(trail: Trail, territory: Territory, seed: int) -> list[list[Waypoint]]:
    lots = stream(seed, "map")
    dealer = _Dealer(trail, territory, lots)
    legs = [
        [dealer.place(kind) for kind in lots.sample(leg.kinds, len(leg.kinds))]
        for leg in territory.route
    ]
    for leg, following in pairwise(legs):
        roads = _roads(len(leg), len(following), lots)
        leg[:] = [replace(place, leads_to=roads[index]) for index, place in enumerate(leg)]
    return legs


def avoid_repeats(territory: Territory, hunt: Hunt, seed: int) -> None:
    """Give each fight just ahead a ground and a job that he has not had, while any is left."""
    lots, leg = stream(seed, f"repeats/{len(hunt.path)}"), hunt.legs[len(hunt.path)]
    behind = [places[index] for places, index in zip(hunt.legs, hunt.path, strict=False)]
    behind = [place for place in behind if place.gang]

    def fresh(name: str, pack: Iterable[str], had: set[str], beside: set[str]) -> str:
        unused = [each for each in pack if each not in had]
        if name not in had or not unused:
            return name
        return lots.choice([each for each in unused if each not in beside] or unused)

    for index in hunt.places_ahead:
        place = leg[index]
        if place.gang:
            is_the_last = place.kind == "boss"
            jobs = [it.name for it in territory.jobs.values() if it.for_the_boss == is_the_last]
            job = fresh(place.job, jobs, {it.job for it in behind}, {it.job for it in leg})
            grounds_had = {it.name for it in behind}
            ground = fresh(place.name, territory.grounds, grounds_had, {it.name for it in leg})
            leg[index] = replace(place, name=ground, job=job)


def _dealt(names: Iterable[str], lots: Random) -> Iterator[str]:
    """None comes twice until all have come once."""
    pack = list(names)
    while pack:
        yield from lots.sample(pack, len(pack))


class _Dealer:
    def __init__(self, trail: Trail, territory: Territory, lots: Random) -> None:
        self._gangs = territory.gangs
        gangs, jobs = territory.gangs.values(), territory.jobs.values()
        self._towns = _dealt(territory.towns.names, lots)
        self._roadside = _dealt([stop.name for stop in trail.stops], lots)
        self._grounds = _dealt(territory.grounds, lots)
        self._leaders = {gang.name: _dealt(gang.leaders_names, lots) for gang in gangs}
        self._bosses = _dealt([it.name for it in gangs if it.is_the_boss], lots)
        self._small_fry = _dealt([it.name for it in gangs if not it.is_the_boss], lots)
        self._last_jobs = _dealt([it.name for it in jobs if it.for_the_boss], lots)
        self._jobs = _dealt([it.name for it in jobs if not it.for_the_boss], lots)

    def place(self, kind: WaypointKind) -> Waypoint:
        if kind in ("town", "road"):
            return Waypoint(kind, next(self._towns if kind == "town" else self._roadside))
        gang: Gang = self._gangs[next(self._bosses if kind == "boss" else self._small_fry)]
        job = next(self._last_jobs if kind == "boss" else self._jobs)
        wanted = next(self._leaders[gang.name])
        return Waypoint(kind, next(self._grounds), job=job, gang=gang.name, wanted=wanted)


def lanes(places: int) -> tuple[int, ...]:
    """Where the places of a leg lie, of three lanes from the top of the map."""
    return {1: (1,), 2: (0, 2), 3: (0, 1, 2)}[places]


def _roads(here: int, there: int, lots: Random) -> list[tuple[int, ...]]:
    """Each place leads straight on, and some to the next lane too. No two roads cross."""
    roads = {
        (start, end)
        for start, lane in enumerate(lanes(here))
        for end, other in enumerate(lanes(there))
        if abs(lane - other) <= (here != there)
    }
    if here == there == 3:
        roads |= {lots.choice([(0, 1), (1, 0)]), lots.choice([(1, 2), (2, 1)])}
    return [tuple(sorted(end for start, end in roads if start == index)) for index in range(here)]
