"""`compare`: is one agent better than another? It plays pairs of fights until it knows."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from sixgun.agents.lineup import Casting, assign
from sixgun.engine import InputError, Result, Scenario
from sixgun.engine.encounter import DEFAULT_TERMS, Terms
from sixgun.engine.words import find, unknown

from .batch import Batch, Session
from .crew import DEFAULT_BULK, Bulk, Crew
from .fight import ScenarioLike
from .hands import Hand, Seating, hire
from .matchups import ARENAS, open_all, score_for, take_sides, two_sides, with_fault_limit
from .sequential import ERROR_RATE, Verdict, judge, mean_interval
from .simulation import seeds_from
from .stats import Interval, elo_of, score_of

DEFAULT_MAX_FIGHTS = 20_000
DEFAULT_MARGIN = 20.0
MAX_MARGIN = 400.0
_FIRST_LOOK = 20  # Pairs.
_LONGEST_WAIT = 250


@attrs.define
class Record:
    """How one of the two agents fared."""

    agent: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: int = 0


@attrs.frozen(kw_only=True)
class Comparison:
    verdict: Verdict  # Of A, against B.
    fights: int
    score: float  # A's share of the points, a draw being half a point.
    score_interval: Interval
    elo: float
    elo_interval: Interval
    margin: float  # In Elo: what `same` means.
    error_rate: float  # The most that the chance of each wrong verdict can be.
    seed: int
    side: str | None
    scenarios: dict[str, float]  # A's score in each.
    a: Record
    b: Record


@attrs.frozen
class _Trial:
    """A scenario, seated for the two fights of a pair. In the second, B has the place A had."""

    scenario: Scenario
    side: str
    legs: tuple[Seating, Seating]
    rival_side: str | None  # Where the other sits, if they face each other.
    pinned: frozenset[str]  # Seats that are neither's.

    def batches(self, seeds: range, terms: Terms) -> Iterator[Batch]:
        for leg, seating in zip("ab", self.legs, strict=True):
            yield Batch(self.scenario, seating, seeds, terms, f"{leg} {self.scenario.name}")

    def score_pair(self, with_a: Result, with_b: Result, of_a: Record, of_b: Record) -> float:
        """A's score for the pair, from 0 to 1. Both fights go into the records."""
        lead = self._record(with_a, self.side, of_a) - self._record(with_b, self.side, of_b)
        if self.rival_side is not None:
            self._record(with_a, self.rival_side, of_b)
            self._record(with_b, self.rival_side, of_a)
        return (1 + lead) / 2

    def _record(self, result: Result, side: str, record: Record) -> float:
        score = score_for(side, result)
        record.wins += score == 1
        record.draws += score == 0.5
        record.losses += score == 0
        for name, he in result.combatants.items():
            if he.side == side and name not in self.pinned:
                record.faults += he.faults
        return score


def compare(
    a: object,
    b: object,
    *,
    scenarios: ScenarioLike | Sequence[ScenarioLike] = ARENAS,
    side: str | None = None,
    max_fights: int = DEFAULT_MAX_FIGHTS,
    margin: float = DEFAULT_MARGIN,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Comparison:
    """Play each seed from both sides or, given a `side`, with each agent in turn on that side."""
    if not 0 < margin <= MAX_MARGIN:
        raise InputError(f"the margin must be above 0 and at most {MAX_MARGIN:g} Elo")
    first, second = hire(a), hire(b)
    trials = [_trial(each, first, second, side, agents or {}) for each in open_all(scenarios)]
    if max_fights < 2 * len(trials):
        raise InputError(f"a pair in each scenario takes at least {2 * len(trials)} fights")
    seeds = seeds_from(seed, max_fights // (2 * len(trials)) * len(trials))
    seatings = [seating for trial in trials for seating in trial.legs]
    crew = Crew(bulk, seatings, 2 * len(seeds), may_stop_early=True)
    terms = with_fault_limit(terms)
    batches = (
        batch
        for stretch in stretches(seeds, len(trials), crew.has_code)
        for index, trial in enumerate(trials)
        for batch in trial.batches(stretch[index :: len(trials)], terms)
    )

    of_a, of_b = Record(first.reference), Record(second.reference)
    scores = [Counter[float]() for _ in trials]
    verdict: Verdict = "undecided"
    with crew:
        played = crew.in_order(_results, batches)
        for _ in stretches(seeds, len(trials), crew.has_code):
            for trial, counts in zip(trials, scores, strict=True):
                for with_a, with_b in zip(next(played), next(played), strict=True):
                    counts[trial.score_pair(with_a, with_b, of_a, of_b)] += 1
            verdict = judge(sum(scores, Counter[float]()), score_of(margin) - 0.5)
            if verdict != "undecided":
                break

    overall = sum(scores, Counter[float]())
    fights, score = 2 * overall.total(), _mean(overall)
    low, high = mean_interval(overall)
    return Comparison(
        verdict=verdict,
        fights=fights,
        score=score,
        score_interval=(low, high),
        # A clean sweep is rated as if one fight had been drawn.
        elo=elo_of(min(max(score, 0.5 / fights), 1 - 0.5 / fights)),
        elo_interval=(elo_of(low), elo_of(high)),
        margin=margin,
        error_rate=ERROR_RATE,
        seed=seeds.start,
        side=side and trials[0].side,
        scenarios=_by_name([trial.scenario for trial in trials], scores),
        a=of_a,
        b=of_b,
    )


def _trial(scenario: Scenario, a: Hand, b: Hand, side: str | None, others: Casting) -> _Trial:
    sides: tuple[str, str | None]
    if side is None:
        sides = two_sides(scenario, "; choose one with --side")
    elif found := find(side, scenario.sides):
        sides = (found, None)
    else:
        raise InputError(f"{scenario.name}: {unknown('side', side, scenario.sides)}")

    def leg(*hands: Hand) -> Seating:
        rivals = {side: hand for side, hand in zip(sides, hands, strict=True) if side}
        return take_sides(scenario, rivals, others)

    pinned = frozenset(assign(scenario, others))
    return _Trial(scenario, sides[0], (leg(a, b), leg(b, a)), sides[1], pinned)


def stretches(seeds: range, scenarios: int, has_code: bool) -> Iterator[range]:
    """The pairs between one look at the scores and the next, equally many for each scenario."""
    growth = 0.5 if has_code else 0.1  # Code is started afresh for each stretch, which takes time.
    start = 0
    while start < len(seeds):
        pairs = min(max(int(growth * start), _FIRST_LOOK), _LONGEST_WAIT)
        pairs += -pairs % scenarios
        yield seeds[start : start + pairs]
        start += pairs


def _results(session: Session) -> list[Result]:
    with session.seated():
        return list(session.fights())


def _mean(scores: Counter[float]) -> float:
    return sum(score * pairs for score, pairs in scores.items()) / scores.total()


def _by_name(scenarios: list[Scenario], scores: list[Counter[float]]) -> dict[str, float]:
    named: dict[str, Counter[float]] = {}
    for scenario, counts in zip(scenarios, scores, strict=True):
        named.setdefault(scenario.name, Counter()).update(counts)
    return {name: _mean(counts) for name, counts in named.items()}
