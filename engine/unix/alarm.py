"""Breaking into code that has run past its deadline."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

Argument = TypeVar("Argument")
Value = TypeVar("Value")

_RETRY_SECONDS = 0.01  # In case the runaway code swallows the first `Overrun`.
_RINGS_OF_GRACE = 10  # After these, it is taken to be swallowing them all.


class Overrun(BaseException):
    """Raised inside code that has run past its time. `except Exception` doesn't catch it."""


class Alarm:
    """Breaks runaway loops, in the main thread, with an interval timer."""

    def __init__(self) -> None:
        self._users = 0
        self._thread: int | None = None
        self._old_handler: Any = None
        self._rings = 0
        self._old_tracer: Any = None

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Borrow the alarm signal. Fights side by side share it, and the last one gives it back."""
        main = threading.main_thread()
        if not hasattr(signal, "setitimer") or threading.current_thread() is not main:
            yield
            return
        if not self._users:
            self._old_handler = signal.signal(signal.SIGALRM, self._ring)
            self._thread = main.ident
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                self._thread = None
                signal.signal(signal.SIGALRM, self._old_handler or signal.SIG_DFL)

    def call(
        self, seconds: float, function: Callable[[Argument], Value], argument: Argument
    ) -> Value:
        """`function(argument)`, with `Overrun` raised inside it if it takes longer than this."""
        if self._thread != threading.get_ident():
            return function(argument)
        outer = signal.setitimer(signal.ITIMER_REAL, seconds, _RETRY_SECONDS)
        try:
            return function(argument)
        finally:
            signal.setitimer(signal.ITIMER_REAL, *outer)
            if self._rings:
                if self._rings > _RINGS_OF_GRACE:
                    sys.settrace(self._old_tracer)
                self._rings = 0

    def _ring(self, number: int, frame: FrameType | None) -> None:
        if frame is None or frame.f_code is Alarm.call.__code__:
            return  # It has just returned, and the timer is about to be stopped.
        if _is_trios(frame):
            return  # Its state must stay whole.
        self._rings += 1
        if self._rings == _RINGS_OF_GRACE:
            self._old_tracer = sys.gettrace()
        elif self._rings > _RINGS_OF_GRACE:
            _hound(frame, self._rings)
        raise Overrun


def _is_trios(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("trio.")


def _hound(frame: FrameType | None, attempt: int) -> None:
    """Raise `Overrun` again at the first line of the handler that catches it.

    A tracer gets to raise only once, so each attempt picks on another of the runaway's frames.
    """
    frames = []
    while frame and frame.f_code is not Alarm.call.__code__:
        frames.append(frame)
        frame = frame.f_back
    culprit = frames[attempt % len(frames)]
    if frame and not _is_trios(culprit):
        culprit.f_trace = _raise_at_next_line
        sys.settrace(lambda *_: None)


def _raise_at_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise Overrun
    return _raise_at_next_line


alarm = Alarm()
