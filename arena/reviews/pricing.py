"""What a decision cost: how much more often its side wins after another, played to the end.

Whoever made it is played by the tactician from then on, and everybody else as he really plays.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from statistics import fmean

import attrs

from sixgun.agents.playouts.lineups import STAND_IN, built_in, cost_of
from sixgun.agents.playouts.runner import Playouts, Start, WholeTurn
from sixgun.agents.playouts.shared_dice import BLOCK
from sixgun.agents.search.look_ahead import LookAhead

from .decisions import LoggedFight, WholeDecision

LEAST_MISTAKE = 0.03
CONFIDENCE = 2.0  # Standard errors, in the trial, and again with fresh dice.
PRECISION = 0.03  # The standard error of a price, if the effort allows.
RIVALS = 3  # The network's favourites that are tried against a choice.
MOST_PRICED = 10
_QUICK_RUNS = 8
_TRIED_TWICE = 3
_MOST_FOR_A_PAIR = 40_000  # Work. Beyond it, one decision would take a minute to price.
_FOR_SUSPECTS, _FOR_TRIALS = 0.2, 0.45  # Shares of the effort. The rest is for the prices.
_UNPRICED = ("shot", "finish")  # No one stake is right, and to kill or spare is not about winning.


@attrs.frozen
class Price:
    """The chance of winning that a choice gave away, against the `best` that was found."""

    best: WholeTurn
    cost: float
    error: float  # One standard error.


Prices = dict[WholeDecision, Price]


def mean_and_error(gaps: Sequence[float]) -> tuple[float, float]:
    """A made-up gap of a whole fight is counted too, or runs that agree would pass for proof."""
    mean = fmean(gaps)
    return mean, sqrt(1 + fsum((gap - mean) ** 2 for gap in gaps)) / len(gaps)


class Dispute:
    """A decision against a rival, in pairs of playouts that meet the same luck."""

    def __init__(self, fight: LoggedFight, decision: WholeDecision, rival: WholeTurn) -> None:
        self.decision, self.rival, request = decision, rival, decision.request
        # A turn is judged from his own view, so he is never blamed for what he couldn't know.
        start: Start = request.view if request.kind == "turn" else fight.points.before(decision.seq)
        lineup = {**fight.lineup, request.actor: built_in(STAND_IN)}
        self.playouts = Playouts(start, lineup, decision.seq, fight.story_before(decision))
        self._gaps: list[float] = []
        self._runs = 0
        self.price = Price(rival, 0.0, 1.0)

    def play_more(self) -> None:
        decision, side = self.decision, self.decision.request.view.me.side
        for run in range(self._runs, self._runs + BLOCK):
            better, chosen = (
                self.playouts.play(run, decision.played_as(plan)).score_of(side)
                for plan in (self.rival, decision.plan)
            )
            self._gaps.append(better - chosen)
            if self.playouts.work > _MOST_FOR_A_PAIR * (run + 1):
                self.price = Price(self.rival, 0.0, 0.0)  # It is unproven, and has no promise.
                return
        self._runs += BLOCK
        self.price = Price(self.rival, *mean_and_error(self._gaps))

    def price_afresh(self, effort: float) -> Price:
        """The runs that picked it out are dropped, since their luck would pass for merit."""
        self._gaps, most_work = [], self.playouts.work + effort
        self.play_more()
        while self.playouts.work < most_work and self.price.error > PRECISION:
            self.play_more()
        return self.price

    @property
    def is_proven(self) -> bool:
        return self.price.cost >= max(LEAST_MISTAKE, CONFIDENCE * self.price.error)

    @property
    def promise(self) -> float:
        """High if it may be costly and is still in doubt, and 0 if it is settled."""
        cost, error = self.price.cost, self.price.error
        if cost > 1.5 * CONFIDENCE * error:
            return 0.0
        return max(cost + error - 2 * LEAST_MISTAKE, 0.0)


def mistakes_among(decisions: list[WholeDecision], fight: LoggedFight, effort: float) -> Prices:
    """A quick look finds suspects, playouts try them, and fresh playouts price the guilty."""
    suspects = _suspects(decisions, fight, _FOR_SUSPECTS * effort)
    proven = _tried(suspects, _FOR_TRIALS * effort)[:MOST_PRICED]
    share = (1 - _FOR_SUSPECTS - _FOR_TRIALS) * effort / max(len(proven), 1)
    for dispute in proven:
        dispute.price_afresh(share)
    return {dispute.decision: dispute.price for dispute in proven if dispute.is_proven}


def _suspects(decisions: list[WholeDecision], fight: LoggedFight, effort: float) -> list[Dispute]:
    """The likeliest mistake comes first."""
    found: list[tuple[float, WholeDecision, WholeTurn]] = []
    quick = {
        seat: it for seat, it in fight.lineup.items() if cost_of(it) < cost_of(built_in(STAND_IN))
    }
    for decision in sorted(decisions, key=lambda each: -each.suspicion):
        request, rivals = decision.request, _rivals_to(decision)
        if not rivals or request.kind in _UNPRICED:
            continue
        if request.kind != "turn":
            found.append((decision.suspicion, decision, rivals[0]))
        elif effort > 0:
            known = {seat: agent for seat, agent in quick.items() if seat != request.actor}
            ahead = LookAhead(request, -decision.seq, known, fight.story_before(decision))
            plans = list(dict.fromkeys([decision.plan, *map(ahead.completed, rivals)]))
            means = [fmean(scores) for scores in ahead.scores(plans, range(_QUICK_RUNS))]
            found.append((max(means) - means[0], decision, plans[means.index(max(means))]))
            effort -= ahead.work
    found.sort(key=lambda each: -each[0])
    suspects = [(decision, rival) for gap, decision, rival in found if gap > LEAST_MISTAKE]
    # The quick look may pick a bad rival for a real blunder, so the worst get the tactician's too.
    worst = [it for it, _ in suspects[:_TRIED_TWICE] if not it.is_the_tacticians]
    suspects[_TRIED_TWICE:_TRIED_TWICE] = [(it, it.tacticians_plan()) for it in worst]
    return [Dispute(fight, decision, rival) for decision, rival in dict.fromkeys(suspects)]


def _rivals_to(decision: WholeDecision) -> list[WholeTurn]:
    """Each way in which the network or the tactician would have differed."""
    rivals = []
    for place, part in enumerate(decision.parts):
        favourites = [part.tacticians, part.ratings[0].option]
        if any(option != part.choice for option in favourites):
            liked = favourites + [it.option for it in part.ratings[:RIVALS] if it.share >= 0.03]
            rivals += [(*decision.plan[:place], it) for it in liked if it != part.choice]
    return list(dict.fromkeys(rivals))


def _tried(suspects: list[Dispute], effort: float) -> list[Dispute]:
    """Those that are proven, the costliest first. Half of the effort at most opens new trials."""
    tried: list[Dispute] = []

    def spent() -> float:
        return sum(dispute.playouts.work for dispute in tried)

    for dispute in suspects:
        if spent() < effort / 2:
            dispute.play_more()
            tried.append(dispute)
    while spent() < effort and any(dispute.promise for dispute in tried):
        max(tried, key=lambda dispute: dispute.promise).play_more()
    costliest: dict[WholeDecision, Dispute] = {}
    for dispute in sorted(tried, key=lambda it: -it.price.cost):
        if dispute.is_proven:
            costliest.setdefault(dispute.decision, dispute)
    return list(costliest.values())
