"""Which candidates are worth playing out, and how the budget is shared among them."""

from collections import Counter
from collections.abc import Callable
from math import sqrt

import attrs

from sixgun.engine import Option

from ..tactician.turn import Scored

MOST_CANDIDATES = 6
PLAUSIBLE = 1.1  # How far behind the tactician's pick, in turns or in multiples of its own score.
PRIOR_WEIGHT = 0.07  # What the tactician's scores count for once the playouts are in,
PRIOR_RUNS = 25  # and the number of runs at which they count double.
FIRST_RUNS = 12
RUNS_BETWEEN_CUTS = 6
CONFIDENCE = 1.5  # Standard errors behind the leader at which a candidate is dropped.


@attrs.define(eq=False)
class Candidate:
    option: Option
    prior: float  # 0 for the tactician's pick, and less for the others.
    results: list[float] = attrs.Factory(list)  # One for each run.

    @property
    def mean(self) -> float:
        return sum(self.results) / len(self.results)

    @property
    def estimate(self) -> float:
        """Its mean result, pulled toward the tactician's opinion while the runs are few."""
        runs = len(self.results)
        return self.mean + PRIOR_WEIGHT * self.prior * (1 + PRIOR_RUNS / runs)

    def lead_over(self, rival: "Candidate") -> float:
        """Over the runs that it made itself."""
        return self.mean - sum(rival.results[: len(self.results)]) / len(self.results)

    def is_beaten_by(self, leader: "Candidate") -> bool:
        """Runs are compared like with like, so the luck that they share drops out."""
        gaps = [his - mine for his, mine in zip(leader.results, self.results, strict=True)]
        mean = sum(gaps) / len(gaps)
        error = sqrt(sum([(gap - mean) ** 2 for gap in gaps])) / len(gaps)
        return leader.estimate - self.estimate >= CONFIDENCE * error


def candidates_from(ranked: list[Scored]) -> list[Candidate]:
    """The tactician's pick, then the plausible others, without many of a kind."""
    scale = max(ranked[0].score, 1.0)
    taken: Counter[str] = Counter()
    candidates = []
    for each in ranked:
        option, prior = each.option, (each.score - ranked[0].score) / scale
        taken[option.kind] += 1
        allowed = 3 if option.kind == "attack" else 2 if option.zone else 1
        if taken[option.kind] <= allowed and prior >= -PLAUSIBLE / scale**0.5:
            candidates.append(Candidate(option, prior))
    return candidates[:MOST_CANDIDATES]


class SuccessiveHalving:
    """All run against the same luck. Those clearly behind drop out, and the field is halved."""

    def __init__(self, candidates: list[Candidate], budget: int) -> None:
        self.budget = budget
        self.candidates = candidates[: max(budget // 2, 2)]
        self.running = list(self.candidates)
        self.played = 0
        self.cut_short = False

    def run(self, play: Callable[[Option, int], float], out_of_time: Callable[[], bool]) -> None:
        runs = 0
        while len(self.running) > 1 and self.played + len(self.running) <= self.budget:
            results = []
            for candidate in self.running:
                if out_of_time():
                    self.cut_short = True
                    return
                results.append(play(candidate.option, runs))
                self.played += 1
            for candidate, result in zip(self.running, results, strict=True):
                candidate.results.append(result)
            runs += 1
            if runs >= FIRST_RUNS and runs % RUNS_BETWEEN_CUTS == 0:
                self._drop_the_worst()

    def _drop_the_worst(self) -> None:
        leader, *others = sorted(self.running, key=lambda each: -each.estimate)
        others = [each for each in others if not each.is_beaten_by(leader)]
        spent = self.played / self.budget
        room = 1 if spent > 2 / 3 else 2 if spent > 1 / 3 else len(others)
        self.running = [leader, *others[:room]]

    @property
    def winner(self) -> Candidate:
        """The tactician's pick, if there was no time for a whole run."""
        if not self.running[0].results:
            return self.running[0]
        return max(self.running, key=lambda each: each.estimate)
