"""Signal handlers. Whatever ends sixgun ends it as Ctrl-C does, so there is one way out."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], object] | signal.Handlers


def as_ctrl_c(number: int, frame: FrameType | None) -> None:
    """A signal handler that does as Ctrl-C would, through an event loop's handler if one is set."""
    _handle(signal.SIGINT, frame)


@contextmanager
def handling(number: int, handler: Handler) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


@contextmanager
def held_back(number: int) -> Iterator[list[int]]:
    """Make a signal wait for the end of the block. The list is empty until one has come."""
    waiting: list[int] = []
    with handling(number, lambda number, frame: waiting.append(number)):
        yield waiting
    if waiting:
        _handle(number, None)


def _handle(number: int, frame: FrameType | None) -> None:
    handler = signal.getsignal(number)
    (handler if callable(handler) else signal.default_int_handler)(number, frame)
