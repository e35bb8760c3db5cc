"""The terminal's own settings. Where there is no termios, the table keeps to plain lines."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import TextIO

STDIN = 0
SMALLEST = (60, 20)  # Columns and rows, for a screen.
_LOCAL_MODES = 3  # Their place in a list of terminal attributes.


def can_be_set() -> bool:
    return os.isatty(STDIN) and find_spec("termios") is not None


def is_in_the_background() -> bool:
    with suppress(OSError):  # The terminal has hung up.
        return os.tcgetpgrp(STDIN) != os.getpgrp()
    return False


def is_a_screen(out: TextIO) -> bool:
    """Whether it can do more than plain lines."""
    if not (out.isatty() and can_be_set()):
        return False
    columns, rows = size_of(out)
    return os.environ.get("TERM") != "dumb" and columns >= SMALLEST[0] and rows >= SMALLEST[1]


@contextmanager
def unechoed() -> Iterator[None]:
    """Stop the terminal showing what is typed."""
    import termios

    before, quiet = termios.tcgetattr(STDIN), termios.tcgetattr(STDIN)
    quiet[_LOCAL_MODES] &= ~termios.ECHO
    try:
        termios.tcsetattr(STDIN, termios.TCSANOW, quiet)
        yield
    finally:
        with suppress(termios.error):  # It may have hung up.
            termios.tcsetattr(STDIN, termios.TCSANOW, before)


def drop_half_typed() -> None:
    import termios

    if not is_in_the_background():  # There it would be the shell's, and the attempt would stop us.
        with suppress(termios.error):
            termios.tcflush(STDIN, termios.TCIFLUSH)


def size_of(out: TextIO) -> tuple[int, int]:
    """Columns and rows. A terminal that doesn't say is taken to be the usual size."""
    with suppress(OSError):
        columns, rows = os.get_terminal_size(out.fileno())
        return columns or 80, rows or 24
    return 80, 24
