"""How a rule asks a combatant to choose: `choice = yield from ask(...)`."""

from collections.abc import Generator, Sequence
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


def ask(question: Question) -> Asking[Option]:
    """A question with one legal answer is not asked."""
    if len(question.options) == 1:
        return question.default
    (choice,) = yield (question,)
    return choice


def ask_together(questions: Sequence[Question]) -> Asking[list[Option]]:
    """Ask several at the same time, so that none hears another's answer."""
    real = [question for question in questions if len(question.options) > 1]
    answers = iter((yield real) if real else ())
    return [next(answers) if len(each.options) > 1 else each.default for each in questions]
