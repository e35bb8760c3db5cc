"""Telling other processes that a file or a folder is in use."""

import sys
from contextlib import suppress


def try_lock(descriptor: int) -> bool:
    """Lock it until it is closed or the process ends. False if somebody else has the lock."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # Some file systems have no locks, and must still be usable.
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
    return True
