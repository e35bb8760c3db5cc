"""Ctrl-Z and `fg` at a prompt: the shell gets the terminal back as it was found."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from types import FrameType

from ..signals import handling, held_back
from .terminal import can_be_set, is_in_the_background

_SIGNAL_SECONDS = 0.1  # `kill %1` wakes us and signals us, and another thread may get the signal.


@contextmanager
def suspendable(use_terminal: Callable[[], AbstractContextManager[object]]) -> Iterator[None]:
    """Run the block inside `use_terminal()`, which is left at each Ctrl-Z and entered after it."""

    def suspend(number: int, frame: FrameType | None) -> None:
        with held_back(signal.SIGINT) as interruptions, held_back(signal.SIGTSTP) as repeats:
            in_use.close()
            repeats.clear()  # One stop does for them all.
            _stop_the_job()
            while is_in_the_background():
                time.sleep(_SIGNAL_SECONDS)
                if interruptions:
                    return
                _stop_the_job()  # After `bg`, a deadline would run out with nobody there.
            in_use.enter_context(use_terminal())

    if not (can_be_set() and threading.current_thread() is threading.main_thread()):
        with use_terminal():
            yield
        return
    with ExitStack() as in_use, handling(signal.SIGTSTP, suspend):
        with held_back(signal.SIGTSTP):
            in_use.enter_context(use_terminal())
        yield


def _stop_the_job() -> None:
    with handling(signal.SIGTSTP, signal.SIG_DFL):
        os.killpg(0, signal.SIGTSTP)
