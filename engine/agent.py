"""What it takes to sit in a seat. A person, a script and a child process all come down to this."""

from collections.abc import Awaitable, Callable, Mapping
from inspect import iscoroutinefunction
from random import Random

import attrs
import msgspec

from .game import Request
from .options import Option
from .words import storable

Policy = Callable[[Request], Option]
AsyncPolicy = Callable[[Request], Awaitable[Option]]
Decide = Policy | AsyncPolicy


class Place(msgspec.Struct, frozen=True):
    """The seat that an agent is asked to take."""

    name: str
    side: str
    stream: Callable[[], Random]  # Makes random numbers of the seat's own, apart from `rng`.
    fight: object  # The same for all the seats of one fight, and for no others.


def is_async(decide: object) -> bool:
    return iscoroutinefunction(decide) or iscoroutinefunction(type(decide).__call__)


@attrs.frozen
class Player:
    """An agent in one seat of one fight."""

    decide: Decide
    waits: bool = attrs.field(default=attrs.Factory(lambda self: is_async(self.decide), True))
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


class Agent:
    """A way of playing, which can take any number of seats in any number of fights."""

    is_person = False  # People have no deadline unless one is asked for.
    tactics: str | None = None  # A tactics file's text, which logs embed.

    def __init__(self, name: str) -> None:
        self.name = storable(name)  # A path needn't be valid text.

    def sit(self, place: Place) -> Player:
        raise NotImplementedError

    def restart(self) -> None:
        """Forget all earlier fights, but stay the agent that it was when it was loaded."""

    def close(self) -> None:
        """Let go of whatever was kept between fights."""


class PolicyAgent(Agent):
    """An agent that is one function of the request, sync or async."""

    def __init__(self, name: str, decide: Decide, *, trusted: bool = False) -> None:
        super().__init__(name)
        self._player = Player(decide, trusted=trusted)

    def sit(self, place: Place) -> Player:
        return self._player


Lineup = Mapping[str, Agent]  # By combatant.
