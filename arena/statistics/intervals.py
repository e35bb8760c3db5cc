"""95% intervals for shares and their differences, and the Elo scale."""

from collections.abc import Mapping, Sequence
from math import fsum, log, sqrt

Interval = tuple[float, float]

Z95 = 1.959963984540054
ELO_PER_LOGIT = 400 / log(10)
MAX_ELO = 2000.0  # Stands for infinity, which JSON can't hold.


def share_interval(count: int, total: int) -> Interval:
    """Wilson's score interval, which keeps its width at none and at all."""
    padded = total + Z95**2
    middle = (count + Z95**2 / 2) / padded
    spread = Z95 * sqrt(count * (total - count) / total + Z95**2 / 4) / padded
    return (0.0 if count == 0 else middle - spread, 1.0 if count == total else middle + spread)


def change_interval(gained: int, lost: int, total: int) -> Interval:
    """Bonett and Price's interval for the change in a share, measured twice on the same seeds."""
    up, down = (gained + 1) / (total + 2), (lost + 1) / (total + 2)
    spread = Z95 * sqrt((up + down - (up - down) ** 2) / (total + 2))
    return (max(-1.0, up - down - spread), min(1.0, up - down + spread))


def mean_error(values: Sequence[float], unseen: float) -> float:
    """Half the way to either end of a 95% interval for their mean, by Student's t.

    Their spread counts one `unseen` value too, since a few may all miss what is rare and large.
    """
    count, mean = len(values), fsum(values) / len(values)
    variance = (unseen**2 + fsum((value - mean) ** 2 for value in values)) / (count - 1)
    t = Z95 + 2.37 / (count - 2.2)  # Within 3% of the quantile, from four values up.
    return t * sqrt(variance / count) / 2


def percentile(counts: Mapping[int, int], percent: int) -> int:
    """The least value that this percentage of the counted values are at or below."""
    needed, seen = percent * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if 100 * seen >= needed:
            break
    return value


def elo_of(score: float) -> float:
    """The difference in rating at which the expected score is this."""
    if not 0 < score < 1:
        return MAX_ELO if score >= 1 else -MAX_ELO
    return max(-MAX_ELO, min(MAX_ELO, ELO_PER_LOGIT * log(score / (1 - score))))


def score_of(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))
