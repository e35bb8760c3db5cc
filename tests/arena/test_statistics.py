from itertools import combinations
from math import isfinite
from random import Random

import choix
import numpy
import pytest
from scipy.stats import binomtest

from sixgun.arena.statistics.intervals import (
    ELO_PER_LOGIT,
    elo_of,
    percentile,
    score_of,
    share_interval,
)
from sixgun.arena.statistics.matchmaking import Matchmaker
from sixgun.arena.statistics.ratings import Meeting, rate
from sixgun.arena.statistics.sequential import ERROR_RATE, judge, mean_interval
from support import calibration


@pytest.mark.parametrize(("count", "total"), [(0, 1), (0, 50), (7, 50), (50, 50), (999, 2000)])
def test_a_shares_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert share_interval(count, total) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("chance", [0.05, 0.5])
def test_a_shares_interval_covers_the_truth(chance):
    assert 0.93 < calibration.share_coverage(chance, 200, trials=1500) < 0.98


def test_a_changes_interval_covers_the_truth():
    assert 0.93 < calibration.change_coverage(0.2, 0.1, 200, trials=1500) < 0.97
    assert calibration.change_coverage(0.01, 0.0, 200, trials=500) > 0.93


def test_percentiles_are_values_that_occurred():
    counts = {1: 10, 2: 40, 9: 49, 30: 1}
    assert [percentile(counts, each) for each in (10, 11, 50, 51, 99, 100)] == [1, 2, 2, 9, 9, 30]


def test_the_elo_scale():
    assert elo_of(10 / 11) == pytest.approx(400)
    assert score_of(-400) == pytest.approx(1 / 11)
    assert isfinite(elo_of(0))


def test_equals_are_seldom_told_apart():
    verdicts, coverage, _ = calibration.comparisons(elo=0, trials=300)
    assert max(verdicts["better"], verdicts["worse"]) <= ERROR_RATE
    assert verdicts["same"] > 0.9
    assert coverage >= 0.95


def test_a_difference_as_big_as_the_margin_is_seldom_called_the_same():
    verdicts, coverage, _ = calibration.comparisons(elo=20, trials=300)
    assert verdicts["same"] <= ERROR_RATE
    assert verdicts["worse"] == 0
    assert coverage >= 0.95


def test_a_big_difference_is_found_soon():
    verdicts, coverage, fights = calibration.comparisons(elo=-150, trials=200)
    assert verdicts["worse"] == pytest.approx(1)
    assert fights <= 200
    assert coverage >= 0.95


def test_a_rare_disaster_is_not_mistaken_for_no_variance():
    assert judge({0.5: 20}, margin=0.03) == "undecided"
    low, high = mean_interval({0.5: 20})
    assert low < 0.45
    assert high == pytest.approx(1 - low)


def round_robin(elos, pairs, seed=1):
    rng = Random(seed)
    for a, b in combinations(range(len(elos)), 2):
        scores = calibration.pair_scores(rng, score_of(elos[a] - elos[b]), pairs, dice_decide=0)
        yield Meeting(a, b, {2 * score: count for score, count in scores.items()})


@pytest.mark.parametrize("elos", [(0, 120), (-300, -20, 0, 90, 250), (0, 50, 100, 3000)])
def test_ratings_agree_with_choix(elos):
    meetings = list(round_robin(elos, pairs=30))
    points = numpy.zeros((len(elos), len(elos)))
    for each in meetings:
        prior = 0.5 / (len(elos) - 1)
        points[each.a, each.b] = prior + each.points
        points[each.b, each.a] = prior + each.fights - each.points
    theirs = ELO_PER_LOGIT * choix.ilsr_pairwise_dense(points)
    ours = [rating.elo for rating in rate(len(elos), meetings)]
    assert [elo - ours[0] for elo in ours] == pytest.approx(theirs - theirs[0], abs=0.02)


def test_ratings_do_not_depend_on_order():
    meetings = list(round_robin((-100, 0, 30, 200), pairs=20))
    turned = [Meeting(m.b, m.a, {2 - p: n for p, n in m.pairs.items()}) for m in reversed(meetings)]
    assert rate(4, meetings) == rate(4, turned)


def test_a_draw_is_half_a_win():
    drawn, won = Meeting(0, 1, {1.5: 100}), Meeting(0, 1, {2.0: 50, 1.0: 50})
    assert rate(2, [drawn])[0].elo == rate(2, [won])[0].elo == pytest.approx(94.9, abs=0.1)


@pytest.mark.parametrize("pairs", [10, 100_000])
def test_an_unbeaten_entrant_has_a_finite_rating_and_is_clearly_ahead(pairs):
    best, worst = rate(2, [Meeting(0, 1, {2.0: pairs})])
    assert 0 < best.interval[0] < best.elo == -worst.elo < best.interval[1] < 5000


@pytest.mark.parametrize(
    ("elos", "pairs", "dice_decide"), [((-150, 0, 150), 10, 0), ((-30, 0, 30), 100, 0.6)]
)
def test_rating_intervals_cover_the_truth_and_no_more(elos, pairs, dice_decide):
    assert 0.93 < calibration.rating_coverage(elos, pairs, 500, dice_decide) < 0.98


def test_hopeless_entrants_do_not_blur_the_others_ratings():
    real = list(round_robin((0, 100), pairs=50))
    routs = [Meeting(a, b, {2.0: 50}) for a in (0, 1) for b in (2, 3, 4)]
    no_shows = [Meeting(a, b, {1.0: 50}) for a, b in combinations((2, 3, 4), 2)]
    alone, crowded = rate(2, real), rate(5, real + routs + no_shows, absent={2, 3, 4})
    assert crowded[0].interval == pytest.approx(alone[0].interval, abs=5)


@pytest.mark.parametrize(
    ("entrants", "meetings", "absent"),
    [
        (2, [Meeting(0, 1, {2.0: 4})], {1}),
        (3, [Meeting(0, 1, {2.0: 4}), Meeting(0, 2, {2.0: 4}), Meeting(1, 2, {1.0: 4})], {1, 2}),
        (2, [Meeting(0, 1, {1.0: 4})], {0, 1}),
        (2, [Meeting(0, 1, {1.0: 2_000_000})], set()),
        (3, [], set()),
    ],
)
def test_every_rating_lies_strictly_inside_its_interval(entrants, meetings, absent):
    for rating in rate(entrants, meetings, absent):
        assert rating.interval[0] < rating.elo < rating.interval[1]


def test_pairing_by_rating_spends_its_fights_where_the_order_is_in_doubt():
    elos, rng = [0, 5, 600, 1200, 1800, 1805], Random(1)
    matchmaker = Matchmaker("abcdef", seed=1, fights_a_meeting=6)
    for _ in range(40):
        for a, b in matchmaker.next_round():
            wins = sum(rng.random() < score_of(elos[a] - elos[b]) for _ in range(6))
            matchmaker.add_meeting(a, b, wins)
    often = sorted(combinations(range(6), 2), key=lambda two: -matchmaker.times_met(*two))
    assert set(often[:2]) == {(0, 1), (4, 5)}
