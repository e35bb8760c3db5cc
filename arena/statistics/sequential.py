"""A sequential test of a mean score, which may be looked at after every pair of fights.

To test "the mean is at most m", bet a fixed share of one's wealth on each pair scoring above m, at
fair odds. If the claim is true, no way of betting multiplies the wealth by 40, ever, with a chance
over 1 in 40 (Ville's inequality). That assumes nothing about the scores but that they lie in 0..1.
Pairs may come from several scenarios, so long as each has had equally many at every look.
"""

from collections.abc import Mapping
from math import exp, log
from typing import Literal

from .intervals import Interval

Verdict = Literal["better", "worse", "same", "undecided"]
Scores = Mapping[float, int]  # How many pairs made each score.

ERROR_RATE = 0.025  # In each direction.
# The wealth is split evenly among these. Bold ones find big differences, shy ones small.
_STAKES = (0.95, 0.7, 0.45, 0.28, 0.17, 0.1, 0.05, 0.025)
_ENOUGH = len(_STAKES) / ERROR_RATE
_HALVINGS = 40


def _is_above(scores: Scores, mean: float) -> bool:
    wealth = 0.0
    for stake in _STAKES:
        growth = sum(n * log(1 + stake * (score / mean - 1)) for score, n in scores.items())
        wealth += exp(min(growth, _ENOUGH))
    return wealth >= _ENOUGH


def _mirrored(scores: Scores) -> Scores:
    return {1 - score: pairs for score, pairs in scores.items()}


def judge(scores: Scores, margin: float) -> Verdict:
    """`same` means that the mean is within `margin` of a half."""
    mirrored = _mirrored(scores)
    if _is_above(scores, 0.5):
        return "better"
    if _is_above(mirrored, 0.5):
        return "worse"
    if _is_above(scores, 0.5 - margin) and _is_above(mirrored, 0.5 - margin):
        return "same"
    return "undecided"


def mean_interval(scores: Scores) -> Interval:
    """The means that are not ruled out: a 95% interval, wherever the test stopped."""
    return _lowest_mean(scores), 1 - _lowest_mean(_mirrored(scores))


def _lowest_mean(scores: Scores) -> float:
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if _is_above(scores, middle) else (low, middle)
    return low
