"""`sweep --aim`: which of a sweep's points may yet be the nearest to the odds that are wanted."""

from collections.abc import Iterator

import attrs

from .statistics.intervals import Interval, share_interval

_FIRST_LOOK = 24  # Fights.


@attrs.frozen(kw_only=True)
class NearestPoint:
    """The point that came nearest. Its odds are from fresh seeds, which didn't choose it."""

    side: str
    wanted: float
    values: dict[str, object]
    chance: float
    interval: Interval
    is_met: bool  # The interval holds the chance that was wanted.
    seed: int
    fights: int
    as_near: list[dict[str, object]]  # The values of the other points that were never ruled out.


def looks(seeds: range) -> Iterator[range]:
    """The seeds between one look at the odds and the next: each time as many as all before."""
    start = 0
    while start < len(seeds):
        end = max(2 * start, _FIRST_LOOK)
        yield seeds[start:end]
        start = end


def may_be_nearest(wins: list[int], fights: int, wanted: float) -> list[bool]:
    """A point is out once all of its interval is further off than all of another's."""
    intervals = [share_interval(won, fights) for won in wins]
    at_worst = min(max(wanted - low, high - wanted) for low, high in intervals)
    return [max(low - wanted, wanted - high) <= at_worst for low, high in intervals]
