"""What a page may send on its socket. Each names what it answers, so a repeat does nothing."""

from typing import Annotated

import msgspec

from sixgun.agents.presentation.standing_orders import Verb
from sixgun.engine import Option
from sixgun.engine.decoding import decode_record

_MOST_PARTS = 250  # Of one turn. The rules allow fewer.
Parts = Annotated[tuple[Option, ...], msgspec.Meta(max_length=_MOST_PARTS)]


class _Command(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Answer(_Command, frozen=True, tag="answer"):
    """The first of the `answers` is to this question, and the rest are to those that follow it."""

    question: str
    answers: Parts


class Plan(_Command, frozen=True, tag="plan"):
    """Asks for the menu that would follow these extras, and then for its forecast."""

    question: str
    extras: Parts


class AskForHint(_Command, frozen=True, tag="hint"):
    question: str


class AskForReview(_Command, frozen=True, tag="review"):
    pass


class AskAll(_Command, frozen=True, tag="ask_all"):
    """Whether he wants even the small questions."""

    is_wanted: bool


class Undo(_Command, frozen=True, tag="undo"):
    undos: int  # How many the page knows of.
    to_the_mistake: bool = False


class GiveOrder(_Command, frozen=True, tag="order"):
    who: str
    verb: Verb
    subject: str = ""


class Reseat(_Command, frozen=True, tag="reseat"):
    """Has a person play these seats, or else leaves them to their own agents."""

    seats: tuple[str, ...]
    by_hand: bool


class TakeWay(_Command, frozen=True, tag="way"):
    step: str
    way: int


class Ping(_Command, frozen=True, tag="ping"):
    """Either end takes a long silence to mean that the connection is dead."""


class RideOn(_Command, frozen=True, tag="ride_on"):
    """Leaves a ride's fight, once it is over."""


Command = (
    Answer
    | Plan
    | AskForHint
    | AskForReview
    | AskAll
    | Undo
    | GiveOrder
    | Reseat
    | TakeWay
    | RideOn
    | Ping
)
decode_command = msgspec.json.Decoder(Command, dec_hook=decode_record).decode
