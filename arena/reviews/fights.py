"""The review of one fight."""

from collections.abc import Collection
from random import Random

import attrs
import msgspec

from sixgun.agents.judge import Opinion
from sixgun.agents.judge.network import opinions
from sixgun.agents.testing.logged_decisions import steps_in
from sixgun.engine import Option, Request
from sixgun.engine.encounter import Answer
from sixgun.engine.events import Decided
from sixgun.engine.log.reader import Log

from .pricing import Dispute, Price, likeliest_best, price_by_network

MOST_PLAYED_OUT = 24  # Combatants. Among more, one turn is lost in the noise of the rest.


# The decisions to simulate for one fight.
QUICK, FOR_EACH_OF_MANY, THOROUGH = 0, 2_000, 14_000


class Chances(msgspec.Struct, frozen=True):
    """Each side's chance of winning, just before the log's line with this `seq`."""

    seq: int
    round: int
    win: dict[str, float]


class Mistake(msgspec.Struct, frozen=True):
    """A `choice`, and the points of winning chance that it `cost` against the `best` one found."""

    seq: int
    round: int
    actor: str
    kind: str
    choice: Option
    best: Option
    cost: float
    error: float  # One standard error, in points.


class Swing(msgspec.Struct, frozen=True):
    """How a side got from its chances at the start to its result, in points. A draw is 50."""

    start: float
    own_choices: float
    others_choices: float
    luck: float


class FightReview(msgspec.Struct, frozen=True):
    """One fight's `chances` as it went, its `mistakes`, worst first, and each side's `swing`."""

    log: str
    scenario: str
    seed: int
    winner: str | None
    finished: bool
    chances: list[Chances]
    mistakes: list[Mistake]
    swing: dict[str, Swing]


@attrs.define
class PricedDecision:
    seq: int
    request: Request
    answer: Answer
    opinion: Opinion
    price: Price

    def as_mistake(self) -> Mistake:
        request, price = self.request, self.price
        where = (self.seq, request.view.round, request.actor, request.kind)
        choice = self.answer.decided.choice
        return Mistake(*where, choice, price.best, points(price.cost), points(price.error))


def points(chance: float) -> float:
    return round(100 * chance, 1)


def price_decisions(log: Log, seats: Collection[str], effort: int) -> list[PricedDecision]:
    """Every decision in a log that verifies. Only those of these `seats` are played out."""
    asked = [
        (request, answer, request.view)
        for step in steps_in(log)
        for request, answer in zip(step.requests, step.answers, strict=True)
    ]
    seqs = [line.seq for line in log.lines if isinstance(line.event, Decided)]
    found = opinions([(view, request.options) for request, _, view in asked])
    decisions = [
        PricedDecision(
            seq, request, answer, opinion, price_by_network(request, answer.decided.choice, opinion)
        )
        for seq, (request, answer, _), opinion in zip(seqs, asked, found, strict=False)
    ]
    if effort and len(log.header.combatants) <= MOST_PLAYED_OUT:
        _play_out([each for each in decisions if each.request.actor in seats], effort)
    return decisions


def _play_out(decisions: list[PricedDecision], effort: int) -> None:
    """The most suspect turns first, and then those in most doubt, while the effort lasts."""
    disputes: dict[Dispute, PricedDecision] = {}

    def is_spent() -> bool:
        return sum(dispute.playouts.decisions for dispute in disputes) >= effort

    turns = [each for each in decisions if each.request.kind == "turn"]
    for each in sorted(turns, key=lambda each: -each.price.cost):
        if is_spent():
            break
        choice, rng = each.answer.decided.choice, Random(each.seq)
        best = likeliest_best(each.request, choice, each.opinion, rng)
        each.price = Price(choice)
        if best != choice:
            disputes[Dispute(each.request, choice, best, rng)] = each
    while not is_spent() and any(dispute.worth_of_more for dispute in disputes):
        max(disputes, key=lambda dispute: dispute.worth_of_more).play_more()
    for dispute, each in disputes.items():
        each.price = dispute.price


def review_of(log: Log, decisions: list[PricedDecision], seats: Collection[str]) -> FightReview:
    sides = list(dict.fromkeys(each.side for each in log.header.combatants))
    winner = log.ending.winner if log.ending else None
    chances = [
        Chances(
            each.seq,
            each.request.view.round,
            {side: round(each.opinion.chances[side], 4) for side in sides},
        )
        for each in decisions
    ]
    if log.is_finished:
        last = log.lines[-1]
        chances.append(Chances(last.seq, last.round, {it: float(it == winner) for it in sides}))
    faulty = [it for it in decisions if it.request.actor in seats and it.price.is_a_mistake]
    mistakes = sorted([each.as_mistake() for each in faulty], key=lambda each: -each.cost)
    swing = {side: _swing(side, chances, decisions) for side in sides} if chances else {}
    header = log.header
    about = (str(log.path), header.scenario["name"], header.seed, winner, log.is_finished)
    return FightReview(*about, chances, mistakes, swing)


def _swing(side: str, chances: list[Chances], decisions: list[PricedDecision]) -> Swing:
    """Luck is what the choices don't account for."""

    def score(moment: Chances) -> float:
        return moment.win[side] + (1 - sum(moment.win.values())) / 2

    own = sum(each.price.cost for each in decisions if each.request.view.me.side == side)
    others = (sum(each.price.cost for each in decisions) - own) / (len(chances[0].win) - 1)
    luck = score(chances[-1]) - score(chances[0]) + own - others
    return Swing(points(score(chances[0])), points(-own), points(others), points(luck))
