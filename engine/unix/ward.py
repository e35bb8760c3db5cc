"""Running a program so that nothing of it is ever left behind.

Run as a script, this file is the warden of a `Ward`, so it imports nothing of ours.
"""

import os
import select
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

RUNS_PROGRAMS = os.name == "posix"
_LEAVING_SECONDS = 1.0  # From the end of a program's input to SIGTERM,
_DYING_SECONDS = 0.2  # and from SIGTERM to SIGKILL.
_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_RUN = 127


class Ward:
    """A program on pipes, which can outlive neither this process nor its own dismissal.

    A warden process stands between us, holding one end of a pipe: the lifeline. The system closes
    our end however we die, and the warden then kills the program and all that it started.
    """

    def __init__(self, argv: Sequence[str], cwd: os.PathLike[str] | str | None) -> None:
        from subprocess import PIPE, Popen

        theirs, ours = os.pipe()
        self._lifeline = os.fdopen(ours, "wb", buffering=0)
        try:
            self._warden = Popen(
                [sys.executable, "-I", "-S", __file__, str(theirs), *argv],
                bufsize=0,
                cwd=cwd,
                stdin=PIPE,
                stdout=PIPE,
                stderr=PIPE,
                pass_fds=[theirs],
                start_new_session=True,  # Ctrl-C is for us, and must not look like a bot's crash.
            )
        finally:
            os.close(theirs)
        pipes: Any = (self._warden.stdin, self._warden.stdout, self._warden.stderr)
        self.stdin, self.stdout, self.stderr = pipes
        os.set_blocking(self.stdin.fileno(), False)
        os.set_blocking(self.stdout.fileno(), False)
        self._poller = select.poll()
        self._poller.register(self.stdout, select.POLLIN)

    def speaks_at_once(self) -> bool:
        """Whether there is output to read within a millisecond. This blocks for that long."""
        return bool(self._poller.poll(1))

    def dismiss(self, patiently: bool) -> None:
        """End its input, and have it killed: at once, or if it doesn't soon exit by itself."""
        if not self._lifeline.closed:
            with suppress(BrokenPipeError), self._lifeline:
                self._lifeline.write(b"p" if patiently else b"!")
        self.stdin.close()

    def wait(self) -> str:
        """Wait until it and its children are gone, and say how it ended."""
        status = self._warden.wait()
        if status >= 0:
            return f"exited with status {status}"
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"


def _keep_watch(lifeline: int, argv: list[str]) -> None:
    """Be the warden: run the program, leave nothing of it behind, and end as it ended."""
    os.set_inheritable(lifeline, False)
    _adopt_orphans()
    try:
        ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
        program = os.posix_spawnp(
            argv[0], argv, os.environ, setpgroup=0, setsigdef=ignored_by_python
        )
    except OSError as error:
        print(f"can't run {argv[0]}: {error.strerror}; check its #! line", file=sys.stderr)
        sys.exit(_CANNOT_RUN)
    os.close(0)
    os.close(1)
    signal.signal(signal.SIGTERM, lambda *_: _signal_group(program, signal.SIGKILL))
    threading.Thread(target=_kill_when_cut, args=(lifeline, program), daemon=True).start()

    ended = 0
    while ended != program:
        ended, status = os.wait()
    _signal_group(program, signal.SIGKILL)
    _kill_orphans()
    _end_with(os.waitstatus_to_exitcode(status))


def _kill_when_cut(lifeline: int, program: int) -> None:
    if os.read(lifeline, 1) == b"p":
        time.sleep(_LEAVING_SECONDS)
    _signal_group(program, signal.SIGTERM)
    time.sleep(_DYING_SECONDS)
    _signal_group(program, signal.SIGKILL)


def _signal_group(leader: int, number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)


def _adopt_orphans() -> None:
    """On Linux, even a descendant that leaves the process group comes back to the warden."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _kill_orphans() -> None:
    """Each one that dies leaves its own children to the warden, until there are none."""
    with suppress(ChildProcessError, PermissionError):
        while True:
            if os.waitpid(-1, os.WNOHANG) == (0, 0):
                for orphan in _children():
                    os.kill(orphan, signal.SIGKILL)
                os.wait()


def _children() -> Iterator[int]:
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as stat:
            parent = stat.read().rpartition(b")")[2].split()[1]
            if int(parent) == os.getpid():
                yield int(pid)


def _end_with(status: int) -> None:
    if status < 0:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # The core file is the program's.
        with suppress(OSError):  # SIGKILL has no handler to put back.
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    os._exit(status)


if __name__ == "__main__":
    _keep_watch(int(sys.argv[1]), sys.argv[2:])
