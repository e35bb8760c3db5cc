"""The request: all that an agent is ever given."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Protocol

import msgspec

from .events import Event
from .options import Option, RequestKind
from .view import View

if TYPE_CHECKING:
    from .game import Game

MAX_NOTES = 50
MAX_NOTE_LENGTH = 1000


class Source(Protocol):
    """Where one request's contents come from, when they are read."""

    def view(self) -> View: ...
    def events(self) -> tuple[Event, ...]: ...
    def rng(self) -> Random: ...
    def notes(self) -> list[str] | None:
        """Where its notes go; None if nobody would read them."""


class Request(msgspec.Struct, frozen=True, eq=False):
    """One question for one seat. It is read-only, and holds only what that seat may know."""

    actor: str
    kind: RequestKind
    options: tuple[Option, ...]
    default: Option
    deadline: float | None  # Seconds.
    _source: Source

    def __repr__(self) -> str:
        return f"<Request {self.kind} for {self.actor}: {len(self.options)} options>"

    @property
    def view(self) -> View:
        """A snapshot, built on first read. Reading it first after the answer is an error."""
        return self._source.view()

    @property
    def events(self) -> tuple[Event, ...]:
        """What this seat has seen since its last request."""
        return self._source.events()

    @property
    def rng(self) -> Random:
        """The seat's own random numbers, apart from the fight's dice."""
        return self._source.rng()

    @property
    def wants_notes(self) -> bool:
        """False when no log is kept, so that reasons needn't be put into words."""
        return self._source.notes() is not None

    def note(self, reason: object) -> None:
        """Give a reason for the answer, which the log keeps."""
        notes = self._source.notes()
        if notes is not None and len(notes) < MAX_NOTES:
            notes.append(storable(str(reason)[:MAX_NOTE_LENGTH]))

    def fork(self, rng: Random | None = None) -> Game:
        """A copy of the fight at this `turn` request to play ahead in, built from the view alone.

        Its dice, its cards and its guesses at secrets come from `rng`: by default, the seat's own.
        """
        from .fork import fork  # A fork makes requests of its own.

        if self.kind != "turn":
            raise ValueError(f"only a turn request can be forked, and this one is {self.kind!r}")
        return fork(self.view, rng or self.rng)


def storable(text: str) -> str:
    """Text from an agent, less any stray surrogates, which UTF-8 can't hold."""
    return text.encode(errors="replace").decode()
