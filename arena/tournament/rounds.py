"""Who meets whom, and playing it out. A round robin is one round, and pairing by rating is many."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import combinations

from ..running.scheduler import Scheduler
from ..statistics.matchmaking import Matchmaker
from .entrants import Entrant
from .pairing import Pairing, TournamentRun
from .settings import ROUND_ROBIN

LOGGED_MEETINGS = 1000  # The first of those paired by rating. Logs of all would fill a disk.


class Rounds:
    def __init__(self, field: Sequence[Entrant], run: TournamentRun) -> None:
        schedule = _round_robin if run.settings.pairing == ROUND_ROBIN else _by_rating
        paired = [each for each in field if each.name not in run.settings.unpaired]
        self._rounds = schedule(paired, run)

    def draw(self) -> tuple[list[Pairing], int]:
        """The next pairings that have fights to play, and how many were found to be done.

        It is called in a transaction, and again only when those pairings have been played.
        """
        done = 0
        for pairings in self._rounds:
            done += sum(each.fights_done for each in pairings)
            if unfinished := [each for each in pairings if not each.is_over]:
                return unfinished, done
        return [], done


def _round_robin(field: Sequence[Entrant], run: TournamentRun) -> Iterator[list[Pairing]]:
    yield [Pairing(a, b, range(run.settings.pairs), run) for a, b in combinations(field, 2)]


def _by_rating(field: Sequence[Entrant], run: TournamentRun) -> Iterator[list[Pairing]]:
    settings, meetings = run.settings, 0
    if not settings.fights:
        return
    matchmaker = Matchmaker(settings.paired, settings.seed, 2 * len(settings.scenarios))
    for _ in range(settings.pairs):
        pairings = {}
        for a, b in matchmaker.next_round():
            pair, keeps_logs = matchmaker.times_met(a, b), meetings < LOGGED_MEETINGS
            pairings[a, b] = Pairing(field[a], field[b], range(pair, pair + 1), run, keeps_logs)
            meetings += 1
        yield list(pairings.values())
        for (a, b), pairing in pairings.items():
            matchmaker.add_meeting(a, b, pairing.points_for_a)


def play_round(pairings: Sequence[Pairing], scheduler: Scheduler) -> None:
    waiting = deque(pairings)
    begun: list[Pairing] = []
    while True:
        while scheduler.in_flight < scheduler.capacity:
            if any(each.start_batch() for each in begun):
                continue
            if not waiting:
                break
            begun.append(waiting.popleft())
        if not scheduler.in_flight:
            return
        scheduler.collect()
        for pairing in begun:
            pairing.store_finished_batches()
        begun = [each for each in begun if not each.is_over]
