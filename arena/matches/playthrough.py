"""A playthrough runs a match from its first event. An undo or an order begins a new one."""

from collections.abc import Callable, Iterator, Sequence

import attrs

from sixgun.engine import Option, Request, Result, Scenario
from sixgun.engine.agent import Lineup
from sixgun.engine.encounter import Answer, Encounter
from sixgun.engine.events import Decided, Event
from sixgun.engine.game import notes_on
from sixgun.engine.log.branch_points import BranchPoints
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import (
    Diverged,
    answers_in,
    check_fits,
    fast_forward,
    reminders,
    verify,
)
from sixgun.engine.sealed_answers import SealedAnswers
from sixgun.engine.seat import Seat
from sixgun.engine.terms import Terms

from .seating import CALLER


@attrs.frozen
class Past:
    """The answers that have been played, and people's answers that still wait for others."""

    answers: Sequence[Answer] = ()
    sealed: Sequence[Decided] = ()

    @classmethod
    def of(cls, log: Log, from_round: int | None = None) -> "Past":
        """All that a log holds, or what came before a round. Raises `InputError` if it is false."""
        verify(log)
        answers = answers_in(log.events)
        if from_round is None:
            return cls(answers, log.sealed)
        point = BranchPoints(log).at_round(from_round)
        return cls(answers[: sum(len(step.choices) for step in point.course[: point.steps])])


class Playthrough(SealedAnswers):
    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        lineup: Lineup,
        terms: Terms,
        past: Past,
        on_change: Callable[[], None],
    ) -> None:
        """`on_change` is called after each new answer that has something to be recorded."""
        self.events: list[Event] = []
        self.sealed: list[Decided] = []  # People's alone, since an agent can be asked again.
        self.result: Result | None = None
        self.is_sound = True  # False once it is left, or if a step has broken off.
        super().__init__(Encounter(scenario, seed, dict(lineup), terms, [self.events.append]))
        self._is_reminded = not past.answers
        self._on_change: Callable[[], None] = lambda: None
        fast_forward(self.encounter, past.answers)
        self._end_if_over()
        for decided in past.sealed:
            self._seal_again(decided)
        self._on_change = on_change

    def for_caller(self) -> list[Request]:
        return [each for each in self.unanswered() if self.encounter.lineup[each.actor] is CALLER]

    def for_agents(self) -> list[Request]:
        """Agents are asked last, so a match that is put down holds no answer of theirs."""
        return [] if self.for_caller() else self.unanswered()

    def add(self, request: Request, choice: Option) -> None:
        self.is_sound = False
        is_the_last = len(self.unanswered()) == 1
        is_a_fault = request.actor in self.encounter.seats[request.actor].pending_faults
        is_kept = self.encounter.lineup[request.actor].is_person and not is_a_fault
        super().add(request, choice)
        if is_the_last:
            self.sealed = []
            self._end_if_over()
        elif is_kept:
            self.sealed.append(Decided(request.actor, request.kind, choice, notes_on(request)))
        if is_the_last or is_kept:
            self._on_change()
        self.is_sound = True

    def play_on(self) -> None:
        """Ask agents who don't wait, with no event loop."""
        for seat, request in self._reminders():
            seat.ask(request)
        while requests := self.for_agents():
            for request in requests:
                self.add(request, self.encounter.seats[request.actor].ask(request))

    async def play_on_async(self) -> None:
        from sixgun.engine.arbiter import ask_agents, ask_seat  # trio is slow to import.

        for seat, request in self._reminders():
            await ask_seat(seat, request)
        await ask_agents(self)

    def leave(self) -> None:
        """Let the players go, if the end of the fight has not."""
        self.is_sound = False
        if self.result is None:
            self.encounter.dismiss_players()

    def _reminders(self) -> Iterator[tuple[Seat, Request]]:
        """They are put off until an agent is needed, so a match opens quickly to be looked at."""
        if self._is_reminded or not self.for_agents():
            return
        self.is_sound = False  # An agent who is reminded of half of it would play another fight.
        yield from reminders(self.encounter, answers_in(self.events))
        self.is_sound = self._is_reminded = True

    def _end_if_over(self) -> None:
        if not self.encounter.game.pending:
            self.result = self.encounter.result()
            self.events.append(self.result)
            self.encounter.dismiss_players()

    def _seal_again(self, decided: Decided) -> None:
        request = next((each for each in self.unanswered() if each.actor == decided.actor), None)
        if request is None:
            raise Diverged(f"the log has a sealed answer of {decided.actor}'s, who is not asked")
        check_fits(request, Answer(decided))
        if self.encounter.lineup[decided.actor].is_person:
            for note in decided.notes:
                request.note(note)
            self.add(request, request.options[request.options.index(decided.choice)])
