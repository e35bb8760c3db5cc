"""An agent in one seat of one fight, and the seat that it is asked to take."""

from collections.abc import Awaitable, Callable
from random import Random

import msgspec

from .game import Request
from .options import Option
from .rules.dice import Streams

Policy = Callable[[Request], Option]
AsyncPolicy = Callable[[Request], Awaitable[Option]]
Decide = Policy | AsyncPolicy


class Place(msgspec.Struct, frozen=True, eq=False):
    """The seat that an agent is asked to take."""

    name: str
    side: str
    _streams: Streams
    fight: object  # The same for all the seats of one fight, and for no others.

    def stream(self) -> Random:
        """Random numbers of the seat's own, apart from `rng`."""
        return self._streams(f"own/{self.name}")


class Player(msgspec.Struct, frozen=True, eq=False):
    """An agent in one seat of one fight."""

    decide: Decide
    waits: bool = False  # `decide` is async.
    # sixgun's own code. A synchronous call to it isn't timed, and only an `AgentError` is a fault.
    trusted: bool = False
    # What the arbiter awaits in place of a `decide` that would block. It keeps the deadline itself.
    decide_async: AsyncPolicy | None = None
    # Players who share one (a keyboard, a process) are asked one at a time, in the rules' order.
    resource: object | None = None
    # Awaited before each request's clock starts.
    get_ready: Callable[[Request], Awaitable[None]] | None = None
    # Called with the winning side when the fight has ended, however it ended.
    leave: Callable[[str | None], None] | None = None
