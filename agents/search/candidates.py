"""Which candidates are worth playing out, and how the budget is shared among them."""

from collections.abc import Callable
from math import fsum, sqrt

import attrs

from sixgun.engine import Option, Request

from ..expert.fixed_answers import is_new_to_the_network
from ..judge.ratings import OptionRating, ratings_of
from ..playouts.runner import WholeTurn

MOST_CANDIDATES = 4
PLAUSIBLE = 0.02  # The least share of the network's liking, against its favourite's.
PRIOR_WEIGHT = 0.02  # What the network's liking counts for once the playouts are in,
PRIOR_RUNS = 25  # and the number of runs at which it counts double.
FIRST_RUNS = 12
RUNS_BETWEEN_CUTS = 6
CONFIDENCE = 1.5  # Standard errors behind the leader at which a candidate is dropped.

Scores = Callable[[list[WholeTurn], range], list[list[float]]]  # For each plan and run.


@attrs.define(eq=False)
class Candidate:
    option: Option
    prior: float  # 0 for a favourite, and down to -1 for the others.
    results: list[float] = attrs.Factory(list)  # One for each run.

    @property
    def mean(self) -> float:
        return fsum(self.results) / len(self.results)

    @property
    def estimate(self) -> float:
        """Its mean result, pulled toward the network's opinion while the runs are few."""
        runs = len(self.results)
        return self.mean + PRIOR_WEIGHT * self.prior * (1 + PRIOR_RUNS / runs)

    def lead_over(self, rival: "Candidate") -> float:
        """Over the runs that it made itself."""
        return self.mean - sum(rival.results[: len(self.results)]) / len(self.results)

    def is_beaten_by(self, leader: "Candidate") -> bool:
        """Runs are compared like with like, so the luck that they share drops out."""
        gaps = [his - mine for his, mine in zip(leader.results, self.results, strict=True)]
        mean = fsum(gaps) / len(gaps)
        error = sqrt(fsum((gap - mean) * (gap - mean) for gap in gaps)) / len(gaps)
        return leader.estimate - self.estimate >= CONFIDENCE * error


def candidates_for(request: Request, advice: Option) -> list[Candidate]:
    """`advice` is the tactician's. It stands alone where the networks couldn't judge a playout."""
    if is_new_to_the_network(request.view):
        return [Candidate(advice, 0.0)]
    return _favourites(ratings_of(request), advice)


def _favourites(ratings: list[OptionRating], second_opinion: Option) -> list[Candidate]:
    """The network's favourites and, since it has blind spots, one that is found another way."""
    first, *others = ratings[:MOST_CANDIDATES]
    priors = {first.option: 0.0, second_opinion: 0.0}
    for each in others:
        if each.share >= PLAUSIBLE * first.share:
            priors.setdefault(each.option, sqrt(each.share / first.share) - 1)
    return [Candidate(option, prior) for option, prior in priors.items()]


class SuccessiveHalving:
    """All run against the same luck. Those clearly behind drop out, and the field is halved."""

    def __init__(self, candidates: list[Candidate], budget: int) -> None:
        self.budget = budget
        self.candidates = candidates[: max(budget // 2, 2)]
        self.running = list(self.candidates)
        self.played = 0
        self.cut_short = False

    def run(self, scores: Scores, out_of_time: Callable[[], bool]) -> None:
        done = 0
        while len(self.running) > 1:
            affordable = (self.budget - self.played) // len(self.running)
            runs = range(done, done + min(RUNS_BETWEEN_CUTS, affordable))
            self.cut_short = bool(runs) and out_of_time()
            if self.cut_short or not runs:
                return
            found = scores([(candidate.option,) for candidate in self.running], runs)
            for candidate, results in zip(self.running, found, strict=True):
                candidate.results += results
            self.played += len(runs) * len(self.running)
            done = runs.stop
            if done >= FIRST_RUNS:
                self._drop_the_worst()

    def _drop_the_worst(self) -> None:
        leader, *others = sorted(self.running, key=lambda each: -each.estimate)
        others = [each for each in others if not each.is_beaten_by(leader)]
        spent = self.played / self.budget
        room = 1 if spent > 2 / 3 else 2 if spent > 1 / 3 else len(others)
        self.running = [leader, *others[:room]]

    @property
    def winner(self) -> Candidate:
        """The network's favourite, if there was no time for a whole run."""
        if not self.running[0].results:
            return self.running[0]
        return max(self.running, key=lambda each: each.estimate)
