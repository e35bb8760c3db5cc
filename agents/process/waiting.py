"""Waiting for a process, written once for callers with an event loop and without.

The logic is generators that yield what they are waiting for, and check for themselves afterwards.
"""

import select
from collections.abc import Generator
from time import perf_counter
from typing import NamedTuple, TypeVar

Value = TypeVar("Value")

POLL_SECONDS = 0.002
_LONGEST_WAIT = 3600.0
_QUICK_SECONDS = 0.001


class Wait(NamedTuple):
    """For this long at most, or until one of these descriptors is ready."""

    seconds: float
    to_read: int | None = None
    to_write: int | None = None

    def block(self, at_most: float = _LONGEST_WAIT) -> bool:
        poller = select.poll()
        if self.to_read is not None:
            poller.register(self.to_read, select.POLLIN)
        if self.to_write is not None:
            poller.register(self.to_write, select.POLLOUT)
        return bool(poller.poll(1000 * min(self.seconds, at_most)))


Waiting = Generator[Wait, None, Value]


def blocking(steps: Waiting[Value]) -> Value:
    try:
        while True:
            next(steps).block()
    except StopIteration as finished:
        value: Value = finished.value
        return value
    finally:
        steps.close()


class LoopWaiter:
    """Waits for one process under trio."""

    def __init__(self) -> None:
        self._was_quick = False

    async def run(self, steps: Waiting[Value]) -> Value:
        try:
            wait = next(steps)
            # A quick bot answers in less time than a trip round the event loop takes.
            if self._was_quick and wait.block(_QUICK_SECONDS):
                wait = next(steps)
            while True:
                await self._wait(wait)
                wait = next(steps)
        except StopIteration as finished:
            value: Value = finished.value
            return value
        finally:
            steps.close()

    async def _wait(self, wait: Wait) -> None:
        import trio  # Slow to import, and bulk runs never need it.

        started = perf_counter()
        if wait.to_read is None or wait.to_write is not None:
            await trio.sleep(min(wait.seconds, POLL_SECONDS))
        else:
            with trio.move_on_after(wait.seconds):
                await trio.lowlevel.wait_readable(wait.to_read)
        self._was_quick = perf_counter() - started < _QUICK_SECONDS
