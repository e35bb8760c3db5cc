"""The JSON Lines protocol: each message, and how a request is put into one."""

from functools import lru_cache
from typing import Any

import msgspec

from sixgun.engine import Option, Request, View
from sixgun.engine.errors import Cause
from sixgun.engine.events import Event
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.player import Place
from sixgun.engine.rules.actions import WITH_ODDS, rolls_to_hit

PROTOCOL = 1
_SEED_BITS = 31  # Any language can hold it.

RandomState = tuple[int, tuple[int, ...], float | None]


class Message(msgspec.Struct, tag_field="type", tag=str.lower, omit_defaults=True, gc=False):
    pass


class Hello(Message):
    protocol: int


class Ready(Message):
    pass


class Failed(Message):
    """In place of `Ready`, from a host whose bot can't be loaded."""

    detail: str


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
    options: list[Any]
    events: tuple[Event, ...]
    view: View
    rng: RandomState | None = None  # For our own host, with a seat's first request.


class Asked(Message, tag="request"):
    """An `Ask` as it arrives. The bulky parts are decoded only if the bot reads them."""

    id: int
    kind: RequestKind
    actor: str
    deadline: float | None
    default: int
    options: tuple[Option, ...]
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


def ask(number: int, request: Request, with_chances: bool) -> Ask:
    view, options = request.view, request.options
    return Ask(
        number,
        request.kind,
        request.actor,
        request.deadline,
        options.index(request.default),
        _with_chances(view, options) if with_chances else list(options),
        request.events,
        view,
    )


def _with_chances(view: View, options: tuple[Option, ...]) -> list[Any]:
    quoted: list[Any] = []
    for option in options:
        if rolls_to_hit(option) and not option.prop:
            quoted.append(_quote(option, view.chance(option)))
        elif option.kind in WITH_ODDS and (chance := view.chance(option)):  # A charge, say.
            quoted.append(_quote(option, chance))
        else:
            quoted.append(option)
    return quoted


@lru_cache(maxsize=8192)
def _quote(option: Option, chance: float) -> msgspec.Raw:
    return msgspec.Raw(_encode(msgspec.to_builtins(option) | {"chance": chance}))
