"""The page in an entrant's own folder, which adds its faults and its habits to its results."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from pathlib import Path

import attrs
import msgspec

from ...reviews.habits import LEAST_FIGHTS
from ...running.task_queue import TaskQueue
from ...tournament.evidence import Fight, StoredFault
from ...tournament.ledger import LOGGED_PAIRS
from ...tournament.pairing import TournamentRun
from ...tournament.redaction import Redactor
from ...tournament.standings import Standing, Tournament
from ..tournament_pages import render_tournament_page
from .files import is_written, remove_page, renderer_digest, short_digest, write_page
from .habits import OWN_AGENT, HabitsReview, ShownHabit, review_habits
from .losses import write_loss_replays
from .origins import origin_of
from .results import Results

PAGE = "index.html"
MOST_FAULTS = 10
MOST_REVIEWED, MOST_REVIEWED_IN_ALL = 12, 300  # Fights.
_FIGHTS_FOR_EACH_REVIEWED = 6  # Keeps a small tournament quick.


@attrs.frozen
class ShownFault:
    first: StoredFault
    times: int


@attrs.frozen
class PrivatePages:
    tournament: Tournament
    results: Results
    run: TournamentRun
    redactor: Redactor
    tasks: TaskQueue

    def write(
        self,
        home: Path,
        entrant: Standing,
        faults: Sequence[StoredFault],
        advice: str,
        logged: Sequence[Fight],
        losses: Mapping[Path, Fight],
    ) -> None:
        name, sample = entrant.agent, self._sample(entrant, logged)
        shown = write_loss_replays(home / PAGE, name, losses, self.run, self.redactor, self.tasks)

        def write_with(habits: list[ShownHabit] | None) -> None:
            page = render_tournament_page(
                "author",
                self.tournament,
                entrant=entrant,
                results=self.results.by_entrant[name],
                scenarios=self.run.scenarios,
                links=None,
                load_error=self.redactor.text(entrant.load_error or ""),
                faults=_commonest(faults),
                faults_kept=len(faults),
                advice=advice,
                losses=shown,
                habits=habits,
                reviewed=len(sample),
            )
            write_page(home / PAGE, page)

        self._find_habits(home, name, sample, write_with)

    def _sample(self, entrant: Standing, logged: Sequence[Fight]) -> list[Fight]:
        """By lot, from the fights that were logged however they ended."""
        fights = entrant.wins + entrant.draws + entrant.losses
        share = ceil(MOST_REVIEWED_IN_ALL / len(self.tournament.standings))
        size = min(MOST_REVIEWED, share, max(fights // _FIGHTS_FOR_EACH_REVIEWED, LEAST_FIGHTS))
        fair = [each for each in logged if each.pair < LOGGED_PAIRS and not each.forfeited]
        fair.sort(key=lambda each: short_digest(each.seed, each.leg))
        return fair[:size]

    def _find_habits(
        self,
        home: Path,
        name: str,
        sample: Sequence[Fight],
        then: Callable[[list[ShownHabit] | None], None],
    ) -> None:
        """They are kept until the sample changes."""
        database, version = self.run.database, self.run.versions[name].id
        key = short_digest(sample, self.run.settings.flags, renderer_digest())
        query = "SELECT review FROM habits WHERE name = ? AND version = ? AND sample = ?"
        for (stored,) in list(database.execute(query, name, version, key)):
            habits: list[ShownHabit] | None = msgspec.json.decode(
                stored, type=list[ShownHabit] | None
            )
            if all(is_written(home / each.replay) for each in habits or ()):
                self.tasks.after_those_so_far(partial(then, habits))
                return
        database.execute("DELETE FROM habits WHERE name = ?", name)
        for page in home.glob("habit-?.html"):
            remove_page(page)

        def keep(review: HabitsReview) -> None:
            for file, page in review.replays.items():
                write_page(home / file, page)
            database.insert("habits", [(name, version, key, msgspec.json.encode(review.habits))])
            then(review.habits)

        logs = [self.redactor.log(fight, name, OWN_AGENT) for fight in sample]
        origins = [origin_of(fight, self.run, {"Your entry": PAGE}) for fight in sample]
        self.tasks.add(partial(review_habits, logs, origins), keep)


def _commonest(faults: Sequence[StoredFault]) -> list[ShownFault]:
    counts = Counter((each.cause, each.detail) for each in faults)
    firsts = {(each.cause, each.detail): each for each in reversed(faults)}
    return [ShownFault(firsts[kind], times) for kind, times in counts.most_common(MOST_FAULTS)]
