"""`when`: what must be true of a ride. All the parts of one condition must hold."""

import attrs

from sixgun.engine.words import fold_term, spaced

from .ride import TALLIES, Ride

MEASURES = (*TALLIES, "day", "dollars", "defeats", "deaths", "vigour")


def title_of(measure: str) -> str:
    return measure.capitalize() if measure in ("honor", "filth") else spaced(measure)


@attrs.frozen
class Bound:
    measure: str
    low: int | None = None
    high: int | None = None

    def holds(self, ride: Ride) -> bool:
        value = ride.measure(self.measure)
        too_low = self.low is not None and value < self.low
        too_high = self.high is not None and value > self.high
        return not (too_low or too_high)

    def __str__(self) -> str:
        title = title_of(self.measure)
        if self.high is None:
            return f"{title} {self.low} or more"
        if self.low is None:
            return f"{title} {self.high} or less"
        return f"{title} {self.low} to {self.high}"


@attrs.frozen(kw_only=True)
class RideCondition:
    bounds: tuple[Bound, ...] = ()
    characters: tuple[str, ...] = ()  # Any one of them,
    difficulties: tuple[str, ...] = ()  # and of these.
    did: tuple[str, ...] = ()
    did_not: tuple[str, ...] = ()
    dead: tuple[str, ...] = ()
    alive: tuple[str, ...] = ()
    won: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    completed: bool | None = None

    def holds(self, ride: Ride) -> bool:
        return self.fits_the_story(ride) and not self.lacking(ride)

    def fits_the_story(self, ride: Ride) -> bool:
        """Whether the things that it asks about have happened."""
        return (
            all(_among(ride.memories, self.did))
            and not any(_among(ride.memories, self.did_not))
            and all(_among(ride.dead, self.dead))
            and not any(_among(ride.dead, self.alive))
            and all(_among(ride.stops_where("won"), self.won))
            and all(_among(ride.stops_where("lost"), self.lost))
            and (not self.difficulties or any(_among([ride.difficulty], self.difficulties)))
            and self.completed in (None, ride.completed)
        )

    def lacking(self, ride: Ride) -> list[str]:
        """What the rider would have to have, or be, that he hasn't or isn't."""
        wants = [str(bound) for bound in self.bounds if not bound.holds(ride)]
        if self.characters and not any(_among([ride.character], self.characters)):
            wants.append(" or ".join(self.characters))
        return wants


def _among(known: list[str], names: tuple[str, ...]) -> list[bool]:
    identities = {fold_term(name) for name in known}
    return [fold_term(name) in identities for name in names]


ALWAYS = RideCondition()
