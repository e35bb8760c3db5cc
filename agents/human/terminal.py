"""The terminal's own settings. Where there is no termios, the table keeps to plain lines."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec

_STDIN = 0
_LOCAL_MODES = 3  # Their place in a list of terminal attributes.


def can_be_set() -> bool:
    return find_spec("termios") is not None


@contextmanager
def unechoed(*, key_by_key: bool = False) -> Iterator[None]:
    """Stop the terminal showing what is typed and, if asked, holding it back until Enter."""
    import termios
    import tty

    before = termios.tcgetattr(_STDIN)
    try:
        if key_by_key:
            tty.setcbreak(_STDIN, termios.TCSANOW)
        quiet = termios.tcgetattr(_STDIN)
        quiet[_LOCAL_MODES] &= ~termios.ECHO
        termios.tcsetattr(_STDIN, termios.TCSANOW, quiet)
        yield
    finally:
        with suppress(termios.error):  # It may have hung up.
            termios.tcsetattr(_STDIN, termios.TCSANOW, before)


def drop_half_typed() -> None:
    import termios

    with suppress(termios.error):
        termios.tcflush(_STDIN, termios.TCIFLUSH)


@contextmanager
def handing_back(release: Callable[[], None], retake: Callable[[], None]) -> Iterator[None]:
    """Give the shell its terminal back for a Ctrl-Z, and make a polite kill as tidy as Ctrl-C."""

    def suspend(number: int, frame: object) -> None:
        release()
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, suspend)
        retake()

    def interrupt(number: int, frame: object) -> None:
        signal.raise_signal(signal.SIGINT)

    with ExitStack() as stack:
        for number, handler in ((signal.SIGTSTP, suspend), (signal.SIGTERM, interrupt)):
            stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
