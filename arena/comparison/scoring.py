"""Keeping the score of a comparison, pair by pair."""

from collections import Counter
from collections.abc import Iterator

import attrs

from sixgun.engine import InputError, Scenario
from sixgun.engine.terms import Terms

from ..matchups import other_faults, score_by_forfeit, score_for
from ..running.batch import Batch
from ..running.specs import AgentSpec, Seating
from ..statistics.intervals import score_of
from ..statistics.sequential import Verdict, judge
from .legs import Leg


@attrs.define
class Record:
    """How one of the two agents fared."""

    agent: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    faults: int = 0
    hung: bool = False  # It stopped answering, and so forfeited the comparison.
    played: bool = False  # It answered at least one turn.

    def add(self, score: float, fights: int = 1) -> None:
        self.wins += fights * (score == 1)
        self.draws += fights * (score == 0.5)
        self.losses += fights * (score == 0)


@attrs.frozen
class Matchup:
    """A scenario, seated for the two fights of a pair. In the second, B has the place A had."""

    scenario: Scenario
    sides: tuple[str, ...]  # A's in the first fight, and then B's if they face each other.
    legs: tuple[Seating, Seating]
    pinned: frozenset[str]  # Seats that are neither's.

    def batches(self, seeds: range, terms: Terms) -> Iterator[Batch]:
        for leg, seating in zip("ab", self.legs, strict=True):
            yield Batch(self.scenario, seating, seeds, terms, f"{leg} {self.scenario.name}")

    def places(self, of_a: Record, of_b: Record) -> list[dict[str, Record]]:
        """For each leg, whose each side is."""
        return [dict(zip(self.sides, two, strict=False)) for two in ((of_a, of_b), (of_b, of_a))]


class Scores:
    def __init__(self, a: AgentSpec, b: AgentSpec, matchups: list[Matchup]) -> None:
        self.a, self.b = Record(a.reference), Record(b.reference)
        self.other_faults = Counter[str]()
        # By scenario, how many pairs gave A each score.
        self.scores = {matchup.scenario.name: Counter[float]() for matchup in matchups}
        self._matchups = matchups

    @property
    def overall(self) -> Counter[float]:
        return sum(self.scores.values(), Counter[float]())

    @property
    def is_forfeited(self) -> bool:
        return self.a.hung or self.b.hung

    @property
    def is_void(self) -> bool:
        return all(record.faults and not record.played for record in (self.a, self.b))

    def add_stretch(self, played: Iterator[Leg], pairs: int) -> None:
        """Add as many pairs of each scenario. Once an agent hangs, it forfeits those left."""
        for matchup in self._matchups:
            scores, places = self.scores[matchup.scenario.name], matchup.places(self.a, self.b)
            legs = [] if self.is_forfeited else [next(played), next(played)]
            for leg, seating, place in zip(legs, matchup.legs, places, strict=False):
                self._add_faults(matchup, leg, seating, place)
            if self.is_forfeited:
                self._add_forfeits(places, scores, pairs)
                continue
            for pair in zip(legs[0].results, legs[1].results, strict=True):
                for result, place in zip(pair, places, strict=True):
                    for side, record in place.items():
                        record.add(score_for(side, result))
                with_a, with_b = (score_for(matchup.sides[0], result) for result in pair)
                scores[(1 + with_a - with_b) / 2] += 1

    def _add_faults(
        self, matchup: Matchup, leg: Leg, seating: Seating, place: dict[str, Record]
    ) -> None:
        judged = {
            sheet.name: place[sheet.side]
            for sheet in matchup.scenario.combatants
            if sheet.side in place and sheet.name not in matchup.pinned
        }
        for result in [each for each in leg.results if each.faults]:
            self.other_faults += other_faults(result, seating, judged)
            for name, record in judged.items():
                record.faults += result.combatants[name].faults
        for name in leg.playing.intersection(judged):
            judged[name].played = True
        for name in sorted(leg.hung):
            if name not in judged:
                agent = seating[name].reference
                raise InputError(f"{agent}, seated with --agent, has stopped answering")
            judged[name].hung = True

    def _add_forfeits(
        self, places: list[dict[str, Record]], scores: Counter[float], pairs: int
    ) -> None:
        score = score_by_forfeit(self.a.hung, self.b.hung)
        scores[score] += pairs
        for place in places:
            for record in place.values():
                record.add(score if record is self.a else 1 - score, pairs)

    def verdict(self, margin: float) -> Verdict:
        if self.is_void or (self.a.hung and self.b.hung):
            return "undecided"
        if not self.is_forfeited:
            return judge(self.overall, score_of(margin) - 0.5)
        return "worse" if self.a.hung else "better"
