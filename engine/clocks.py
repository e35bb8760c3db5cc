"""Deadlines on a shared event loop, where time that one agent spends blocking is nobody else's."""

import types
from collections.abc import Callable, Coroutine, Generator, Iterator
from contextlib import contextmanager
from math import inf
from typing import Any, TypeVar

import trio

from .unix.alarm import Overrun, alarm

Value = TypeVar("Value")

_NOTICEABLE_SECONDS = 0.001
_CLEANUP_SECONDS = 0.1  # What a coroutine that is already late gets for each step of unwinding.
_MOST_LATE_STEPS = 50
_running: trio.lowlevel.RunVar[set[trio.CancelScope]] = trio.lowlevel.RunVar("running clocks")


def _clocks() -> set[trio.CancelScope]:
    try:
        return _running.get()
    except LookupError:
        _running.set(set())
        return _running.get()


@contextmanager
def on_the_clock(seconds: float | None) -> Iterator[trio.CancelScope]:
    """A deadline that moves back whenever another agent, in any fight, holds up the loop."""
    clocks = _clocks()
    with trio.move_on_after(seconds or inf) as clock:
        clocks.add(clock)
        try:
            yield clock
        finally:
            clocks.discard(clock)


def give_back(lost: float, culprit: trio.CancelScope | None = None) -> None:
    """Call this after blocking and before any checkpoint, so trio never sees the old deadlines."""
    if lost > _NOTICEABLE_SECONDS:
        for clock in _clocks():
            if clock is not culprit:
                clock.deadline += lost


@types.coroutine
def watch(
    coroutine: Coroutine[Any, Any, Value], clock: trio.CancelScope
) -> Generator[Any, Any, Value]:
    """Await an agent's coroutine, treating each stretch between its awaits as a blocking call."""
    reply = None
    late_steps = 0
    while late_steps < 2 * _MOST_LATE_STEPS:
        started = trio.current_time()
        late_steps += started >= clock.deadline
        step: Callable[[Any], Any] = coroutine.send
        if late_steps > _MOST_LATE_STEPS:  # It swallows its cancellation.
            step, reply = coroutine.throw, Overrun()
        try:
            if clock.deadline == inf:
                trap = step(reply)
            else:
                trap = alarm.call(max(clock.deadline - started, _CLEANUP_SECONDS), step, reply)
        except StopIteration as finished:
            value: Value = finished.value
            return value
        finally:
            give_back(trio.current_time() - started, clock)
        reply = yield trap
    raise Overrun  # It swallows everything, and is abandoned.
