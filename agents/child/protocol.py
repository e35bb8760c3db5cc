"""The messages of the JSON Lines protocol."""

from typing import Any, Literal

import msgspec

from sixgun.engine import View
from sixgun.engine.errors import Cause
from sixgun.engine.events import Event
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.player import Place

PROTOCOL = 1
_SEED_BITS = 31  # Any language can hold it.

RandomState = tuple[int, tuple[int, ...], float | None]


class Message(msgspec.Struct, tag_field="type", tag=str.lower, omit_defaults=True, gc=False):
    pass


class Hello(Message):
    protocol: int


class Ready(Message):
    """It may ask for less than everything in each request."""

    view: Literal["whole", "changes", "none"] = "whole"
    events: bool = True
    chances: bool = True


class Failed(Message):
    """In place of `Ready`, from a host whose bot can't be loaded."""

    detail: str


class Changed(Message):
    """At any time, from our own host: a bot that runs in place was about to run an edited file."""

    file: str


class Start(Message):
    side: str
    seed: int
    logged: bool  # Whether anybody will read a `why`.


class Ask(Message, tag="request"):
    id: int
    kind: RequestKind
    actor: str
    deadline: float | None
    default: int
    options: list[msgspec.Raw]
    events: tuple[Event, ...] | None = None
    view: View | dict[str, object] | None = None
    rng: RandomState | None = None  # For our own host, with a seat's first request.


class Asked(Message, tag="request"):
    """An `Ask` as it arrives. The bulky parts are decoded only if the bot reads them."""

    id: int
    kind: RequestKind
    actor: str
    deadline: float | None
    default: int
    options: list[msgspec.Raw]
    events: msgspec.Raw
    view: msgspec.Raw
    rng: RandomState | None = None


class End(Message):
    winner: str | None


class Failure(msgspec.Struct, omit_defaults=True):
    cause: Cause
    detail: str = ""
    had_got_to: str = ""  # From our own host: the frames at which the bot was interrupted.


class AnswerMessage(msgspec.Struct, omit_defaults=True):
    """Loosely typed, so that a bad `choice` is still known by its `id`."""

    id: int
    choice: Any = None
    why: Any = None
    fault: Failure | None = None  # In place of a choice, from a program that carries on.


_encode = msgspec.json.Encoder().encode


def as_line(message: Message | AnswerMessage) -> bytes:
    return _encode(message) + b"\n"


def start_seed(first_asked: Place) -> int:
    """The seed for a bot's own random numbers in a fight."""
    return first_asked.stream().getrandbits(_SEED_BITS)
