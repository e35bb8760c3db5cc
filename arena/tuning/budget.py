"""What a tuning may spend: fights, seconds, or both."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic


class Budget:
    """Without `seconds` the clock decides nothing, so a seed repeats the whole run."""

    def __init__(self, fights: int | None, seconds: float | None) -> None:
        self._fights, self._seconds = fights, seconds
        self._started = monotonic()
        self._fights_a_second = 0.0
        self.is_timed = seconds is not None
        self.played = 0

    @contextmanager
    def setting_the_pace(self) -> Iterator[None]:
        started, before = monotonic(), self.played
        yield
        self._fights_a_second = (self.played - before) / (monotonic() - started)

    @property
    def share_spent(self) -> float:
        of_fights = self.played / self._fights if self._fights else 0.0
        of_time = (monotonic() - self._started) / self._seconds if self._seconds else 0.0
        return max(of_fights, of_time)

    def fights_until(self, share: float) -> int:
        """How many more fit before this share of it is spent, at the latest pace."""
        left = share * self._fights - self.played if self._fights else inf
        if self._seconds:
            seconds_left = share * self._seconds - (monotonic() - self._started)
            left = min(left, seconds_left * self._fights_a_second)
        return max(int(left), 0)
