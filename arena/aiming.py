"""`sweep --aim`: which of a sweep's points may yet be the nearest to the odds that are wanted."""

from collections.abc import Iterator

import attrs

from sixgun.engine.words import counted

from .number_format import percent, percent_range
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
    faults: int
    as_near: list[dict[str, object]]  # The values of the other points that were never ruled out.

    @property
    def verdict(self) -> list[str]:
        """How it did on the fresh seeds, in the sentences that the terminal and the page share."""
        sentences = [
            f"In {counted(self.fights, 'fight')} on fresh seeds from {self.seed}, {self.side} wins "
            f"{percent(self.chance)} ({percent_range(self.interval)})."
        ]
        if self.faults:
            sentences.append(f"Those fights had {counted(self.faults, 'fault')}.")
        if not self.is_met:
            sentences.append(
                f"That misses {self.wanted:.1%}. Try other values, or vary another key too."
            )
        return sentences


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
