"""Giving a supervisor and its bot a /dev/shm of their own and, if asked, their own process ids.

Process pools need /dev/shm, and the common one would carry notes from batch to batch.
"""

import ctypes
import os
from pathlib import Path

SHARED_MEMORY = Path("/dev/shm")
SUPERVISOR_PID = 1  # Among process ids of their own.

_CLONE_NEWNS, _CLONE_NEWUSER, _CLONE_NEWPID = 0x20000, 0x10000000, 0x20000000
_MS_REC_PRIVATE = 0x4000 | 0x40000
_MS_NOSUID_NODEV_NOEXEC = 0x2 | 0x4 | 0x8
_libc = ctypes.CDLL(None, use_errno=True)


def enter_namespaces(own_pids: bool) -> bool:
    """Whether the system allows it. With `own_pids` this returns in a fork, the first of them."""
    trial = os.fork()  # Some systems allow the first step and no more, and it can't be undone.
    if trial == 0:
        try:
            _enter(own_pids)
            os._exit(0)
        finally:
            os._exit(1)
    if os.waitpid(trial, 0)[1] != 0:
        return False
    _enter(own_pids)
    return True


def _enter(own_pids: bool) -> None:
    user, group = os.geteuid(), os.getegid()
    _check(_libc.unshare(_CLONE_NEWUSER | _CLONE_NEWNS | (_CLONE_NEWPID if own_pids else 0)))
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
    Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _check(_libc.mount(None, b"/", None, _MS_REC_PRIVATE, None))
    _check(_libc.mount(b"tmpfs", bytes(SHARED_MEMORY), b"tmpfs", 0, b"size=256m"))
    if own_pids:
        _go_on_in_a_fork()
        _check(_libc.mount(b"proc", b"/proc", b"proc", _MS_NOSUID_NODEV_NOEXEC, None))


def _go_on_in_a_fork() -> None:
    """A process keeps its own id, and only its children get new ones."""
    last_descriptor = max(map(int, os.listdir("/proc/self/fd")))
    if pid := os.fork():
        os.closerange(0, last_descriptor + 1)  # Or no pipe would ever seem to end.
        os._exit(0 if os.waitpid(pid, 0)[1] == 0 else 1)


def _check(status: int) -> None:
    if status != 0:
        raise OSError(f"namespaces can't be made: {os.strerror(ctypes.get_errno())}")
