"""The review of one fight."""

from collections.abc import Collection
from functools import partial

import msgspec

from sixgun.agents.playouts.lineups import names_in
from sixgun.agents.playouts.runner import WholeTurn
from sixgun.engine import Option
from sixgun.engine.log.reader import Log
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import EXTRAS

from ..running.task_queue import TaskQueue
from ..running.worker_count import usable_workers
from .chances import Chances, chances_through
from .decisions import LoggedFight, WholeDecision
from .pricing import Price, Prices, mistakes_among

MOST_PLAYED_OUT = 24  # Combatants. Among more, one turn is lost in the noise of the rest.
_WORTH_A_WORKER = 40_000  # Effort. One works out the chances while the mistakes are looked for.


class Mistake(msgspec.Struct, frozen=True):
    """A `choice`, and the points of winning chance that it `cost` against the `best` one found.

    The price is that of the whole `plan`, extras and all, against the whole `best_plan`.
    """

    seq: int
    round: int
    actor: str
    kind: str
    choice: Option
    best: Option
    plan: WholeTurn
    best_plan: WholeTurn
    cost: float
    error: float  # One standard error, in points.
    after_fault: bool  # His agent failed, and the choice was made for him.

    @property
    def is_clear(self) -> bool:
        """All of a fight's mistakes are, but a habit's example need not be."""
        return self.cost > 0 and self.cost >= self.error

    def cost_in_words(self) -> str:
        return f"{self.cost:.0f} ± {2 * self.error:.0f} points"

    def in_words(self) -> str:
        lead = "Better" if self.is_clear else "The tactician's choice"
        plan, best = (", then ".join(map(describe, it)) for it in (self.plan, self.best_plan))
        fault = ", after a fault" if self.after_fault else ""
        if self.plan == self.best_plan:
            return f"{plan}{fault}."
        rest = ", and go on from there" if self.best_plan[-1].kind in EXTRAS else ""
        return f"{plan}{fault}. {lead}: {best}{rest}."


class FightReview(msgspec.Struct, frozen=True):
    """One fight's `chances` as it went, and its `mistakes`, worst first.

    Each combatant is taken to play as the agent that `assumes` names for him.
    """

    log: str
    scenario: str
    seed: int
    winner: str | None
    finished: bool
    played_out: bool  # If not, it is too big for mistakes to be looked for.
    assumes: dict[str, str]
    chances: list[Chances]
    mistakes: list[Mistake]


def points(chance: float) -> float:
    return round(100 * chance, 1) + 0.0  # Never -0.0.


def as_mistake(decision: WholeDecision, price: Price) -> Mistake:
    """Its `choice` is the action, unless only the extras were wrong."""
    plan, best, request = decision.plan, price.best, decision.request
    pairs = [(plan[-1], best[-1]), *zip(plan, best, strict=False)]
    choice, better = next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])
    return Mistake(
        seq=decision.parts[plan.index(choice)].seq,
        round=request.view.round,
        actor=request.actor,
        kind=request.kind,
        choice=choice,
        best=better,
        plan=plan,
        best_plan=best,
        cost=points(price.cost),
        error=points(price.error),
        after_fault=any(part.answer.fault for part in decision.parts),
    )


def review_fight(fight: LoggedFight, seats: Collection[str], effort: float) -> FightReview:
    """`effort`, in the units of a playout's work, goes to the chances and again to the mistakes."""
    log, chances = fight.log, list[Chances]()
    with TaskQueue(usable_workers() if seats and effort >= _WORTH_A_WORKER else 1) as tasks:
        tasks.add(partial(_chances_in, log, effort), chances.extend)
        prices = mistakes_of(fight, seats, effort)
        tasks.finish()
    mistakes = [as_mistake(decision, price) for decision, price in prices.items()]
    return FightReview(
        log=str(log.path),
        scenario=log.header.scenario["name"],
        seed=log.header.seed,
        winner=log.ending.winner if log.ending else None,
        finished=log.is_finished,
        played_out=can_be_played_out(fight),
        assumes=names_in(fight.lineup),
        chances=chances,
        mistakes=sorted(mistakes, key=lambda each: -each.cost),
    )


def _chances_in(log: Log, effort: float) -> list[Chances]:
    return chances_through(LoggedFight(log), effort)


def can_be_played_out(fight: LoggedFight) -> bool:
    return len(fight.sides) <= MOST_PLAYED_OUT


def mistakes_of(fight: LoggedFight, seats: Collection[str], effort: float) -> Prices:
    if not (seats and can_be_played_out(fight)):
        return {}
    return mistakes_among(fight.decisions_of(seats), fight, effort)
