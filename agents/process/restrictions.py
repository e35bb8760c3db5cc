"""Having Linux hold this process, and all that it starts, to a sandbox.

Landlock guards files and signals. A seccomp filter bars the calls that Landlock doesn't cover.
"""

import ctypes
import errno
import os
import resource
import socket
from contextlib import suppress
from pathlib import Path

import landlockpy
import pyseccomp
from landlockpy import AccessFS, Scope

from .sandbox import FILE_BYTES, MEMORY_BYTES, Sandbox

_SCOPES_ABI, _UNIX_SOCKETS_ABI = 6, 9
_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_DEVICES = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV
_SHARED_MEMORY = Path("/dev/shm")

_REFUSED = (
    *("io_uring_setup", "bpf", "perf_event_open", "userfaultfd", "syslog", "unshare", "setns"),
    *("shmget", "shmat", "shmctl", "msgget", "msgsnd", "msgrcv", "msgctl", "mq_open", "mq_unlink"),
    *("semget", "semop", "semtimedop", "semctl", "add_key", "keyctl", "request_key"),
    *("setpriority", "ioprio_set", "sched_setattr", "memfd_create", "memfd_secret"),
)
_REFUSED_ON_OTHERS = ("prlimit64", "sched_setaffinity", "sched_setparam", "sched_setscheduler")
# These would work on any file of the user's. They report success, since copying a file needs that.
_IGNORED = (
    *("chmod", "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "fsetxattr", "lsetxattr", "removexattr", "fremovexattr", "lremovexattr"),
    *(452, 463, 466, 469),  # Newer forms of the same, which libseccomp may not know by name.
)

_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_REC_PRIVATE = 0x4000 | 0x40000
_PR_CAPBSET_DROP = 24
_CAPABILITY_VERSION_3 = 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)


def restrict(sandbox: Sandbox) -> None:
    abi = landlockpy.abi_version()
    if abi < _SCOPES_ABI:
        raise OSError("it needs Linux 6.12 or later, with Landlock enabled")
    writable = [sandbox.scratch]
    if _mount_own_shared_memory():
        writable.append(_SHARED_MEMORY)
    for limit, most in ((resource.RLIMIT_DATA, MEMORY_BYTES), (resource.RLIMIT_FSIZE, FILE_BYTES)):
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(limit, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    _drop_capabilities()
    _restrict_files(sandbox, writable)
    _filter_calls(allow_unix_sockets=abi >= _UNIX_SOCKETS_ABI)


def _mount_own_shared_memory() -> bool:
    """Process pools need /dev/shm, and the common one would carry notes from batch to batch."""
    trial = os.fork()  # Some systems allow the first step and no more, and it can't be undone.
    if trial == 0:
        os._exit(0 if _try_to_mount() else 1)
    return os.waitpid(trial, 0)[1] == 0 and _try_to_mount()


def _try_to_mount() -> bool:
    user, group = os.geteuid(), os.getegid()
    if _libc.unshare(_CLONE_NEWUSER | _CLONE_NEWNS):
        return False
    try:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    except OSError:
        return False
    if _libc.mount(None, b"/", None, _MS_REC_PRIVATE, None):
        return False
    return not _libc.mount(b"tmpfs", bytes(_SHARED_MEMORY), b"tmpfs", 0, b"size=256m")


def _drop_capabilities() -> None:
    """So that root's entrants can't lift their own limits."""
    for capability in range(64):
        _libc.prctl(_PR_CAPBSET_DROP, capability, 0, 0, 0)
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    if _libc.capset(header, none):
        raise OSError(ctypes.get_errno(), "capabilities can't be dropped")


def _restrict_files(sandbox: Sandbox, writable: list[Path]) -> None:
    with landlockpy.Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in (*sandbox.readable, Path("/proc/self")):
            with suppress(FileNotFoundError, PermissionError):
                listing = AccessFS.READ_DIR if path.is_dir() else AccessFS.NONE
                rules.allow_path(path, _READ_FILE | listing)
        for path in sandbox.listable:
            rules.allow_path(path, AccessFS.READ_DIR)
        for path in writable:
            rules.allow_path(path, rules.handled_fs & ~_DEVICES)
        for device in (os.devnull, "/dev/zero"):
            rules.allow_path(device, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
        rules.restrict()


def _filter_calls(allow_unix_sockets: bool) -> None:
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    refuse, argument = pyseccomp.ERRNO(errno.EPERM), pyseccomp.Arg
    for name in _REFUSED:
        calls.add_rule(refuse, name)
    for name in _REFUSED_ON_OTHERS:
        calls.add_rule(refuse, name, argument(0, pyseccomp.NE, 0))
    for call in _IGNORED:
        calls.add_rule(pyseccomp.ERRNO(0), call)
    if allow_unix_sockets:  # Landlock keeps them to the scratch folder.
        calls.add_rule(refuse, "socket", argument(0, pyseccomp.NE, socket.AF_UNIX))
    else:
        calls.add_rule(refuse, "socket")
        for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # These can send to any address.
            calls.add_rule(refuse, "socketpair", argument(1, pyseccomp.MASKED_EQ, 0xF, kind))
    calls.load()
