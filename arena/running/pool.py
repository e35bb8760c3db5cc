"""Workers on this machine. Each is driven by a thread, and none outlives us."""

import pickle
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TypeVar
from weakref import WeakSet

from sixgun.agents.child.hosted import claim_streams
from sixgun.agents.child.stderr import Relay
from sixgun.agents.process.launch import Launch, whole_environment
from sixgun.agents.process.process import Process
from sixgun.engine import InputError

from .attempts import play_batch
from .batch import Batch, Played, Session, Work, WorkerLost, play
from .bot_process import PRELOAD
from .diagnostics import Logger

Value = TypeVar("Value")


class Pool:
    def __init__(self, size: int, logger: Logger) -> None:
        self.size, self._logger = size, logger
        self._threads = ThreadPoolExecutor(size, "worker")
        self._lock = Lock()
        self._idle: list[Process] = []
        self._started = WeakSet[Process]()
        self._is_closed = False

    def submit(self, work: Work[Value], batch: Batch) -> Future[Played[Value]]:
        return self._threads.submit(self._play, work, batch)

    def submit_task(self, task: Callable[[], Value]) -> Future[Value]:
        """The task and its outcome must both be picklable."""
        return self._threads.submit(self._in_a_worker, task)

    def result(self, future: Future[Played[Value]]) -> Played[Value]:
        return future.result()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for process in self._started:
                process.stop()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._idle:
            worker.close()

    def _play(self, work: Work[Value], batch: Batch) -> Played[Value]:
        in_a_worker = partial(self._in_a_worker, partial(_play_as_usual, work, batch))
        return play_batch(work, batch, Relay(), in_a_worker, self._track)

    def _track(self, process: Process) -> None:
        with self._lock:
            self._started.add(process)
            if self._is_closed:
                process.stop()

    def _in_a_worker(self, task: Callable[[], Value]) -> Value:
        try:
            worker = self._idle.pop()
        except IndexError:
            launch = Launch(target=_serve_tasks, cwd=Path.cwd(), env=whole_environment())
            worker = Process(launch, Relay(), preload=[*PRELOAD, __name__])
            self._track(worker)
            self._logger.info("worker_started", pool_size=self.size)
        try:
            worker.send_object(task)
            outcome: Value | Exception = worker.receive_object()
        except (OSError, EOFError, pickle.UnpicklingError):
            worker.close()
            worker.raise_if_failed()
            raise WorkerLost(f"it {worker.ending}") from None
        self._idle.append(worker)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def _serve_tasks() -> None:
    inbox, outbox = claim_streams()
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_outcome_of(pickle.load(inbox)), outbox)
            outbox.flush()


def _play_as_usual(work: Work[Value], batch: Batch) -> Played[Value]:
    return play(work, Session(batch))


def _outcome_of(task: Callable[[], object]) -> object:
    try:
        return task()
    except (InputError, OSError, MemoryError) as error:
        return error
    except Exception:
        return RuntimeError(f"in a worker:\n{traceback.format_exc()}")
