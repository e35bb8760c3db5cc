"""Playouts in a thread, which stop between two runs if nobody waits for them any more."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

Outcome = TypeVar("Outcome")


def _go_on() -> None:
    pass


# A busy event loop may set this to a function that returns once the loop is idle.
GIVE_WAY: ContextVar[Callable[[], object]] = ContextVar("GIVE_WAY", default=_go_on)
BEFORE_EACH_RUN: ContextVar[Callable[[], None]] = ContextVar("BEFORE_EACH_RUN", default=_go_on)


async def play_in_a_thread(work: Callable[[], Outcome]) -> Outcome:
    import trio  # Slow to import, and a caller without a loop never needs it.

    def pause_or_stop() -> None:
        GIVE_WAY.get()()
        trio.from_thread.check_cancelled()

    def run() -> Outcome:
        BEFORE_EACH_RUN.set(pause_or_stop)
        pause_or_stop()
        return work()

    return await trio.to_thread.run_sync(run, abandon_on_cancel=True)
