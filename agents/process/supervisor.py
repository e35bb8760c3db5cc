"""The supervisor stands between a process and its owner, and leaves nothing of it behind.

The system closes the owner's end of their connection however the owner dies, and the supervisor
then kills the process and all that it started.
"""

import ctypes
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import BinaryIO, NoReturn

from .launch import ENDED, INTERRUPT, STARTED, STOP_SOON, Launch
from .sandbox import MEMORY_BYTES

INTERRUPT_SIGNAL = getattr(signal, "SIGXCPU", 0)  # Few programs have a use of their own for it.
_DYING_SECONDS = 0.2  # From SIGTERM to SIGKILL.
_WEIGHING_SECONDS = 0.2
_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127


def supervise(owner: int, *descriptors: int) -> Callable[[], str | None]:
    """Start what the owner asks for, with these standard streams and any extra descriptors.

    Returns only in the new process, if that is to run a function.
    """
    streams, extras = descriptors[:3], descriptors[3:]
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    orders = os.fdopen(owner, "rb")
    try:
        launch: Launch = pickle.load(orders)
        if launch.sandbox:
            from .restrictions import prepare_restrictions  # The fork server has imported it.

            restrict = prepare_restrictions(launch.sandbox)
        if sys.platform == "linux":  # Even a descendant that leaves the process group comes back.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        if pid := os.fork():
            _Supervisor(pid, launch, orders).run()
        os.setpgid(0, 0)
        os.chdir(launch.cwd)
        os.environ.clear()
        os.environ.update(launch.env)
        if launch.sandbox:
            restrict()
        os.write(owner, STARTED)
    except Exception as error:
        _report_failure(owner, error)
        os._exit(1)
    orders.close()
    if not callable(launch.target):
        _execute(launch.target)
    return partial(launch.target, *extras)


def _report_failure(owner: int, error: Exception) -> None:
    with suppress(OSError):
        os.write(owner, f"{str(error) or type(error).__name__}\n".encode(errors="replace"))


def _execute(argv: Sequence[str]) -> NoReturn:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(argv[0], list(argv))
    except OSError as error:
        print(f"can't run {argv[0]}: {error.strerror}; check its #! line", file=sys.stderr)
    os._exit(_CANNOT_RUN)


class _Supervisor:
    def __init__(self, pid: int, launch: Launch, orders: BinaryIO) -> None:
        self._pid, self._launch, self._orders = pid, launch, orders
        self._ending: str | None = None

    def run(self) -> NoReturn:
        os.close(0)
        os.close(1)
        try:
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, lambda *_: self._signal_all(signal.SIGKILL))
            Thread(target=self._obey, daemon=True).start()
            if self._launch.sandbox:
                Thread(target=self._cap_memory, daemon=True).start()
            ended = 0
            while ended != self._pid:
                ended, status = os.wait()
        finally:
            self._signal_all(signal.SIGKILL)
            _kill_orphans()
        ending = self._ending or _described(os.waitstatus_to_exitcode(status))
        os.write(self._orders.fileno(), ENDED + f"{ending}\n".encode())
        os._exit(0)

    def _obey(self) -> None:
        with suppress(OSError):
            while (order := self._orders.read(1)) == INTERRUPT:
                os.kill(self._pid, INTERRUPT_SIGNAL)
            if order == STOP_SOON:
                time.sleep(self._launch.exit_seconds)
        self._signal_all(signal.SIGTERM)
        time.sleep(_DYING_SECONDS)
        self._signal_all(signal.SIGKILL)

    def _signal_all(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, number)
        with suppress(ProcessLookupError, PermissionError):
            if os.getpgid(self._pid) != self._pid:
                os.kill(self._pid, number)

    def _cap_memory(self) -> None:
        """The kernel's own limits count what is reserved, and for one process at a time."""
        try:
            time.sleep(_WEIGHING_SECONDS)
            from .memory import descendants_hold_more_than  # Most bots have ended by now.

            while not descendants_hold_more_than(MEMORY_BYTES):
                time.sleep(_WEIGHING_SECONDS)
            self._ending = f"was killed for using more than {MEMORY_BYTES >> 30} GB of memory"
        except Exception as error:
            _report_failure(self._orders.fileno(), error)
        self._signal_all(signal.SIGKILL)


def _kill_orphans() -> None:
    with suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG) == (0, 0):
                import psutil

                for orphan in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        orphan.kill()
                os.wait()


def _described(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was killed by signal {-status} ({signal.strsignal(-status)})"
