"""`compare`: is one agent better than another? It plays pairs of fights until it knows."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs
from attrs.validators import gt, instance_of, le, optional

from sixgun.agents.lineup import Casting, assign
from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import integer, must_be

from ..arguments import DEFAULT_BULK, MAX_FIGHTS, Bulk, BulkArguments, ScenarioLike
from ..matchups import (
    DEFAULT_SCENARIOS,
    open_all,
    side_named,
    take_sides,
    two_sides,
    with_fault_limit,
)
from ..running.scheduler import Scheduler
from ..running.specs import AgentSpec, resolve_agent
from ..statistics.intervals import Interval, elo_of
from ..statistics.sequential import ERROR_RATE, Verdict, mean_interval
from .legs import play_leg
from .scoring import Matchup, Record, Scores

DEFAULT_MAX_FIGHTS = 20_000
DEFAULT_MARGIN = 20.0
MAX_MARGIN = 400.0
_MARGIN = must_be(
    f"above 0 and at most {MAX_MARGIN:g} Elo", instance_of((int, float)), gt(0), le(MAX_MARGIN)
)
_FIRST_LOOK = 20  # Pairs.
_LONGEST_WAIT = 250


@attrs.frozen(kw_only=True)
class Comparison:
    """What `compare` returns. The `verdict` is "better", "worse", "same" or "undecided"."""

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
    other_faults: dict[str, int]  # By agent, those of the seats that are neither's.


@attrs.frozen
class _CompareArguments(BulkArguments):
    side: str | None = attrs.field(validator=optional(must_be("a side's name", instance_of(str))))
    max_fights: int = attrs.field(converter=plain, validator=integer(1, MAX_FIGHTS))
    margin: float = attrs.field(converter=plain, validator=_MARGIN)


def compare(
    a: object,
    b: object,
    *,
    scenarios: ScenarioLike | Sequence[ScenarioLike] = DEFAULT_SCENARIOS,
    side: str | None = None,
    max_fights: int = DEFAULT_MAX_FIGHTS,
    margin: float = DEFAULT_MARGIN,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Comparison:
    """Play agent `a` against agent `b` until the `Comparison` has a verdict, or `max_fights`.

    Each seed of the `scenarios` is played from both sides or, given a `side`, with each agent in
    turn on that side. A difference under `margin` Elo may be called the same. `agents` fills seats
    that are neither's. The other arguments, and the errors, are those of `simulate`.
    """
    given = _CompareArguments(seed, agents, terms, bulk, side, max_fights, margin)
    max_fights, margin, agents = given.max_fights, given.margin, given.agents
    first, second = resolve_agent(a), resolve_agent(b)
    matchups = [_matchup(each, first, second, side, agents) for each in open_all(scenarios)]
    if max_fights < 2 * len(matchups):
        raise InputError(f"a pair in each scenario takes at least {2 * len(matchups)} fights")
    seeds = given.seeds(max_fights // (2 * len(matchups)) * len(matchups))
    seatings = [seating for matchup in matchups for seating in matchup.legs]
    scheduler = Scheduler(bulk, seatings, 2 * len(seeds), may_stop_early=True)
    terms = with_fault_limit(terms)
    batches = (
        batch
        for stretch in stretches(seeds, len(matchups), scheduler.has_code)
        for index, matchup in enumerate(matchups)
        for batch in matchup.batches(stretch[index :: len(matchups)], terms)
    )

    scores = Scores(first, second, matchups)
    with scheduler:
        played = scheduler.in_order(play_leg, batches)
        for stretch in stretches(seeds, len(matchups), scheduler.has_code):
            scores.add_stretch(played, len(stretch) // len(matchups))
            verdict = scores.verdict(margin)
            if verdict != "undecided" or scores.is_forfeited or scores.is_void:
                break

    overall = scores.overall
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
        side=side and matchups[0].sides[0],
        scenarios={name: _mean(counts) for name, counts in scores.scores.items()},
        a=scores.a,
        b=scores.b,
        other_faults=dict(scores.other_faults),
    )


def _matchup(
    scenario: Scenario, a: AgentSpec, b: AgentSpec, side: str | None, others: Casting
) -> Matchup:
    sides: tuple[str, ...]
    if side is None:
        sides = two_sides(scenario, "; choose one with --side")
    else:
        sides = (side_named(scenario, side),)
    first = take_sides(scenario, dict(zip(sides, (a, b), strict=False)), others)
    second = take_sides(scenario, dict(zip(sides, (b, a), strict=False)), others)
    return Matchup(scenario, sides, (first, second), frozenset(assign(scenario, others)))


def stretches(seeds: range, scenarios: int, has_code: bool) -> Iterator[range]:
    """The pairs between one look at the scores and the next, equally many for each scenario."""
    # Code is started afresh for each stretch, which takes time.
    growth, longest = (0.5, 4 * _LONGEST_WAIT) if has_code else (0.1, _LONGEST_WAIT)
    start = 0
    while start < len(seeds):
        pairs = min(max(int(growth * start), _FIRST_LOOK), longest)
        pairs += -pairs % scenarios
        yield seeds[start : start + pairs]
        start += pairs


def _mean(scores: Counter[float]) -> float:
    return sum(score * pairs for score, pairs in scores.items()) / scores.total()
