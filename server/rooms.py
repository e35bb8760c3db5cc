"""A room is a game that is open. It opens for its first visitor, and closes after its last.

All that matters is on disk by then, so a room that is opened again carries on where it was.
"""

import traceback
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from math import inf

import trio

from sixgun.agents.console import warn
from sixgun.engine import InputError
from sixgun.engine.seat import innermost
from sixgun.engine.words import storable

from .limits import MOST_CONNECTIONS, MOST_OPEN_GAMES, MOST_SPECTATORS, MOST_TABS
from .live_fight import LiveFight
from .store import Role
from .updates import RideUpdate

LINGER_SECONDS = 3  # Long enough for a reload.


class Room(ABC):
    def __init__(self) -> None:
        self.fight: LiveFight | None = None
        self.page: RideUpdate | None = None  # What a ride shows between its fights.
        self.failure = ""
        self.here = Counter[Role]()
        self.changed = trio.Event()  # Each change sets it, and puts a new one in its place.
        self.lifetime = trio.CancelScope()
        self.closed = trio.Event()

    @abstractmethod
    async def run(self) -> None:
        """Open the game, and play it until cancelled."""

    @property
    @abstractmethod
    def carry_on(self) -> str:
        """The command that takes this game up at a terminal."""

    def announce(self) -> None:
        self.changed.set()
        self.changed = trio.Event()

    def count(self, role: Role, change: int) -> None:
        self.here[role] += change
        self.lifetime.deadline = inf if self.here.total() else trio.current_time() + LINGER_SECONDS
        if self.fight:
            self.fight.note_who_is_here(self.here)
        self.announce()

    async def play(self, fight: LiveFight) -> None:
        self.fight = fight
        try:
            fight.note_who_is_here(self.here)
            self.announce()
            await fight.play()
        finally:
            self.fight = None


class Rooms:
    def __init__(self, nursery: trio.Nursery, make_room: Callable[[str], Room]) -> None:
        self._nursery, self._make_room = nursery, make_room
        self._open: dict[str, Room] = {}
        self._connections = 0

    @asynccontextmanager
    async def entered(self, game: str, role: Role) -> AsyncIterator[Room]:
        """Raises `InputError` if there is no such game, or no room for one more."""
        while (room := self._open.get(game)) and room.lifetime.cancel_called:
            await room.closed.wait()
        self._check_limits(room, role)
        if room is None:
            room = self._open[game] = self._make_room(game)
            self._nursery.start_soon(self._run, game, room)
        self._connections += 1
        room.count(role, +1)
        try:
            yield room
        finally:
            self._connections -= 1
            room.count(role, -1)

    def _check_limits(self, room: Room | None, role: Role) -> None:
        if self._connections >= MOST_CONNECTIONS:
            raise InputError(f"This server has its limit of {MOST_CONNECTIONS} pages open.")
        most = MOST_SPECTATORS if role.kind == "spectator" else MOST_TABS
        if room and room.here[role] >= most:
            raise InputError(f"This link has its limit of {most} pages open. Close one of them.")
        if room and room.here.total():
            return
        if sum(bool(each.here.total()) for each in self._open.values()) >= MOST_OPEN_GAMES:
            raise InputError(f"This server has its limit of {MOST_OPEN_GAMES} games open.")

    async def _run(self, game: str, room: Room) -> None:
        """Whatever goes wrong in one game, the others go on."""
        try:
            with room.lifetime:
                await room.run()
        except Exception as error:
            room.failure = failure_in_words(error)
        finally:
            del self._open[game]
            room.closed.set()
            room.announce()


def failure_in_words(error: Exception) -> str:
    """Anything but bad input is sixgun's own failure, which the host's terminal is told of."""
    cause = innermost(error)
    if isinstance(cause, InputError):
        return storable(str(cause))
    warn(f"sixgun: this is sixgun's failure:\n{''.join(traceback.format_exception(error))}")
    return "Something has gone wrong in sixgun. The game is saved, so try loading the page again."
