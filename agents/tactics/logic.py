"""Whether conditions can be true together, found by trying the values that tell them apart."""

from collections.abc import Hashable, Iterator, Sequence
from math import ceil, floor, isfinite
from typing import NamedTuple

from .conditions import Condition, FactTest
from .facts import Fact

_MOST_LOOKS = 20_000  # After this many, whatever hasn't been ruled out is taken to be possible.
_HAIR = 1e-7

Unknown = tuple[Hashable, Fact]


class Claim(NamedTuple):
    """That all of these conditions hold or, if it is `denied`, that they don't."""

    conditions: Sequence[Condition]
    about: str  # An action: a fact like `chance` is another matter for each one's plays.
    denied: bool = False

    def unknown_in(self, comparison: FactTest) -> Hashable:
        fact = comparison.fact
        return fact.read, self.about if fact.varies else None


def is_possible(claims: Sequence[Claim]) -> bool:
    return _ValueSearch(claims).succeeds()


def telling_values(fact: Fact, comparisons: Sequence[FactTest]) -> list[object]:
    """A value from each stretch of a fact's range over which none of these comparisons changes."""
    if fact.unit == "flag":
        return [True, False]
    if fact.unit == "word":
        return [*fact.words] or ["", *[each.value for each in comparisons]]
    edges = [fact.low, fact.high, *[float(each.value) for each in comparisons]]
    values = {value for edge in edges if isfinite(edge) for value in _around(edge, fact)}
    return [value for value in sorted(values) if fact.low <= value <= fact.high]


def _around(edge: float, fact: Fact) -> Iterator[float]:
    if fact.unit == "count":
        return iter(range(floor(edge) - 1, ceil(edge) + 2))
    return iter((edge - _HAIR, edge, edge + _HAIR))


class _ValueSearch:
    def __init__(self, claims: Sequence[Claim]) -> None:
        self._claims = claims
        self._known: dict[Hashable, object] = {}
        self._looks = 0
        self._comparisons: dict[Hashable, list[FactTest]] = {}
        for claim in claims:
            for comparison in [each for condition in claim.conditions for each in condition]:
                self._comparisons.setdefault(claim.unknown_in(comparison), []).append(comparison)

    def succeeds(self) -> bool:
        verdict = _all([self._verdict_on(claim) for claim in self._claims])
        if isinstance(verdict, bool) or self._looks > _MOST_LOOKS:
            return verdict is not False
        unknown, fact = verdict
        for value in telling_values(fact, self._comparisons[unknown]):
            self._known[unknown] = value
            if self.succeeds():
                return True
        self._known.pop(unknown, None)
        return False

    def _verdict_on(self, claim: Claim) -> bool | Unknown:
        verdicts = []
        for condition in claim.conditions:
            ways = [[self._look(claim, each) for each in way] for way in condition.alternatives]
            verdicts.append(_any([_all(way) for way in ways]))
        verdict = _all(verdicts)
        return verdict != claim.denied if isinstance(verdict, bool) else verdict

    def _look(self, claim: Claim, comparison: FactTest) -> bool | Unknown:
        self._looks += 1
        unknown = claim.unknown_in(comparison)
        if unknown in self._known:
            return comparison.accepts(self._known[unknown])
        return unknown, comparison.fact


def _all(verdicts: list[bool | Unknown]) -> bool | Unknown:
    """True, false, or the first thing that must be known to tell."""
    return False not in verdicts and next((each for each in verdicts if each is not True), True)


def _any(verdicts: list[bool | Unknown]) -> bool | Unknown:
    return True in verdicts or next((each for each in verdicts if each is not False), False)
