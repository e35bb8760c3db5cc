"""Deadlines on a shared event loop, where time that one agent spends blocking is nobody else's."""

import types
from collections.abc import Coroutine, Generator
from typing import Any, TypeVar

import trio

from .deadline import Deadline

Value = TypeVar("Value")

_NOTICEABLE_SECONDS = 0.001


class Overdue(Exception):
    pass


class _Clocks(trio.abc.Instrument):
    """The deadlines that are running in one loop, each with the scope that it cancels."""

    def __init__(self) -> None:
        self.scopes: dict[Deadline, trio.CancelScope] = {}

    def after_io_wait(self, timeout: float) -> None:
        """trio is about to cancel what is overdue, so tell it of any time that was given back."""
        for deadline, scope in self.scopes.items():
            scope.deadline = trio.current_time() + deadline.seconds_left


_running: trio.lowlevel.RunVar[_Clocks] = trio.lowlevel.RunVar("running deadlines")


def _clocks() -> _Clocks:
    try:
        return _running.get()
    except LookupError:
        _running.set(_Clocks())
        return _running.get()


def give_back(lost: float, culprit: Deadline | None = None) -> None:
    """Move back every other deadline in this loop, other fights' included, after blocking it."""
    if lost > _NOTICEABLE_SECONDS:
        for deadline in _clocks().scopes:
            if deadline is not culprit:
                deadline.extend(lost)


async def await_by(deadline: Deadline | None, call: Coroutine[Any, Any, Value]) -> Value:
    """Await an agent's call. Raises `Overdue` if it is cancelled at the deadline, or ends later."""
    if deadline is None:
        return await _giving_back(call, None)
    clocks = _clocks()
    trio.lowlevel.add_instrument(clocks)
    try:
        with trio.move_on_at(trio.current_time() + deadline.seconds_left) as scope:
            clocks.scopes[deadline] = scope
            value = await _giving_back(call, deadline)
            if not deadline.has_passed:
                return value
    finally:
        clocks.scopes.pop(deadline, None)
        if not clocks.scopes:
            trio.lowlevel.remove_instrument(clocks)
    raise Overdue


@types.coroutine
def _giving_back(
    coroutine: Coroutine[Any, Any, Value], deadline: Deadline | None
) -> Generator[Any, Any, Value]:
    """Await a coroutine, treating each stretch between its awaits as a blocking call."""
    reply = None
    while True:
        started = trio.current_time()
        try:
            trap = coroutine.send(reply)
        except StopIteration as finished:
            value: Value = finished.value
            return value
        finally:
            give_back(trio.current_time() - started, deadline)
        reply = yield trap
