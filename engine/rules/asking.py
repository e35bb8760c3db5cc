"""How a rule asks a combatant to choose: `choice = yield from ask(...)`."""

from collections.abc import Generator, Sequence
from typing import TypeVar

import msgspec

from ..option_kinds import RequestKind
from ..options import Option
from ..situation import NOTHING_SPECIAL, Situation
from .fighter import Fighter


class Question(msgspec.Struct, frozen=True, eq=False, gc=False):
    fighter: Fighter
    kind: RequestKind
    options: tuple[Option, ...]
    default: Option
    situation: Situation = NOTHING_SPECIAL


Outcome = TypeVar("Outcome")
Asking = Generator[Sequence[Question], Sequence[Option], Outcome]


def _is_open(question: Question) -> bool:
    """A question with one legal answer is not asked, nor is one who has left the fight."""
    return len(question.options) > 1 and question.fighter.has_say


def ask(question: Question) -> Asking[Option]:
    if not _is_open(question):
        return question.default
    (choice,) = yield (question,)
    return choice


def ask_together(questions: Sequence[Question]) -> Asking[list[Option]]:
    """Ask several at the same time, so that none hears another's answer."""
    real = [question for question in questions if _is_open(question)]
    answers: dict[Question, Option] = {}
    if real:
        for index, answer in enumerate((yield real)):
            answers[real[index]] = answer
    return [answers.get(question, question.default) for question in questions]
