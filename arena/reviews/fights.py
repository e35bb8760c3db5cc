"""The review of one fight."""

from collections.abc import Collection

import msgspec

from sixgun.agents.judge.network import score_from
from sixgun.agents.plans import NO_HABITS, Habits, Plan
from sixgun.engine import Option
from sixgun.engine.log.reader import Log
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import EXTRAS

from .decisions import WholeDecision, answered_in, whole_decisions
from .pricing import Price, Prices, price_by_network, prices_by_playouts

MOST_PLAYED_OUT = 24  # Combatants. Among more, one turn is lost in the noise of the rest.


class Chances(msgspec.Struct, frozen=True):
    """Each side's chance of winning, just before the log's line with this `seq`."""

    seq: int
    round: int
    win: dict[str, float]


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
    plan: Plan
    best_plan: Plan
    cost: float
    error: float  # One standard error, in points.
    after_fault: bool  # His agent failed, and the choice was made for him.

    def in_words(self) -> str:
        plan, best = (", then ".join(map(describe, it)) for it in (self.plan, self.best_plan))
        rest = ", and go on from there" if self.best_plan[-1].kind in EXTRAS else ""
        return f"{plan}{', after a fault' if self.after_fault else ''}. Better: {best}{rest}."


class Swing(msgspec.Struct, frozen=True):
    """How a side got from its chances at the start to its result, in points. A draw is 50."""

    start: float
    own_mistakes: float
    others_mistakes: float
    luck: float


class FightReview(msgspec.Struct, frozen=True):
    """One fight's `chances` as it went, its `mistakes`, worst first, and each side's `swing`."""

    log: str
    scenario: str
    seed: int
    winner: str | None
    finished: bool
    played_out: bool  # If not, its prices are the judge's own, which catch only gross blunders.
    chances: list[Chances]
    mistakes: list[Mistake]
    swing: dict[str, Swing]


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


def review_fight(
    log: Log, seats: Collection[str], effort: int, habits: Habits = NO_HABITS
) -> tuple[FightReview, Prices]:
    """With the prices of these seats' decisions. `effort` is the number to simulate."""
    answered = answered_in(log)
    prices = {decision: price_by_network(decision) for decision in whole_decisions(answered)}
    own = {each: price for each, price in prices.items() if each.request.actor in seats}
    plays_out = effort > 0 and len(log.header.combatants) <= MOST_PLAYED_OUT
    if plays_out:
        own |= prices_by_playouts(own, effort, habits)

    sides = list(dict.fromkeys(each.side for each in log.header.combatants))
    winner = log.ending.winner if log.ending else None
    chances = []
    for each in answered:
        win = {side: round(each.opinion.chances[side], 4) for side in sides}
        chances.append(Chances(each.seq, each.request.view.round, win))
    if log.is_finished:
        last = log.lines[-1]
        chances.append(Chances(last.seq, last.round, {it: float(it == winner) for it in sides}))
    clear = {each: price for each, price in (prices | own).items() if price.is_a_mistake}
    mistakes = [as_mistake(each, price) for each, price in clear.items() if each in own]
    fight = FightReview(
        log=str(log.path),
        scenario=log.header.scenario["name"],
        seed=log.header.seed,
        winner=winner,
        finished=log.is_finished,
        played_out=plays_out,
        chances=chances,
        mistakes=sorted(mistakes, key=lambda each: -each.cost),
        swing={side: _swing(side, chances, clear) for side in sides if chances},
    )
    return fight, own


def _swing(side: str, chances: list[Chances], prices: Prices) -> Swing:
    """Luck is what the mistakes don't account for."""
    start, end = score_from(chances[0].win, side), score_from(chances[-1].win, side)
    own = sum(price.cost for each, price in prices.items() if each.request.view.me.side == side)
    others = (sum(price.cost for price in prices.values()) - own) / (len(chances[0].win) - 1)
    luck = end - start + own - others
    return Swing(points(start), points(-own), points(others), points(luck))
