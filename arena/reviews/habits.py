"""Habits: decisions added up by the rule that made them, or by their kind."""

from math import sqrt

import attrs
import msgspec

from sixgun.agents.tactics.player import rule_that_fired
from sixgun.engine.log.reader import Log
from sixgun.engine.words import spaced

from .fights import Mistake, as_mistake, points
from .pricing import CONFIDENCE, Price, Prices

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
    error_a_fight: float  # One standard error.
    log: str
    example: Mistake


@attrs.define
class _Sum:
    cost: float = 0.0
    variance: float = 0.0

    def add(self, price: Price) -> None:
        self.cost += price.cost
        self.variance += price.error**2


@attrs.define
class _Total:
    rule: str | None
    log: str
    worst: Mistake
    times: int = 0
    of_all: _Sum = attrs.Factory(_Sum)  # Prices too small to tell count, as their noise cancels.
    of_mistakes: _Sum = attrs.Factory(_Sum)

    @property
    def sure(self) -> _Sum:
        """Many vague prices must not drown out a few clear ones."""
        is_clear = self.of_all.cost > CONFIDENCE * sqrt(self.of_all.variance)
        is_more = self.of_all.cost > self.of_mistakes.cost
        return self.of_all if is_clear and is_more else self.of_mistakes


class HabitCounter:
    def __init__(self) -> None:
        self._totals: dict[tuple[str, str], _Total] = {}
        self._fights = 0

    def add(self, log: Log, prices: Prices) -> None:
        self._fights += 1
        for each, price in prices.items():
            agent, instance = log.header.agents[each.request.actor], as_mistake(each, price)
            notes = [note for part in each.parts for note in part.answer.decided.notes]
            rule = rule_that_fired(notes) if agent in log.header.tactics else None
            key = (agent, f"rule {rule!r}" if rule else _kind_of(instance))
            total = self._totals.setdefault(key, _Total(rule, str(log.path), instance))
            total.times += 1
            total.of_all.add(price)
            if price.is_a_mistake:
                total.of_mistakes.add(price)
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
                points(it.sure.cost),
                points(it.sure.cost / self._fights),
                points(sqrt(it.sure.variance) / self._fights),
                it.log,
                it.worst,
            )
            for (agent, name), it in self._totals.items()
            if it.sure.cost > LEAST_HABIT * self._fights
        ]
        return sorted(habits, key=lambda habit: -habit.cost)


def _kind_of(instance: Mistake) -> str:
    if instance.after_fault:
        return "the default, after a fault"
    kind, choice = instance.kind, instance.plan[-1].kind
    return spaced(choice) if kind in ("turn", choice) else f"{spaced(kind)}: {spaced(choice)}"
