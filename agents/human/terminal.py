"""The terminal's own settings. Where there is no termios, the table keeps to plain lines."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import TextIO

STDIN = 0
_LOCAL_MODES, _SPECIAL_KEYS = 3, 6  # Their places in a list of terminal attributes.


def can_be_set() -> bool:
    return os.isatty(STDIN) and find_spec("termios") is not None


@contextmanager
def unechoed(*, key_by_key: bool = False) -> Iterator[None]:
    """Stop the terminal showing what is typed and, if asked, holding it back until Enter."""
    import termios

    before, quiet = termios.tcgetattr(STDIN), termios.tcgetattr(STDIN)
    quiet[_LOCAL_MODES] &= ~termios.ECHO
    if key_by_key:
        quiet[_LOCAL_MODES] &= ~termios.ICANON
        quiet[_SPECIAL_KEYS][termios.VMIN], quiet[_SPECIAL_KEYS][termios.VTIME] = 1, 0
    try:
        termios.tcsetattr(STDIN, termios.TCSANOW, quiet)
        yield
    finally:
        with suppress(termios.error):  # It may have hung up.
            termios.tcsetattr(STDIN, termios.TCSANOW, before)


def drop_half_typed() -> None:
    import termios

    with suppress(termios.error):
        termios.tcflush(STDIN, termios.TCIFLUSH)


@contextmanager
def handing_back(release: Callable[[], None], retake: Callable[[], None]) -> Iterator[None]:
    """Give the shell its terminal back for a Ctrl-Z."""

    def suspend(number: int, frame: object) -> None:
        release()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        retake()

    old_handler = signal.signal(signal.SIGTSTP, suspend)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, old_handler)


def size_of(out: TextIO) -> tuple[int, int]:
    """Columns and rows. A terminal that doesn't say is taken to be the usual size."""
    with suppress(OSError):
        columns, rows = os.get_terminal_size(out.fileno())
        return columns or 80, rows or 24
    return 80, 24
