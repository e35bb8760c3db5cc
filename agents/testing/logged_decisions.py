"""A log's decisions with all that lay behind them, and what other agents would have chosen."""

from collections.abc import Iterator, Sequence
from itertools import islice

import attrs

from sixgun.engine import Option, View
from sixgun.engine.encounter import Answer
from sixgun.engine.events import Fault
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import (
    LogLike,
    Step,
    answers_in,
    scenario_of,
    seats_meant,
    steps_in,
    verified,
)
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.terms import DEFAULT_TERMS, Terms

from ..lineup import Casting, assign
from .directed_fight import DirectedFight, only


@attrs.frozen
class Decision:
    """One request and its answer. After a `fault`, the choice is the default."""

    round: int
    actor: str
    kind: RequestKind
    view: View = attrs.field(repr=False)
    options: tuple[Option, ...] = attrs.field(repr=False)
    default: Option = attrs.field(repr=False)
    choice: Option
    notes: tuple[str, ...]
    fault: Fault | None

    @classmethod
    def at(cls, step: Step, index: int) -> "Decision":
        """One of the decisions of a step that has yet to be played."""
        request, answer = step.requests[index], step.answers[index]
        asked = (request.actor, request.kind, request.view, request.options, request.default)
        return cls(step.round, *asked, answer.decided.choice, answer.decided.notes, answer.fault)


@attrs.frozen
class SecondOpinion:
    """One request, with the answer in the log and another agent's."""

    logged: Decision
    fresh: Decision

    @property
    def differs(self) -> bool:
        """A new fault is a difference even if the default happens to be what was chosen."""
        newly_at_fault = self.fresh.fault is not None and self.logged.fault is None
        return newly_at_fault or self.fresh.choice != self.logged.choice


def decisions_in(
    log: LogLike, who: str | None = None, round: int | None = None
) -> Iterator[Decision]:
    """A log's decisions in order: all of them, or those of a side or combatant, or of a round.

    Raises `InputError` for an unknown `who`, or a log that can't be read or doesn't verify.
    """
    log = verified(log)
    return _decisions(log, seats_meant(log, who), round)


def _decisions(log: Log, seats: set[str], round: int | None) -> Iterator[Decision]:
    for step in steps_in(log):
        if round is not None and step.round > round:
            return
        for index, request in enumerate(step.requests):
            if request.actor in seats and round in (None, step.round):
                yield Decision.at(step, index)


def second_opinions(
    log: LogLike, agents: Casting, terms: Terms = DEFAULT_TERMS
) -> list[SecondOpinion]:
    """Put each of these seats' logged questions to other agents, while the fight keeps its course.

    They are asked in order, with the seats' own random numbers, so the agent that played agrees.
    `agents` is by side or combatant. Raises `InputError` for a bad log, seat or agent.
    """
    log = verified(log)
    scenario, remaining = scenario_of(log), iter(answers_in(log.events))
    seats = assign(scenario, agents)
    opinions = []

    def keep_to_the_log(fresh: Step) -> Sequence[Answer] | None:
        logged = attrs.evolve(fresh, answers=list(islice(remaining, len(fresh.requests))))
        if len(logged.answers) < len(fresh.answers):
            return None
        for index, request in enumerate(fresh.requests):
            if request.actor in seats:
                opinions.append(
                    SecondOpinion(Decision.at(logged, index), Decision.at(fresh, index))
                )
        return logged.answers

    with only(scenario, agents) as lineup:
        DirectedFight(scenario, log.header.seed, lineup, terms).run(keep_to_the_log)
    return opinions
