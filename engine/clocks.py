"""Deadlines on a shared event loop, where time that one agent spends blocking is nobody else's."""

import types
from collections.abc import Callable, Coroutine, Generator
from typing import Any, TypeVar

import trio

from .deadline import Deadline

Value = TypeVar("Value")

_NOTICEABLE_SECONDS = 0.001
_running: trio.lowlevel.RunVar[set[Deadline]] = trio.lowlevel.RunVar("running deadlines")


def _deadlines() -> set[Deadline]:
    try:
        return _running.get()
    except LookupError:
        _running.set(set())
        return _running.get()


def give_back(lost: float, culprit: Deadline | None = None) -> None:
    """Move back every other deadline in this loop, other fights' included, after blocking it."""
    if lost > _NOTICEABLE_SECONDS:
        for deadline in _deadlines():
            if deadline is not culprit:
                deadline.extend(lost)


async def await_by(
    deadline: Deadline | None, call: Callable[[], Coroutine[Any, Any, Value]]
) -> Value | None:
    """Await an agent's call, and cancel it if the deadline passes."""
    if deadline is None:
        return await _giving_back(call(), None)
    value = None
    _deadlines().add(deadline)
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(_cancel_at, deadline, nursery.cancel_scope)
            value = await _giving_back(call(), deadline)
            nursery.cancel_scope.cancel()
    finally:
        _deadlines().discard(deadline)
    return value


async def _cancel_at(deadline: Deadline, scope: trio.CancelScope) -> None:
    while (seconds := deadline.seconds_left) > 0:
        await trio.sleep(seconds)
    scope.cancel()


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
