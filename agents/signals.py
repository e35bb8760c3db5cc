import signal
from types import FrameType


def as_ctrl_c(number: int, frame: FrameType | None) -> None:
    """A signal handler that does as Ctrl-C would, through an event loop's handler if one is set."""
    handler = signal.getsignal(signal.SIGINT)
    (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)
