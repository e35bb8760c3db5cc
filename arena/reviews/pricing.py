"""What one decision cost, going only by what its seat could know."""

from math import sqrt
from random import Random
from statistics import fmean

import attrs

from sixgun.agents.expert import expert
from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.plans import Habits, Plan
from sixgun.agents.search.playouts import Playouts
from sixgun.agents.tactician import advise, tactician

from .decisions import WholeDecision

NETWORK_ERROR = 0.03  # Of the network's own prices, as a standard error.
FAVOURITISM = 0.03  # By how much it overrates its favourite, against playouts.
CONFIDENCE = 2.5  # Standard errors. A fight has dozens of decisions, each a chance to cry wolf.
LEAST_MISTAKE = 0.03  # Playouts' replies are not the best, so a smaller cost may be their doing.
RIVALS = 3  # The network's favourites that are tried against a choice.
RUNS = 8  # At a time.
_DOUBT = 0.1  # A made-up squared difference, so that a few runs that agree don't pass for proof.


@attrs.frozen
class Price:
    """The chance of winning that a choice gave away, against the `best` that was found."""

    best: Plan
    cost: float = 0.0
    error: float = 0.0  # One standard error.

    @property
    def is_a_mistake(self) -> bool:
        return self.cost >= max(LEAST_MISTAKE, CONFIDENCE * self.error)


Prices = dict[WholeDecision, Price]


def price_by_network(decision: WholeDecision) -> Price:
    """That of its worst part."""
    if _gives_up(decision):
        opinion = decision.parts[0].opinion
        return Price((opinion.ratings[0].option,), opinion.score_of(decision.request.view.me.side))
    plan, prices = decision.plan, []
    for at, part in enumerate(decision.parts):
        gains = {rating.option: rating.gain for rating in part.opinion.ratings}
        best = part.opinion.ratings[0].option
        if plan[at] in gains and part.request.kind not in ("shot", "finish"):
            cost = gains[best] - gains[plan[at]] - FAVOURITISM
            prices.append(Price((*plan[:at], best), cost, NETWORK_ERROR))
    return max([Price(plan), *prices], key=lambda price: price.cost)


def _gives_up(decision: WholeDecision) -> bool:
    is_alone = not any(ally.standing for ally in decision.request.view.allies)
    return is_alone and decision.plan[-1].kind == "surrender"


def prices_by_playouts(rough: Prices, effort: int, habits: Habits) -> Prices:
    """The most suspect turns first, and then those in most doubt, for `effort` decisions."""
    prices: Prices = {}
    disputes: list[_Dispute] = []

    def is_spent() -> bool:
        return sum(dispute.playouts.decisions for dispute in disputes) >= effort

    turns = [each for each in rough if each.request.kind == "turn" and not _gives_up(each)]
    for turn in sorted(turns, key=lambda each: -rough[each].cost):
        if is_spent():
            break
        rng, prices[turn] = Random(turn.parts[0].seq), Price(turn.plan)
        if (best := _likeliest_best(turn, rng, habits)) != turn.plan:
            disputes.append(_Dispute(turn, best, rng, habits))
    while not is_spent() and any(dispute.worth_of_more for dispute in disputes):
        max(disputes, key=lambda dispute: dispute.worth_of_more).play_more()
    return prices | {dispute.turn: dispute.price for dispute in disputes}


def _likeliest_best(turn: WholeDecision, rng: Random, habits: Habits) -> Plan:
    """By quick, rough playouts of each way in which the network or the tactician would differ."""
    plan, playouts = turn.plan, Playouts(turn.request, rng, expert, gunslinger, habits)
    plans = [plan]
    for at, part in enumerate(turn.parts):
        ratings = part.opinion.ratings
        if (favourites := [ratings[0].option, advise(part.request)[0]]) != [plan[at]] * 2:
            liked = favourites + [each.option for each in ratings[:RIVALS] if each.share >= 0.03]
            plans += [playouts.completed((*plan[:at], it)) for it in liked if it != plan[at]]
    plans = list(dict.fromkeys(plans))
    if len(plans) == 1:
        return plan
    means = [fmean(scores) for scores in playouts.scores(plans, range(RUNS))]
    return plans[means.index(max(means))]


class _Dispute:
    """A turn against a rival, with fresh dice and replies, or its luck would pass for merit."""

    def __init__(self, turn: WholeDecision, rival: Plan, rng: Random, habits: Habits) -> None:
        self.turn, self._rival = turn, rival
        self._gaps: list[float] = []
        self.playouts = Playouts(turn.request, rng, tactician, tactician, habits)
        self.play_more()

    def play_more(self) -> None:
        gaps = self._gaps
        runs = range(len(gaps), len(gaps) + RUNS)
        better, chosen = self.playouts.scores([self._rival, self.turn.plan], runs)
        gaps += [his - mine for his, mine in zip(better, chosen, strict=True)]
        mean = fmean(gaps)
        variance = (_DOUBT + sum((gap - mean) ** 2 for gap in gaps)) / (len(gaps) - 1)
        self.price = Price(self._rival, mean, sqrt(variance / len(gaps)))

    @property
    def worth_of_more(self) -> float:
        """High if it may be costly and is still vague, and 0 if it is settled."""
        cost, error = self.price.cost, self.price.error
        return max(cost + error - LEAST_MISTAKE, 0) * max(error - 0.015, 0)
