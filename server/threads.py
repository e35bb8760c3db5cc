"""Slow work leaves the event loop. Advice has trio's own threads, and runs while it is idle."""

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

import trio

from sixgun.agents.playouts.threads import GIVE_WAY

Outcome = TypeVar("Outcome")

# The threads share one interpreter. A second lets a forecast pass a review, and more gain nothing.
_ADVICE_THREADS = 2
_OTHER_THREADS = trio.CapacityLimiter(4)
# The loop waits this long for another thread after each system call. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0005


class _Idleness(trio.abc.Instrument):
    def __init__(self) -> None:
        self.is_idle = threading.Event()

    def before_io_wait(self, timeout: float) -> None:
        if timeout > 0:
            self.is_idle.set()

    def after_io_wait(self, timeout: float) -> None:
        self.is_idle.clear()


def put_the_loop_first() -> None:
    """It holds for the calling task, and for those that it starts."""
    idleness = _Idleness()
    trio.lowlevel.add_instrument(idleness)
    GIVE_WAY.set(idleness.is_idle.wait)
    trio.to_thread.current_default_thread_limiter().total_tokens = _ADVICE_THREADS
    sys.setswitchinterval(_SWITCH_SECONDS)


def is_advice_queued() -> bool:
    return trio.to_thread.current_default_thread_limiter().statistics().tasks_waiting > 0


async def in_a_thread(work: Callable[[], Outcome]) -> Outcome:
    """It is finished even if it is cancelled, so it may write files."""
    return await trio.to_thread.run_sync(work, limiter=_OTHER_THREADS)
