"""The fork server: a fresh interpreter with sixgun imported, which forks every other process.

A fork takes milliseconds, where importing sixgun takes a tenth of a second. No user's code runs
here, and the server is told only descriptors and the names of modules, so a fork knows no secret.
"""

import gc
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module

from .launch import PRELOAD_BYTES
from .supervisor import supervise

_MOST_DESCRIPTORS = 8


def main() -> None:
    function = _serve(socket.socket(fileno=os.dup(0)))
    sys.exit(function())  # From the top, so that it ends as any Python program does.


def _serve(owner: socket.socket) -> Callable[[], str | None]:
    """Returns only in a fork, with the function that the fork is to run."""
    while True:
        modules, descriptors, _, _ = socket.recv_fds(owner, PRELOAD_BYTES, _MOST_DESCRIPTORS)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG) != (0, 0):
                pass
        if not modules:
            os._exit(0)
        gc.disable()  # Imports make no garbage.
        for module in modules.decode().split():
            import_module(module)
        gc.freeze()  # Or every fork's collector would copy all these pages.
        gc.enable()
        if os.fork() == 0:
            owner.close()
            return supervise(*descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
