"""Bradley-Terry ratings on the Elo scale. They depend on the results, and never on their order.

The prior is one drawn fight for each entrant, shared among his opponents, which keeps an unbeaten
entrant's rating finite. Zero is the average of the pack.
The two fights of a pair share their dice, so the intervals come from how whole pairs vary.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import exp, sqrt
from operator import mul
from statistics import fmean

import attrs

from .intervals import ELO_PER_LOGIT, Z95, Interval

Matrix = list[list[float]]

# With few pairs, or lopsided ones, their spread says little. It is then drawn toward that of
# independent fights, as if by four more even pairs.
_CAUTION = 2.0
_CLOSE_ENOUGH = 1e-9
_MOST_STEPS = 200
_FINEST_ELO = 0.01


@attrs.frozen
class Meeting:
    """All that two entrants played, as how many pairs gave `a` each number of points, 0 to 2."""

    a: int
    b: int
    pairs: Mapping[float, int]
    prior: float = 0.0  # Drawn fights to add.

    @property
    def fights(self) -> float:
        return self.prior + 2 * sum(self.pairs.values())

    @property
    def points(self) -> float:
        return self.prior / 2 + sum(points * pairs for points, pairs in self.pairs.items())

    def chance(self, strengths: Sequence[float]) -> float:
        return 1 / (1 + exp(strengths[self.b] - strengths[self.a]))

    def information(self, strengths: Sequence[float]) -> float:
        """The variance of `points`, were all the fights independent."""
        chance = self.chance(strengths)
        return self.fights * chance * (1 - chance)

    def variance(self, strengths: Sequence[float]) -> float:
        """The variance of `points`, going by the pairs."""
        expected, information = 2 * self.chance(strengths), self.information(strengths)
        seen = sum(pairs * (points - expected) ** 2 for points, pairs in self.pairs.items())
        return information * (seen + _CAUTION) / (information + _CAUTION)


@attrs.frozen
class Rating:
    elo: float
    interval: Interval


def rate(entrants: int, meetings: Sequence[Meeting], absent: Collection[int] = ()) -> list[Rating]:
    """Those who were `absent` are rated too, but have no part in where zero is."""
    pack = find_pack(entrants, meetings, absent)
    meetings = _with_prior(entrants, meetings)
    strengths = _fit(entrants, meetings)
    zero = fmean(strengths[each] for each in pack)
    curvature = _network(entrants, meetings, [each.information(strengths) for each in meetings])
    noise = _network(entrants, meetings, [each.variance(strengths) for each in meetings])
    # Each influence says how far a surprise in each entrant's points moves one rating.
    centred = [
        [(i == j) - (i in pack) / len(pack) for j in range(entrants)] for i in range(entrants)
    ]
    influences = zip(*_solve(curvature, centred), strict=True)
    ratings = []
    for strength, influence in zip(strengths, influences, strict=True):
        variance = _dot(influence, [_dot(row, influence) for row in noise])
        elo, spread = ELO_PER_LOGIT * (strength - zero), ELO_PER_LOGIT * Z95 * sqrt(variance)
        elo, spread = _rounded(elo), max(spread, _FINEST_ELO)
        ratings.append(Rating(elo, (_rounded(elo - spread), _rounded(elo + spread))))
    return ratings


def _with_prior(entrants: int, meetings: Sequence[Meeting]) -> list[Meeting]:
    met = {frozenset((each.a, each.b)): each for each in meetings}
    return [
        attrs.evolve(met.get(frozenset((a, b)), Meeting(a, b, {})), prior=1 / (entrants - 1))
        for a, b in combinations(range(entrants), 2)
    ]


def find_pack(entrants: int, meetings: Sequence[Meeting], absent: Collection[int]) -> set[int]:
    """The largest group whose members have all taken points off each other, if at some removes.

    How far anybody else is from them is guesswork, which would blur an average that included him.
    """
    present = [each for each in range(entrants) if each not in absent]
    if len(present) < 2:  # A pack of one would be at zero by definition, with no interval.
        present = list(range(entrants))
    dented = [{each} for each in range(entrants)]
    for meeting in meetings:
        if meeting.points > 0:
            dented[meeting.a].add(meeting.b)
        if meeting.points < meeting.fights:
            dented[meeting.b].add(meeting.a)
    for between in present:
        for reached in dented:
            if between in reached:
                reached |= dented[between]
    groups = [{j for j in present if j in dented[i] and i in dented[j]} for i in present]
    largest = max(map(len, groups))
    return set().union(*(group for group in groups if len(group) == largest))


def _rounded(elo: float) -> float:
    """So that equal records tie, on any machine."""
    return round(elo, 2) + 0.0


def _fit(entrants: int, meetings: Sequence[Meeting]) -> list[float]:
    """The likeliest strengths, by Newton's method with no step longer than one logit."""
    strengths = [0.0] * entrants
    for _ in range(_MOST_STEPS):
        slope = [0.0] * entrants
        for meeting in meetings:
            surprise = meeting.points - meeting.fights * meeting.chance(strengths)
            slope[meeting.a] += surprise
            slope[meeting.b] -= surprise
        curvature = _network(entrants, meetings, [each.information(strengths) for each in meetings])
        steps = [step for (step,) in _solve(curvature, [[each] for each in slope])]
        longest = max(map(abs, steps))
        strengths = [
            old + step / max(longest, 1) for old, step in zip(strengths, steps, strict=True)
        ]
        if longest < _CLOSE_ENOUGH:
            break
    return strengths


def _network(entrants: int, meetings: Sequence[Meeting], weights: Sequence[float]) -> Matrix:
    """The weighted Laplacian of who met whom. Adding 1 throughout pins the strengths' sum."""
    matrix = [[1.0] * entrants for _ in range(entrants)]
    for meeting, weight in zip(meetings, weights, strict=True):
        for one, other in ((meeting.a, meeting.b), (meeting.b, meeting.a)):
            matrix[one][one] += weight
            matrix[one][other] -= weight
    return matrix


def _solve(matrix: Matrix, right: Matrix) -> Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [left + more for left, more in zip(matrix, right, strict=True)]
    for index in range(len(rows)):
        pivot = [each / rows[index][index] for each in rows[index]]
        rows = [[x - row[index] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[len(rows) :] for row in rows]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total
