"""Error rates and coverage of the arena's statistics, on made-up fights whose truth is known.

The tests run a few trials of each. For the figures in docs/measurements.md:

    python tests/support/calibration.py 4000
"""

import sys
from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean, median

from sixgun.arena.comparison.running import DEFAULT_MARGIN, DEFAULT_MAX_FIGHTS, stretches
from sixgun.arena.statistics.intervals import change_interval, score_of, share_interval
from sixgun.arena.statistics.ratings import Meeting, find_pack, rate
from sixgun.arena.statistics.sequential import judge, mean_interval

WON_NEITHER_ONE_BOTH = (0.0, 0.5, 1.0)


def pair_scores(rng, score, pairs, dice_decide):
    """In a share of the pairs the dice pick the winning side, whoever sits there."""
    room = 1 - dice_decide
    win = 0.5 + (score - 0.5) / room
    weights = ((1 - win) ** 2 * room, 2 * win * (1 - win) * room + dice_decide, win**2 * room)
    return Counter(rng.choices(WON_NEITHER_ONE_BOTH, weights, k=pairs))


def comparisons(elo, trials, dice_decide=0.3, max_fights=DEFAULT_MAX_FIGHTS):
    """The share of each verdict, the interval's coverage, and the median number of fights."""
    rng, truth = Random(f"compare {elo}"), score_of(elo)
    verdicts, covered, fights = Counter(), 0, []
    for _ in range(trials):
        scores = Counter()
        for stretch in stretches(range(max_fights // 2), 1, has_code=False):
            scores.update(pair_scores(rng, truth, len(stretch), dice_decide))
            verdict = judge(scores, score_of(DEFAULT_MARGIN) - 0.5)
            if verdict != "undecided":
                break
        low, high = mean_interval(scores)
        verdicts[verdict] += 1 / trials
        covered += low <= truth <= high
        fights.append(2 * scores.total())
    return verdicts, covered / trials, median(fights)


def rating_coverage(elos, pairs, trials, dice_decide=0.0):
    rng, covered = Random(f"ratings {elos} {pairs}"), []
    for _ in range(trials):
        meetings = []
        for a, b in combinations(range(len(elos)), 2):
            scores = pair_scores(rng, score_of(elos[a] - elos[b]), pairs, dice_decide)
            meetings.append(Meeting(a, b, {2 * score: n for score, n in scores.items()}))
        zero = fmean(elos[each] for each in find_pack(len(elos), meetings, absent=()))
        for elo, rating in zip(elos, rate(len(elos), meetings), strict=True):
            covered.append(rating.interval[0] <= elo - zero <= rating.interval[1])
    return fmean(covered)


def share_coverage(chance, fights, trials):
    rng = Random(f"share {chance}")
    wins = (sum(rng.random() < chance for _ in range(fights)) for _ in range(trials))
    return fmean(low <= chance <= high for low, high in (share_interval(n, fights) for n in wins))


def change_coverage(gain, loss, fights, trials):
    rng, covered = Random(f"change {gain} {loss}"), []
    for _ in range(trials):
        shifts = rng.choices("+-=", (gain, loss, 1 - gain - loss), k=fights)
        low, high = change_interval(shifts.count("+"), shifts.count("-"), fights)
        covered.append(low <= gain - loss <= high)
    return fmean(covered)


def main(trials):
    for elo in (0, 10, 20, 50, 100, 200):
        verdicts, coverage, fights = comparisons(elo, trials)
        shares = ", ".join(f"{verdict} {share:.1%}" for verdict, share in sorted(verdicts.items()))
        print(f"compare, {elo} Elo: {shares}; coverage {coverage:.1%}; {fights:.0f} fights")
    for chance in (0.02, 0.12, 0.5):
        print(f"sim, {chance:.0%} in 2000: {share_coverage(chance, 2000, trials):.1%}")
    for gain, loss in ((0.01, 0.0), (0.2, 0.1)):
        print(f"sweep, +{gain:.0%} -{loss:.0%}: {change_coverage(gain, loss, 2000, trials):.1%}")
    for elos, pairs, dice_decide in (
        ((-200, -100, 0, 100, 200), 10, 0.0),
        ((-200, -100, 0, 100, 200), 100, 0.0),
        ((-600, -100, 0, 100, 600), 20, 0.0),
        ((-40, -20, 0, 20, 40), 100, 0.6),
    ):
        coverage = rating_coverage(elos, pairs, trials, dice_decide)
        print(f"tournament, {elos}, {pairs} pairs, {dice_decide:.0%} by the dice: {coverage:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
