"""Workers on a dask.distributed cluster, each of which has sixgun installed."""

import logging
from concurrent.futures import CancelledError, Future
from time import monotonic
from typing import Any

from sixgun.agents.child.stderr import Relay
from sixgun.agents.console import warn
from sixgun.engine import InputError
from sixgun.engine.errors import SystemFailure

from .batch import Batch, Played, Work, WorkerLost
from .cluster_task import PackedSnapshot, Task
from .diagnostics import Logger
from .specs import Code

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5  # Workers come and go.

try:
    import distributed
except ImportError:
    raise InputError("--cluster needs dask: pip install 'sixgun[cluster]'") from None


class Cluster:
    def __init__(self, address: str, logger: Logger) -> None:
        self._address, self._logger = address, logger
        connect: Any = distributed.Client  # Most of it has no annotations.
        try:
            self._client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{address}: no dask scheduler answers there: {error}") from None
        self._check_versions()
        self._packed: dict[Code, PackedSnapshot] = {}
        self._relay = Relay()
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at = 0, -float(_RECOUNT_SECONDS)

    @property
    def size(self) -> int:
        if monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), monotonic()
            if not self._threads:
                warn(f"sixgun: {self._address}: waiting for a worker")
                self._logger.warning("waiting_for_a_worker", cluster=self._address)
        return max(self._threads, 1)

    def submit(self, work: Work[Any], batch: Batch) -> Future[Any]:
        for code in batch.snapshots.keys() - self._packed.keys():
            self._packed[code] = PackedSnapshot.of(batch.snapshots[code], batch.among_rivals)
        task = Task(work, batch, {code: self._packed[code] for code in batch.snapshots})
        future: Future[Any] = self._executor.submit(task.run)
        return future

    def result(self, future: Future[Any]) -> Played[Any]:
        """What a finished future holds. Raises `WorkerLost` if its worker died."""
        try:
            outcome: tuple[Played[Any], bytes] = future.result()
        except distributed.KilledWorker as error:  # The scheduler has tried other workers already.
            raise WorkerLost(str(error)) from None
        except CancelledError:
            raise SystemFailure(f"{self._address}: the scheduler has gone") from None
        except InputError:
            raise
        except Exception as error:
            raise SystemFailure(
                f"{self._address}: the cluster failed with {error!r}; every machine needs the same "
                "versions of Python, sixgun and dask"
            ) from None
        played, printed = outcome
        self._relay(printed)
        return played

    def _check_versions(self) -> None:
        """Where these differ, a task may never be understood well enough to fail."""
        found = self._client.get_versions()
        for machine in (found["scheduler"], *found["workers"].values()):
            for name in ("dask", "distributed"):
                theirs, ours = (each["packages"][name] for each in (machine, found["client"]))
                if theirs != ours:
                    self.close()
                    raise SystemFailure(
                        f"the cluster has {name} {theirs}, and this machine has {ours}"
                    )

    def close(self) -> None:
        # If the scheduler has gone, dask logs a page of traceback about giving up on it.
        before = logging.root.manager.disable
        logging.disable(logging.ERROR)
        try:
            self._client.close()
        finally:
            logging.disable(before)
