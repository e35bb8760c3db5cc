"""Workers on this machine. They print nothing on our standard output, and never outlive us."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import BrokenExecutor, Future
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

import pebble

from sixgun.engine.unix.fuse import fuse
from sixgun.engine.unix.workers import interrupts_held

from .batch import Batch, Played, Work, play
from .crew import WorkerLost

if TYPE_CHECKING:
    from multiprocessing.synchronize import RLock

Value = TypeVar("Value")


class _Worker(SpawnProcess):
    def start(self) -> None:
        # Spawning would run the caller's script again in the worker, which needs nothing from it.
        script = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            with interrupts_held():
                super().start()
        finally:
            sys.modules["__main__"] = script

    @property
    def exitcode(self) -> int | None:
        """Never 0: pebble would take a bot's `os._exit(0)` for a planned exit, and wait forever."""
        code = super().exitcode
        return 1 if code == 0 else code


class _Context(SpawnContext):
    Process = _Worker

    def RLock(self) -> "RLock":
        # The first lock starts Python's resource tracker, which inherits these options. After a
        # kill -9 it clears the locks away, and would warn of it when the prompt is already back.
        sys.warnoptions.append("ignore:resource_tracker")
        try:
            return super().RLock()
        finally:
            sys.warnoptions.pop()


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._pool = self._open()

    def _open(self) -> pebble.ProcessPool:
        return pebble.ProcessPool(self.size, initializer=_settle_in, context=_Context())

    def submit(self, work: Work[Value], batch: Batch) -> Future[Played[Value]]:
        if not self._pool.active:  # A worker that dies between batches breaks pebble's pool.
            self.close()
            self._pool = self._open()
        return self._pool.schedule(play, (work, batch))

    def result(self, future: Future[Played[Value]]) -> Played[Value]:
        try:
            return future.result()
        except pebble.ProcessExpired as error:
            raise WorkerLost(f"exit status {error.exitcode}") from None
        except BrokenExecutor as error:
            raise WorkerLost(str(error)) from None

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


# The rest runs in a worker.


def _settle_in() -> None:
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    fuse.enable()
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)  # Bots' processes end with the one that started them.
