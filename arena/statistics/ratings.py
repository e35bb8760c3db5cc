"""Bradley-Terry ratings on the Elo scale. They depend on the results, and never on their order.

The prior is one drawn fight for each entrant, shared among the others, which keeps an unbeaten
entrant's rating finite. Zero is the average of the pack.
The two fights of a pair share their dice, so the intervals come from how whole pairs vary.
"""

from collections.abc import Collection, Mapping, Sequence

import attrs
import numpy
from numpy.typing import NDArray

from .intervals import ELO_PER_LOGIT, Z95, Interval

Array = NDArray[numpy.float64]

# With few pairs, or lopsided ones, their spread says little. It is then drawn toward that of
# independent fights, as if by four more even pairs.
_CAUTION = 2.0
# Where results choose the next opponents, early luck lingers. In simulations, intervals that were
# not widened held the truth only 91% to 95% of the time.
_WIDENING = 1.1
_CLOSE_ENOUGH = 1e-9
_MOST_STEPS = 200
_FINEST_ELO = 0.01


@attrs.frozen
class Meeting:
    """All that two entrants played, as how many pairs gave `a` each number of points, 0 to 2."""

    a: int
    b: int
    pairs: Mapping[float, int]

    @property
    def fights(self) -> int:
        return 2 * sum(self.pairs.values())

    @property
    def points(self) -> float:
        return sum(points * pairs for points, pairs in self.pairs.items())


@attrs.frozen
class Rating:
    elo: float
    interval: Interval


def rate(
    entrants: int,
    meetings: Sequence[Meeting],
    absent: Collection[int] = (),
    paired_by_rating: bool = False,
) -> list[Rating]:
    """Those who were `absent` are rated too, but have no part in where zero is."""
    pack = sorted(find_pack(entrants, meetings, absent))
    points = with_prior(_points_taken(entrants, meetings))
    strengths = fit(points, numpy.zeros(entrants))
    chance, information = chances(strengths), information_in(points, strengths)
    seen = numpy.zeros_like(points)
    for each in meetings:
        expected = 2 * chance.item(each.a, each.b)
        squares = sum(count * (got - expected) ** 2 for got, count in each.pairs.items())
        seen[each.a, each.b] = seen[each.b, each.a] = squares
    noise = laplacian(information * (seen + _CAUTION) / (information + _CAUTION))
    # Each row says how far a surprise in each entrant's points moves one rating.
    influences = covariance(information)
    influences -= influences[pack].mean(axis=0)
    variances = ((influences @ noise) * influences).sum(axis=1)
    elos = ELO_PER_LOGIT * (strengths - strengths[pack].mean())
    reach = ELO_PER_LOGIT * Z95 * (_WIDENING if paired_by_rating else 1)
    spreads = numpy.maximum(reach * numpy.sqrt(variances), _FINEST_ELO)
    return [
        Rating(elo, (_rounded(elo - spread), _rounded(elo + spread)))
        for elo, spread in zip(map(_rounded, elos.tolist()), spreads.tolist(), strict=True)
    ]


def find_pack(entrants: int, meetings: Sequence[Meeting], absent: Collection[int]) -> set[int]:
    """The largest group whose members have all taken points off each other, if at some removes.

    How far anybody else is from them is guesswork, which would blur an average that included him.
    """
    present = [each for each in range(entrants) if each not in absent]
    if len(present) < 2:  # A pack of one would be at zero by definition, with no interval.
        present = list(range(entrants))
    dented = (_points_taken(entrants, meetings) + numpy.eye(entrants) > 0)[present][:, present]
    for between in range(len(present)):
        dented[dented[:, between]] |= dented[between]
    sizes = (dented & dented.T).sum(axis=1)
    return {each for each, size in zip(present, sizes, strict=True) if size == sizes.max()}


def _points_taken(entrants: int, meetings: Sequence[Meeting]) -> Array:
    """By each row's entrant, off each column's."""
    points = numpy.zeros((entrants, entrants))
    for each in meetings:
        points[each.a, each.b] = each.points
        points[each.b, each.a] = each.fights - each.points
    return points


def _rounded(elo: float) -> float:
    """So that equal records tie, on any machine."""
    return round(elo, 2) + 0.0


def with_prior(points: Array) -> Array:
    others = 1 - numpy.eye(len(points))
    return points + others / (2 * (len(points) - 1))


def fit(points: Array, start: Array, steps: int = _MOST_STEPS) -> Array:
    """The likeliest strengths, by Newton's method with no step longer than one logit."""
    strengths, fights = start, points + points.T
    for _ in range(steps):
        chance = chances(strengths)
        slope = (points - fights * chance).sum(axis=1)
        step = numpy.linalg.solve(laplacian(fights * chance * chance.T) + 1, slope)
        longest = numpy.abs(step).max()
        strengths = strengths + step / max(longest, 1)
        if longest < _CLOSE_ENOUGH:
            break
    return strengths


def chances(strengths: Array) -> Array:
    """Each row's expected score against each column."""
    odds = numpy.exp(strengths)
    chance: Array = odds[:, None] / (odds[:, None] + odds)
    return chance


def information_in(points: Array, strengths: Array) -> Array:
    """The variance of each two entrants' points, were all their fights independent."""
    chance = chances(strengths)
    return (points + points.T) * chance * chance.T


def covariance(information: Array) -> Array:
    """Of the strengths, which is good for their differences. Adding 1 throughout pins their sum."""
    return numpy.asarray(numpy.linalg.inv(laplacian(information) + 1), numpy.float64)


def laplacian(weights: Array) -> Array:
    matrix: Array = numpy.diag(weights.sum(axis=1)) - weights
    return matrix
