"""What it takes to sit in a seat. A person, a script and a child process all come down to this."""

from collections.abc import Mapping
from inspect import iscoroutinefunction

from .player import Decide, Place, Player
from .words import storable


def is_async(decide: object) -> bool:
    return iscoroutinefunction(decide) or iscoroutinefunction(type(decide).__call__)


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
        self._player = Player(decide, is_async(decide), trusted)

    def sit(self, place: Place) -> Player:
        return self._player


Lineup = Mapping[str, Agent]  # By combatant.
