"""Playing variants of an agent on shared seeds, none of which is ever dealt twice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from statistics import fmean

import attrs

from sixgun.agents.lineup import Casting
from sixgun.agents.tactics import tactics_from_text
from sixgun.engine import Scenario
from sixgun.engine.terms import Terms
from sixgun.engine.words import printable

from ..matchups import side_named, take_sides, two_sides
from ..running.batch import Batch
from ..running.scheduler import Scheduler
from ..running.specs import AgentSpec, Seating
from ..tally import Tally, tally_batch
from .budget import Budget

SEARCH_SHARE = 0.8  # Of the budget. The rest measures what the search has found.
_PROBE_SHARE = 0.15
_PROBE_GROWTH = 6
_HARDLY_ANY = 0.1  # Of the turns that a file's own rules took at first.


@attrs.frozen
class TrialLeg:
    """One of the fights that a seed is played in: a scenario, with the agent on one side."""

    scenario: Scenario
    side: str
    seating: Seating


def legs_in(
    scenario: Scenario,
    agent: AgentSpec,
    against: AgentSpec | None,
    side: str | None,
    others: Casting,
) -> Iterator[TrialLeg]:
    """With nobody to play `against`, the other sides have the scenario's own agents."""
    if side is None:
        sides: Sequence[str] = two_sides(scenario, "; choose one with --side")
    else:
        sides = [side_named(scenario, side)]
    for own in sides:
        rivals = dict.fromkeys(scenario.sides, against) if against else {}
        yield TrialLeg(scenario, own, take_sides(scenario, rivals | {own: agent}, others))


@attrs.define
class Showing:
    """How a variant did."""

    scores: list[float] = attrs.Factory(list)  # For each seed, the mean of its legs.
    draws: int = 0
    faults: Counter[str] = attrs.Factory(Counter)  # By agent, its opponents too.
    rounds: int = 0
    own_turns: int = 0  # Those that a tactics file's rules took, and didn't leave to its fallback.

    def add(self, later: "Showing") -> None:
        self.scores += later.scores
        self.draws += later.draws
        self.faults += later.faults
        self.rounds += later.rounds
        self.own_turns += later.own_turns

    @property
    def own_turns_a_round(self) -> float:
        return self.own_turns / max(self.rounds, 1)

    def is_left_to_fallback(self, original: "Showing") -> bool:
        return self.own_turns_a_round < _HARDLY_ANY * original.own_turns_a_round

    def gains_over(self, other: "Showing") -> list[float]:
        return [own - his for own, his in zip(self.scores, other.scores, strict=True)]


@attrs.define
class Trials:
    scheduler: Scheduler
    original: AgentSpec  # Variants take its seats.
    legs: Sequence[Sequence[TrialLeg]]  # By scenario.
    terms: Terms
    budget: Budget
    unused_seeds: range
    progress: Callable[[int, int], None] | None

    def seeds_until(self, share: float) -> int:
        """How many more one variant could play before this share of the budget is spent."""
        return self.budget.fights_until(share) // len(self.legs[0])

    def find_the_pace(self) -> None:
        """A bot's first few fights say little, since most of their time goes on starting it."""
        seeds, reckoned = len(self.legs), 0
        while True:
            self.play([self.original], seeds)
            if not self.budget.is_timed or self.seeds_until(1) <= 2 * reckoned:
                return
            reckoned = self.seeds_until(1)
            seeds = max(min(_PROBE_GROWTH * seeds, self.seeds_until(_PROBE_SHARE)), seeds)

    def play(self, variants: Sequence[AgentSpec], seeds: int) -> list[Showing]:
        """Play them all on the next seeds, rounded down to as many for each scenario."""
        scenarios = len(self.legs)
        count = max(seeds - seeds % scenarios, scenarios)
        dealt, self.unused_seeds = self.unused_seeds[:count], self.unused_seeds[count:]
        batches = (
            self._batch(variant, leg, dealt[index::scenarios])
            for variant in variants
            for index, legs in enumerate(self.legs)
            for leg in legs
        )
        played = self.scheduler.in_order(tally_batch, batches)
        with self.budget.setting_the_pace():
            return [self._next_showing(played, variant) for variant in variants]

    def _next_showing(
        self, played: Iterator[tuple[Tally, list[str | None]]], variant: AgentSpec
    ) -> Showing:
        showing, own_rules = Showing(), _own_rules(variant)
        for legs in self.legs:
            scores = []
            for leg in legs:
                tally, winners = next(played)
                scores.append([0.5 if it is None else it == leg.side for it in winners])
                showing.draws += winners.count(None)
                for name, faults in (+tally.faults).items():
                    showing.faults[printable(leg.seating[name].reference)] += faults
                showing.rounds += sum(tally.rounds.elements())
                showing.own_turns += sum(tally.fired[variant.reference, rule] for rule in own_rules)
                self._count(len(winners))
            showing.scores += [fmean(of_seed) for of_seed in zip(*scores, strict=True)]
        return showing

    def _batch(self, variant: AgentSpec, leg: TrialLeg, seeds: range) -> Batch:
        seating = {
            name: variant if spec is self.original else spec for name, spec in leg.seating.items()
        }
        title = f"{leg.side} {leg.scenario.name}"
        return Batch(leg.scenario, seating, seeds, self.terms, title, stops_for_hangs=True)

    def _count(self, fights: int) -> None:
        budget = self.budget
        budget.played += fights
        if self.progress:
            self.progress(budget.played, round(budget.played / min(budget.share_spent, 1)))


def _own_rules(variant: AgentSpec) -> list[str]:
    """The names of its turn rules, but for those that just ask the fallback. A bot has none."""
    if variant.tactics is None:
        return []
    with closing(tactics_from_text(variant.reference, variant.tactics)) as agent:
        rules = agent.chain[0].rules.get("turn", ())
    return [rule.name for rule in rules if rule.action.word != "fallback"]
