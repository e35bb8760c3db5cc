"""What one decision cost, going only by what its seat could know."""

from math import sqrt
from random import Random
from statistics import fmean

import attrs

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.judge import Opinion
from sixgun.agents.search.playouts import Playouts
from sixgun.agents.tactician import advise, tactician
from sixgun.engine import Option, Request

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

    best: Option
    cost: float = 0.0
    error: float = 0.0  # One standard error.

    @property
    def is_a_mistake(self) -> bool:
        return self.cost >= max(LEAST_MISTAKE, CONFIDENCE * self.error)


def price_by_network(request: Request, choice: Option, opinion: Opinion) -> Price:
    gains = {rating.option: rating.gain for rating in opinion.ratings}
    if choice not in gains or request.kind in ("shot", "finish"):
        return Price(choice)
    best = opinion.ratings[0].option
    cost = gains[best] - gains[choice] - FAVOURITISM
    return Price(best, cost, NETWORK_ERROR) if cost > 0 else Price(choice)


def likeliest_best(request: Request, choice: Option, opinion: Opinion, rng: Random) -> Option:
    """By quick, rough playouts, unless the network and the tactician both agree with the choice."""
    favourites = [choice, opinion.ratings[0].option, advise(request)[0]]
    if len(set(favourites)) == 1:
        return choice
    liked = [each.option for each in opinion.ratings[:RIVALS] if each.share >= 0.03]
    options = list(dict.fromkeys(favourites + liked))
    means = [fmean(it) for it in Playouts(request, rng, gunslinger).scores(options, range(RUNS))]
    return options[means.index(max(means))]


class Dispute:
    """A choice against a rival, on dice that didn't pick it, or its luck would pass for merit."""

    def __init__(self, request: Request, choice: Option, rival: Option, rng: Random) -> None:
        self._choice, self._rival = choice, rival
        self._gaps: list[float] = []
        self.playouts = Playouts(request, rng, tactician)
        self.play_more()

    def play_more(self) -> None:
        gaps = self._gaps
        runs = range(len(gaps), len(gaps) + RUNS)
        better, chosen = self.playouts.scores([self._rival, self._choice], runs)
        gaps += [his - mine for his, mine in zip(better, chosen, strict=True)]
        mean = fmean(gaps)
        variance = (_DOUBT + sum((gap - mean) ** 2 for gap in gaps)) / (len(gaps) - 1)
        self.price = Price(self._rival, mean, sqrt(variance / len(gaps)))

    @property
    def worth_of_more(self) -> float:
        """High if it may be costly and is still vague, and 0 if it is settled."""
        cost, error = self.price.cost, self.price.error
        return max(cost + error - LEAST_MISTAKE, 0) * max(error - 0.015, 0)
