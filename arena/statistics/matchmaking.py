"""Pairing by rating: round by round, the meetings that should do most to settle the ranking.

A round follows from the seed, the names and the results of the rounds before it, and nothing else.
"""

import hashlib
from collections.abc import Sequence
from math import log

import numpy

from .ratings import Array, chances, covariance, fit, information_in, laplacian, with_prior

_STEPS_A_ROUND = 2  # Of the fit, which starts from the last round's.
_DIGITS = 6  # Of a meeting's worth. Machines differ only in later ones.
# How far lots may outweigh worth. They vary each entrant's opponents, and since a lot belongs to
# two names, a field that has changed a little still gets many of the same meetings.
_WEIGHT_OF_LOTS = 0.5
_REPEAT_DISCOUNT, _PROHIBITIVE = log(2), 1000.0  # From the logarithm of the worth.


def meetings_a_round(entrants: int) -> int:
    return (entrants + 1) // 2 if entrants > 1 else 0


class Matchmaker:
    def __init__(self, names: Sequence[str], seed: int, fights_a_meeting: int) -> None:
        self._fights_a_meeting = fights_a_meeting
        digests = [hashlib.sha256(f"{seed} {name}".encode()).digest() for name in names]
        keys = numpy.array([int.from_bytes(each[:8]) for each in digests], numpy.uint64)
        self._keys = keys[:, None] + keys
        self._meetings = numpy.zeros_like(self._keys)
        self._points = numpy.zeros(self._keys.shape)
        self._strengths = numpy.zeros(len(names))

    def times_met(self, a: int, b: int) -> int:
        return int(self._meetings[a, b])

    def add_meeting(self, a: int, b: int, points_for_a: float) -> None:
        self._meetings[[a, b], [b, a]] += 1
        self._points[a, b] += points_for_a
        self._points[b, a] += self._fights_a_meeting - points_for_a

    def next_round(self) -> list[tuple[int, int]]:
        """Each has the lower index first. One entrant may be in several, and another in none."""
        points = with_prior(self._points)
        self._strengths = fit(points, self._strengths, _STEPS_A_ROUND)
        spread = covariance(information_in(points, self._strengths))
        worth = (numpy.log(self._worth(spread)) + _WEIGHT_OF_LOTS * self._lots()).round(_DIGITS)
        numpy.fill_diagonal(worth, -numpy.inf)
        # An entrant's second meeting in a round tells less than its first. Everybody gets a first.
        discount = _REPEAT_DISCOUNT if self._meetings.any() else _PROHIBITIVE
        chosen = []
        for _ in range(meetings_a_round(len(worth))):
            a, b = sorted(divmod(int(worth.argmax()), len(worth)))
            chosen.append((a, b))
            worth[a, b] = worth[b, a] = -numpy.inf
            for each in (a, b):
                worth[each] -= discount
                worth[:, each] -= discount
        return chosen

    def _worth(self, spread: Array) -> Array:
        """For each meeting, how far it would narrow the gaps whose sign is in doubt."""
        gaps, variances = self._strengths[:, None] - self._strengths, _of_differences(spread)
        doubt = numpy.exp(-(gaps**2) / (2 * variances)) / numpy.sqrt(variances)
        numpy.fill_diagonal(doubt, 0)
        doubt += 1e-6  # When every gap is sure, all count alike.
        narrowing = _of_differences(spread @ laplacian(doubt) @ spread)
        chance = chances(self._strengths)
        information = self._fights_a_meeting * chance * chance.T
        return narrowing * information / (1 + information * variances)

    def _lots(self) -> Array:
        """A Gumbel draw for each two entrants' next meeting, by the SplitMix64 hash."""
        bits = self._keys + self._meetings * numpy.uint64(0x9E3779B97F4A7C15)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            bits = (bits ^ (bits >> numpy.uint64(shift))) * numpy.uint64(factor)
        uniform = ((bits >> numpy.uint64(12)) + 0.5) / 2**52
        lots: Array = -numpy.log(-numpy.log(uniform))
        return lots


def _of_differences(matrix: Array) -> Array:
    """From the covariances of some numbers, the variance of each one less each other."""
    own = matrix.diagonal()
    variances: Array = own[:, None] + own - matrix - matrix.T
    numpy.fill_diagonal(variances, 1)
    return variances
