"""The fights that `check --scenario` plays."""

from collections.abc import Iterator, Sequence

import attrs

from sixgun.agents.lineup import line_up
from sixgun.agents.testing.directed_fight import DirectedFight
from sixgun.arena.matchups import side_named
from sixgun.engine import Scenario
from sixgun.engine.agent import Agent
from sixgun.engine.encounter import Answer
from sixgun.engine.events import Fault
from sixgun.engine.log.rerun import Step
from sixgun.engine.terms import Terms
from sixgun.engine.words import fold

FIGHTS = 10  # For each side of each scenario.


@attrs.frozen
class Part:
    """One side of a scenario."""

    scenario: Scenario
    side: str

    def __str__(self) -> str:
        return f"{self.scenario.name}, as {self.side}"


@attrs.define
class CheckResult:
    """How an agent did in a part. Its first fault ends that."""

    fights: int = 0
    answers: int = 0
    kinds: set[str] = attrs.Factory(set)
    fault: Fault | None = None
    where: str = ""  # The fault's seed and request.


def parts_in(scenarios: Sequence[Scenario], side: str | None) -> Iterator[Part]:
    for scenario in scenarios:
        for each in scenario.sides if side is None else [side_named(scenario, side)]:
            yield Part(scenario, each)


def try_in(part: Part, agent: Agent, deadline: float | None) -> CheckResult:
    """Play it against the scenario's own agents."""
    result = CheckResult()
    seats = {sheet.name for sheet in part.scenario.combatants if sheet.side == part.side}

    def listen(step: Step) -> Sequence[Answer] | None:
        for request, answer in zip(step.requests, step.answers, strict=True):
            if request.actor not in seats:
                continue
            if answer.fault:
                result.fault = answer.fault
                result.where = f"--seed {result.fights}, round {step.round}, {request.kind}"
                return None
            result.answers += 1
            result.kinds.add(request.kind)
        return step.answers

    # Nobody is there to answer for a seat that the scenario gives to a person.
    people = {sheet.name for sheet in part.scenario.combatants if fold(sheet.agent) == "human"}
    casting = dict.fromkeys(people, "gunslinger") | dict.fromkeys(seats, agent)
    with line_up(part.scenario, casting) as lineup:
        while result.fights < FIGHTS and not result.fault:
            terms = Terms(deadline=deadline)
            DirectedFight(part.scenario, result.fights, lineup, terms).run(listen)
            result.fights += 1
    return result
