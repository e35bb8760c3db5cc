"""Slow work leaves the event loop. Advice has trio's own threads, so it holds up nothing else."""

from collections.abc import Callable
from typing import TypeVar

import trio

Outcome = TypeVar("Outcome")

# The threads share one interpreter, so more of them would only slow each other and the loop.
ADVICE_THREADS = 1
_OTHER_THREADS = trio.CapacityLimiter(4)


async def in_a_thread(work: Callable[[], Outcome]) -> Outcome:
    """It is finished even if it is cancelled, so it may write files."""
    return await trio.to_thread.run_sync(work, limiter=_OTHER_THREADS)
