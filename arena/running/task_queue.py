"""Slow tasks that are no fights, such as making a page, shared out among workers."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Self, TypeVar

from .batch import WorkerLost
from .diagnostics import Logger, SilentLogger

if TYPE_CHECKING:
    from .pool import Pool

Value = TypeVar("Value")

_WAITING_FOR_EACH_WORKER = 100  # Enough that one slow task leaves no worker idle.


class TaskQueue:
    """Whatever follows each task is done in this thread, in the order that they were added."""

    def __init__(self, workers: int, logger: Logger | None = None) -> None:
        self._pool: Pool | None = None
        if workers > 1:
            from . import pool

            self._pool = pool.Pool(workers, logger or SilentLogger())
        self._most_waiting = _WAITING_FOR_EACH_WORKER * workers if self._pool else 0
        self._waiting: deque[Callable[[], object]] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.close()

    def add(self, task: Callable[[], Value], then: Callable[[Value], object]) -> None:
        """The task and its outcome must both be picklable."""
        outcome = partial(_awaited, self._pool.submit_task(task), task) if self._pool else task
        self.after_those_so_far(lambda: then(outcome()))

    def after_those_so_far(self, step: Callable[[], object]) -> None:
        self._waiting.append(step)
        while len(self._waiting) > self._most_waiting:
            self._waiting.popleft()()

    def finish(self) -> None:
        while self._waiting:
            self._waiting.popleft()()


def _awaited(future: Future[Value], task: Callable[[], Value]) -> Value:
    try:
        return future.result()
    except WorkerLost:
        return task()
