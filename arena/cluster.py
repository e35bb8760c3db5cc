"""Workers on a dask.distributed cluster, each of which has sixgun installed."""

import logging
from concurrent.futures import CancelledError, Future
from time import monotonic
from typing import Any, TypeVar

from sixgun.engine import InputError
from sixgun.engine.rules import RULES_VERSION

from .batch import Batch, Played, Work, play
from .crew import WorkerLost

Value = TypeVar("Value")

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5  # Workers come and go.

try:
    import distributed
except ImportError:
    raise InputError("--cluster needs dask: pip install 'sixgun[cluster]'") from None


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        connect: Any = distributed.Client  # Most of it has no annotations.
        try:
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{address}: no dask scheduler answers there: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at = 0, -float(_RECOUNT_SECONDS)

    @property
    def size(self) -> int:
        if monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), monotonic()
            if not self._threads:
                logging.getLogger(__name__).warning("%s: waiting for a worker", self._address)
        return max(self._threads, 1)

    def submit(self, work: Work[Value], batch: Batch) -> Future[Played[Value]]:
        future: Future[Played[Value]] = self._executor.submit(_Errand(work, batch).run)
        return future

    def result(self, future: Future[Played[Value]]) -> Played[Value]:
        try:
            return future.result()
        except distributed.KilledWorker as error:  # The scheduler has tried other workers already.
            raise WorkerLost(str(error)) from None
        except CancelledError:
            raise InputError(f"{self._address}: the scheduler has gone") from None

    def close(self) -> None:
        # If the scheduler has gone, dask logs a page of traceback about giving up on it.
        before = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            self._client.close()
        finally:
            logging.disable(before)


class _Errand:
    """A batch, wrapped so that dask does not look inside it for tasks of its own."""

    def __init__(self, work: Work[Any], batch: Batch) -> None:
        self._work, self._batch, self._rules_version = work, batch, RULES_VERSION

    def run(self) -> Played[Any]:
        if self._rules_version != RULES_VERSION:
            raise InputError("a worker of the cluster has another version of sixgun's rules")
        return play(self._work, self._batch)
