"""How many fights pairing by rating needs to rank a field as well as a round robin does.

    python bench/pairing.py ENTRANTS SPREAD SEEDS TRIALS

True ratings are drawn from a normal curve whose standard deviation is SPREAD Elo, and fights are
coin tosses at the odds that those give. The round robin has `-n SEEDS`, in three scenarios. A
ranking's error is the share of all twos of entrants that it puts in the wrong order.
"""

import sys
from collections import Counter, defaultdict
from itertools import combinations, count

import numpy

from sixgun.arena.statistics.intervals import score_of
from sixgun.arena.statistics.matchmaking import Matchmaker, meetings_a_round
from sixgun.arena.statistics.ratings import Meeting, find_pack, rate

SCENARIOS = 3
FIGHTS_A_MEETING = 2 * SCENARIOS
LOOKS = 20  # At the table, in as many fights as the round robin's.


class Field:
    def __init__(self, entrants, spread, seed):
        self._rng = numpy.random.default_rng(seed)
        self._elos = self._rng.normal(0, spread, entrants)
        self._pairs = defaultdict(Counter)
        self._by_rating = False
        self._matchmaker = Matchmaker(list(map(str, range(entrants))), seed, FIGHTS_A_MEETING)

    def meet(self, a, b, seeds=1):
        chance = score_of(self._elos[a] - self._elos[b])
        points = self._rng.binomial(2, chance, seeds * SCENARIOS).tolist()
        self._pairs[a, b].update(points)
        return sum(points)

    def play_round_robin(self, seeds):
        for a, b in combinations(range(len(self._elos)), 2):
            self.meet(a, b, seeds)

    def play_rounds(self, rounds):
        self._by_rating = True
        for _ in range(rounds):
            for a, b in self._matchmaker.next_round():
                self._matchmaker.add_meeting(a, b, self.meet(a, b))

    def measure(self):
        """The ranking's error, and the share of the intervals that hold the true rating."""
        entrants = len(self._elos)
        meetings = [Meeting(a, b, pairs) for (a, b), pairs in self._pairs.items()]
        ratings = rate(entrants, meetings, paired_by_rating=self._by_rating)
        truth = self._elos - self._elos[sorted(find_pack(entrants, meetings, ()))].mean()
        found = numpy.array([each.elo for each in ratings])
        agreement = numpy.sign(found[:, None] - found) * numpy.sign(truth[:, None] - truth)
        low, high = numpy.array([each.interval for each in ratings]).T
        error = (1 - agreement.sum() / (entrants * (entrants - 1))) / 2
        return error, numpy.mean((low <= truth) & (truth <= high))


def mean_measures(fields):
    return numpy.mean([field.measure() for field in fields], axis=0)


def main(entrants, spread, seeds, trials):
    fields = [Field(entrants, spread, trial) for trial in range(trials)]
    for field in fields:
        field.play_round_robin(seeds)
    target, covered = mean_measures(fields)
    whole = entrants * (entrants - 1) * seeds * SCENARIOS
    print(f"round robin: {whole:,} fights, error {target:.2%}, intervals cover {covered:.1%}")

    fields = [Field(entrants, spread, trial) for trial in range(trials)]
    stride = max(seeds * (entrants - 1) // LOOKS, 1)
    for rounds in count(stride, stride):
        for field in fields:
            field.play_rounds(stride)
        error, covered = mean_measures(fields)
        fights = rounds * meetings_a_round(entrants) * FIGHTS_A_MEETING
        print(
            f"by rating, -n {rounds}: {fights:,} fights ({fights / whole:.0%}), "
            f"error {error:.2%}, intervals cover {covered:.1%}",
            flush=True,
        )
        if error <= target:
            return


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
