"""Having Linux hold this process, and all that it starts, to a sandbox.

Landlock guards files. What else it guards depends on its version, or ABI, and namespaces and a
seccomp filter make up the rest.
"""

import ctypes
import os
import resource
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import landlockpy
from landlockpy import AccessFS, Scope

from .call_filter import SIGNALS_ABI, UNIX_SOCKETS_ABI, filter_calls
from .namespaces import SHARED_MEMORY, enter_namespaces
from .sandbox import FILE_BYTES, Sandbox
from .without_sockets import sitecustomize

_OLDEST_ABI = 3  # Before it, any file of the user's could be truncated.
_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_DEVICES = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV

_PR_SET_PDEATHSIG, _PR_CAPBSET_DROP = 1, 24
_CAPABILITY_VERSION_3 = 0x20080522
_libc = ctypes.CDLL(None, use_errno=True)


def prepare_restrictions(sandbox: Sandbox) -> Callable[[], None]:
    """Do the supervisor's part. Returns what the bot's own process must then call."""
    abi = landlockpy.abi_version()
    if abi < _OLDEST_ABI:
        raise OSError("it needs Linux 6.2 or later, with Landlock enabled")
    has_namespaces = enter_namespaces(own_pids=abi < SIGNALS_ABI)
    return partial(_restrict, sandbox, abi, has_namespaces)


def _restrict(sandbox: Sandbox, abi: int, has_namespaces: bool) -> None:
    with suppress(ValueError):  # It is lower already.
        resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_BYTES, FILE_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError):  # If memory runs out before it is weighed, the bot is killed first.
        Path("/proc/self/oom_score_adj").write_text("1000")
    if abi < UNIX_SOCKETS_ABI:
        _keep_pools_working()
    _drop_capabilities()
    _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    writable = [sandbox.scratch, SHARED_MEMORY] if has_namespaces else [sandbox.scratch]
    _restrict_files(sandbox, writable)
    filter_calls(abi, has_namespaces)
    _check_access(sandbox)


def _keep_pools_working() -> None:
    sitecustomize.spawn_in_place_of_forkserver()
    folders = [os.path.dirname(sitecustomize.__file__), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))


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


def _check_access(sandbox: Sandbox) -> None:
    """On some file systems Landlock takes a rule, and then refuses what the rule allows."""
    try:
        for file in sandbox.needed:
            file.open("rb").close()
        os.listdir(sandbox.scratch)
    except PermissionError as error:
        raise OSError(
            f"a confined bot can't read {error.filename}; keep sixgun, the bots' interpreters "
            "and TMPDIR on a Linux file system, which WSL's /mnt/c is not"
        ) from None
