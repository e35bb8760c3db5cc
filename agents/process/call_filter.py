"""A seccomp filter, which bars the system calls that this kernel's Landlock doesn't cover."""

import errno
import os
import socket

from .namespaces import SUPERVISOR_PID

try:
    import pyseccomp
except (OSError, RuntimeError):
    raise ImportError(
        "the library libseccomp is missing; install it (libseccomp2, on Debian and Ubuntu)"
    ) from None

# The versions of Landlock from which it guards each of these.
_DEVICES_ABI, SIGNALS_ABI, UNIX_SOCKETS_ABI = 5, 6, 9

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
_SIGNALLING = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo")
# Each of these names a process to be signalled when a descriptor is ready.
_F_SETOWN, _F_SETOWN_EX, _FIOSETOWN, _SIOCSPGRP = 8, 15, 0x8901, 0x8902
_IOCTL_FAMILY, _RANDOM_IOCTLS = 0xFF00, 0x5200  # No other device that a bot can open has any.
_INT = 0xFFFFFFFF  # The kernel ignores the rest of such an argument.
_REFUSE = pyseccomp.ERRNO(errno.EPERM)


def filter_calls(abi: int, has_namespaces: bool) -> None:
    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for name in _REFUSED:
        calls.add_rule(_REFUSE, name)
    for name in _REFUSED_ON_OTHERS:
        calls.add_rule(_REFUSE, name, pyseccomp.Arg(0, pyseccomp.NE, 0))
    for call in _IGNORED:
        calls.add_rule(pyseccomp.ERRNO(0), call)
    if abi < _DEVICES_ABI:
        calls.add_rule(_REFUSE, "ioctl", _argument_is(1, _RANDOM_IOCTLS, _IOCTL_FAMILY))
    if abi < SIGNALS_ABI:
        _guard_signals(calls, has_namespaces)
    if abi < UNIX_SOCKETS_ABI:
        calls.add_rule(_REFUSE, "socket")
        for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):  # These can send to any address.
            calls.add_rule(_REFUSE, "socketpair", _argument_is(1, kind, 0xF))
    else:  # Landlock keeps them to the scratch folder.
        calls.add_rule(_REFUSE, "socket", pyseccomp.Arg(0, pyseccomp.NE, socket.AF_UNIX))
    calls.load()


def _guard_signals(calls: pyseccomp.SyscallFilter, has_own_pids: bool) -> None:
    """A filter can't tell whose a process is, so without ids of its own a bot signals only itself.

    Asking the supervisor at each call is no way out: WSL2 allows no such listener beside its own.
    """
    if has_own_pids:
        is_anothers = _argument_is(0, SUPERVISOR_PID)
    else:
        is_anothers = pyseccomp.Arg(0, pyseccomp.NE, os.getpid())
    for name in _SIGNALLING:
        calls.add_rule(_REFUSE, name, is_anothers)
    calls.add_rule(_REFUSE, "pidfd_send_signal")
    for command in (_F_SETOWN, _F_SETOWN_EX):
        calls.add_rule(_REFUSE, "fcntl", _argument_is(1, command))
        calls.add_rule(_REFUSE, "fcntl64", _argument_is(1, command))
    for command in (_FIOSETOWN, _SIOCSPGRP):
        calls.add_rule(_REFUSE, "ioctl", _argument_is(1, command))


def _argument_is(index: int, value: int, mask: int = _INT) -> pyseccomp.Arg:
    return pyseccomp.Arg(index, pyseccomp.MASKED_EQ, mask, value)
