"""What one decision cost, going only by what its seat could know."""

from math import sqrt
from statistics import fmean, stdev

import attrs

from sixgun.agents.judge import Opinion
from sixgun.agents.search.playouts import Playouts
from sixgun.agents.tactician import advise
from sixgun.engine import Option, Request

NETWORK_ERROR = 0.02  # Of the network's own prices, as a standard error.
CONFIDENCE = 2.5  # Standard errors. A fight has dozens of decisions, each a chance to cry wolf.
LEAST_MISTAKE = 0.03  # Playouts' replies are not the best, so a smaller cost may be their doing.
RIVALS = 3  # The network's favourites that are tried against a choice.


@attrs.frozen
class Price:
    """The chance of winning that a choice gave away, against the `best` that was found."""

    best: Option
    cost: float
    error: float  # One standard error.

    @property
    def is_a_mistake(self) -> bool:
        return self.cost >= max(LEAST_MISTAKE, CONFIDENCE * self.error)


def price_by_network(request: Request, choice: Option, opinion: Opinion) -> Price:
    gains = {rating.option: rating.gain for rating in opinion.ratings}
    best = opinion.ratings[0].option
    is_as_liked = any(
        it.option == choice and it.share == opinion.ratings[0].share for it in opinion.ratings
    )
    if is_as_liked or choice not in gains or request.kind in ("shot", "finish"):
        return Price(choice, 0.0, 0.0)
    return Price(best, gains[best] - gains[choice], NETWORK_ERROR)


def rivals_of(request: Request, choice: Option, opinion: Opinion) -> list[Option]:
    """What the network or the tactician would sooner have done. None if both agree with it."""
    favourites = [opinion.ratings[0].option, advise(request)[0]]
    if set(favourites) == {choice}:
        return []
    liked = [each.option for each in opinion.ratings[:RIVALS] if each.share >= 0.03]
    return [option for option in dict.fromkeys(favourites + liked) if option != choice]


def price_by_playouts(
    playouts: Playouts, choice: Option, rivals: list[Option], most_runs: int
) -> Price:
    """A few runs pick the rival, and fresh ones price it, or its luck would pass for merit."""
    step = max(most_runs // 6, 8)
    if len(rivals) > 1:
        means = [fmean(scores) for scores in playouts.scores(rivals, range(step))]
        rivals = [rivals[means.index(max(means))]]
    gaps: list[float] = []
    while True:
        runs = range(step + len(gaps), 2 * step + len(gaps))
        better, chosen = playouts.scores([rivals[0], choice], runs)
        gaps += [his - mine for his, mine in zip(better, chosen, strict=True)]
        price = Price(rivals[0], fmean(gaps), stdev(gaps) / sqrt(len(gaps)))
        if len(gaps) >= most_runs or price.cost + 2 * price.error < LEAST_MISTAKE:
            return price
