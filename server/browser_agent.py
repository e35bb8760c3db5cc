"""The agent that sits in every seat which is played from a browser."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf

import attrs
import trio

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.presentation.answers_ahead import AnswersAhead
from sixgun.agents.presentation.small_questions import ANSWERED_FOR_HIM, why_small
from sixgun.engine import InputError, Option, Request
from sixgun.engine.agent import Agent
from sixgun.engine.errors import AgentError
from sixgun.engine.options import position_of
from sixgun.engine.player import Place, Player


@attrs.define(eq=False)
class OpenQuestion:
    """A request that waits for a person. Its `clock` is cancelled when he answers, or is late."""

    request: Request
    clock: trio.CancelScope = attrs.Factory(trio.CancelScope)
    answer: Option | None = None

    @property
    def seconds_left(self) -> float | None:
        left = self.clock.deadline - trio.current_time()
        return max(left, 0) if left < inf else None


class BrowserAgent(Agent):
    is_person = True

    def __init__(self, on_question: Callable[[], None]) -> None:
        super().__init__(HUMAN)
        self.questions: dict[str, OpenQuestion] = {}  # By seat.
        self.wanting_all: set[str] = set()  # Seats that are asked even the small questions.
        self._on_question = on_question
        self._countdown = inf
        self._ahead: defaultdict[str, AnswersAhead] = defaultdict(AnswersAhead)

    def sit(self, place: Place) -> Player:
        return Player(self._decide, waits=True, trusted=True, decide_async=self._decide)

    def restart(self) -> None:
        self._ahead.update({seat: ahead.undone() for seat, ahead in self._ahead.items()})

    def start_countdowns(self, seconds: float) -> None:
        """Time each question from now on, the open ones too."""
        self._countdown = seconds
        for question in self.questions.values():
            question.clock.deadline = min(question.clock.deadline, trio.current_time() + seconds)

    def answer(self, question: OpenQuestion, answers: Sequence[Option]) -> None:
        """The answers after the first are given in turn, unless something happens in between."""
        request = question.request
        if not answers or (index := position_of(answers[0], request.options)) is None:
            raise InputError("That is not one of your choices.")
        self._ahead[request.actor].begin(request, answers)
        question.answer = request.options[index]
        del self.questions[request.actor]
        question.clock.cancel()

    async def _decide(self, request: Request) -> Option:
        if said := self._ahead[request.actor].give(request):
            return said
        if request.actor not in self.wanting_all and why_small(request):
            request.note(ANSWERED_FOR_HIM)
            return request.default
        return await self._ask(request)

    async def _ask(self, request: Request) -> Option:
        question = self.questions[request.actor] = OpenQuestion(request)
        question.clock.deadline = trio.current_time() + self._countdown
        self._on_question()
        try:
            with question.clock:
                await trio.sleep_forever()
        finally:
            self.questions.pop(request.actor, None)
        if question.answer is None:
            raise AgentError("timeout", f"no answer within {self._countdown:g} s")
        return question.answer
