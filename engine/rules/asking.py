"""How a rule asks a combatant to choose: `choice = yield from ask(...)`."""

from collections.abc import Generator, Sequence
from itertools import compress
from typing import TypeVar

import msgspec

from ..options import Option, RequestKind
from .fighter import Fighter


class Situation(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    """What a question is about. Each kind of request fills in what applies to it."""

    opponent: str = ""
    role: str = ""  # In `invoke`: attack, defence or initiative.
    act: str = ""  # In `invoke`: a weapon, a trick, or "intimidate".
    dice: int | None = None  # In `invoke`: what a reroll would replace.
    margin: int | None = None
    stress: int | None = None
    track: str = ""
    weapon: str = ""  # In an opening: what he would fire,
    shots: int = 0  # how many bullets,
    edge: int = 0  # and the bonus on them.
    excess: int | None = None  # In `duel`: what he may still spend.
    beat: int | None = None


NOTHING_SPECIAL = Situation()


class Question(msgspec.Struct, frozen=True):
    fighter: Fighter
    kind: RequestKind
    options: tuple[Option, ...]
    default: Option
    situation: Situation = NOTHING_SPECIAL


Outcome = TypeVar("Outcome")
Asking = Generator[Sequence[Question], Sequence[Option], Outcome]


def _is_open(question: Question) -> bool:
    """A question with one legal answer is not asked, nor is a seat forfeited in mid-roll."""
    return len(question.options) > 1 and question.fighter.status != "surrendered"


def ask(question: Question) -> Asking[Option]:
    if not _is_open(question):
        return question.default
    (choice,) = yield (question,)
    return choice


def ask_together(questions: Sequence[Question]) -> Asking[list[Option]]:
    """Ask several at the same time, so that none hears another's answer."""
    asked = [_is_open(question) for question in questions]
    real = list(compress(questions, asked))
    answers = iter((yield real) if real else ())
    return [
        next(answers) if was_asked else question.default
        for question, was_asked in zip(questions, asked, strict=True)
    ]
