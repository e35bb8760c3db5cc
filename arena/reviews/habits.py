"""Habits: decisions added up by the rule that made them, or by their kind."""

from math import sqrt

import attrs
import msgspec

from sixgun.agents.tactics.player import rule_that_fired
from sixgun.engine.log.reader import Log
from sixgun.engine.words import spaced

from .fights import Mistake, PricedDecision, points
from .pricing import CONFIDENCE

LEAST_HABIT = 0.005  # Of winning chance, in each fight.


class Habit(msgspec.Struct, frozen=True):
    """What an agent's tactics `rule`, or else one kind of choice, cost it over all the fights.

    `log` and `example` give its costliest instance.
    """

    agent: str
    name: str
    rule: str | None
    times: int
    cost: float  # In points, all told.
    cost_a_fight: float
    log: str
    example: Mistake


@attrs.define
class _Total:
    rule: str | None
    log: str
    worst: Mistake
    times: int = 0
    cost: float = 0.0
    variance: float = 0.0


class HabitCounter:
    """It adds every price, too small to tell or not, since their noise cancels out."""

    def __init__(self) -> None:
        self._totals: dict[tuple[str, str], _Total] = {}
        self._fights = 0

    def add(self, log: Log, decisions: list[PricedDecision]) -> None:
        self._fights += 1
        for each in decisions:
            agent, instance = log.header.agents[each.request.actor], each.as_mistake()
            notes = each.answer.decided.notes
            rule = rule_that_fired(notes) if agent in log.header.tactics else None
            key = (agent, f"rule {rule!r}" if rule else _kind_of(each))
            total = self._totals.setdefault(key, _Total(rule, str(log.path), instance))
            total.times += 1
            total.cost += each.price.cost
            total.variance += each.price.error**2
            if instance.cost > total.worst.cost:
                total.log, total.worst = str(log.path), instance

    def habits(self) -> list[Habit]:
        """Those that cost more than their noise, the costliest first."""
        habits = [
            Habit(
                agent,
                name,
                it.rule,
                it.times,
                points(it.cost),
                points(it.cost / self._fights),
                it.log,
                it.worst,
            )
            for (agent, name), it in self._totals.items()
            if it.cost > max(CONFIDENCE * sqrt(it.variance), LEAST_HABIT * self._fights)
        ]
        return sorted(habits, key=lambda habit: -habit.cost)


def _kind_of(decision: PricedDecision) -> str:
    if decision.answer.fault:
        return "the default, after a fault"
    kind, choice = decision.request.kind, decision.answer.decided.choice.kind
    return spaced(choice) if kind in ("turn", choice) else f"{spaced(kind)}: {spaced(choice)}"
