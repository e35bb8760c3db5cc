"""Deadlines that stand still while this process is suspended.

Signals and timers are the caller's, so a suspension is found from the gap that it leaves: a thread
ticks while any deadline runs, and a long gap in which the process used no processor time was one.
"""

import os
import threading
from collections.abc import Callable
from time import perf_counter, process_time, sleep

_TICK_SECONDS = 0.02
_SHORTEST_SUSPENSION = 0.06


class _SuspensionMeter:
    def __init__(self) -> None:
        self._total = 0.0
        self._reset()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._lock = threading.Lock()
        self._ticking = False
        self._ticked_at = self._processor_time = self._needed_until = 0.0

    def watch(self, seconds: float) -> float:
        """Keep measuring for at least this long. Returns the total so far."""
        now = perf_counter()
        with self._lock:
            if not self._ticking:
                self._ticked_at, self._processor_time = now, process_time()
                threading.Thread(target=self._run, name="suspension meter", daemon=True).start()
                self._ticking = True
            elif now - self._ticked_at > _SHORTEST_SUSPENSION:
                self._tick()
            self._needed_until = max(self._needed_until, now + seconds)
            return self._total

    def total(self) -> float:
        """The seconds spent suspended while anybody was watching."""
        with self._lock:
            if self._ticking:
                self._tick()
            return self._total

    def _tick(self) -> None:
        now, processor_time = perf_counter(), process_time()
        idle = (now - self._ticked_at) - (processor_time - self._processor_time)
        if idle > _SHORTEST_SUSPENSION:
            self._total += idle
            self._needed_until += idle
        self._ticked_at, self._processor_time = now, processor_time

    def _run(self) -> None:
        while True:
            sleep(_TICK_SECONDS)
            with self._lock:
                self._tick()
                if self._ticked_at > self._needed_until:
                    self._ticking = False
                    return


_suspensions = _SuspensionMeter()


class Deadline:
    __slots__ = ("_clock", "_due", "_suspended")

    def __init__(self, seconds: float, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._suspended = _suspensions.watch(seconds)
        self._due = clock() + seconds

    @property
    def seconds_left(self) -> float:
        now = self._clock()  # First, or a suspension between the two readings would count.
        return self._due - now + _suspensions.total() - self._suspended

    @property
    def has_passed(self) -> bool:
        return self._clock() > self._due and self.seconds_left < 0

    def extend(self, seconds: float) -> None:
        self._due += seconds
        _suspensions.watch(self.seconds_left)
