"""The page in an entrant's own folder, which adds its faults and its habits to its results."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from pathlib import Path

import attrs
import msgspec

from sixgun.engine import InputError

from ...reviews.habits import LEAST_FIGHTS
from ...reviews.reviewing import Reviewer
from ...tournament.evidence import Fight, StoredFault
from ...tournament.ledger import LOGGED_PAIRS
from ...tournament.pairing import TournamentRun
from ...tournament.redaction import Redactor
from ...tournament.standings import Standing, Tournament
from ..replay import replay_page, step_of
from ..replay.judging import Judgement
from ..tournament_pages import render_tournament_page
from .files import is_written, remove_page, renderer_digest, short_digest, write_page
from .habit_titles import title_of
from .losses import write_loss_replays
from .origins import origin_of
from .results import Results

PAGE = "index.html"
MOST_HABITS, MOST_FAULTS = 3, 10
MOST_REVIEWED, MOST_REVIEWED_IN_ALL = 12, 300  # Fights.
_FIGHTS_FOR_EACH_REVIEWED = 6  # Keeps a small tournament quick.
_EFFORT = 0.1  # Of a review's.
_OWN_AGENT = "your entry"


class ShownHabit(msgspec.Struct, frozen=True):
    title: str
    cost: str
    example: str
    replay: str  # The page of the example's fight, beside the entrant's.
    step: int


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

    def write(
        self,
        home: Path,
        entrant: Standing,
        faults: Sequence[StoredFault],
        advice: str,
        logged: Sequence[Fight],
        losses: Mapping[Path, Fight],
    ) -> None:
        sample = self._sample(entrant, logged)
        page = render_tournament_page(
            "author",
            self.tournament,
            entrant=entrant,
            results=self.results.by_entrant[entrant.agent],
            scenarios=self.run.scenarios,
            links=None,
            load_error=self.redactor.text(entrant.load_error or ""),
            faults=_commonest(faults),
            faults_kept=len(faults),
            advice=advice,
            losses=write_loss_replays(home / PAGE, entrant.agent, losses, self.run, self.redactor),
            habits=self._habits(home, entrant.agent, sample),
            reviewed=len(sample),
        )
        write_page(home / PAGE, page)

    def _sample(self, entrant: Standing, logged: Sequence[Fight]) -> list[Fight]:
        """By lot, from the fights that were logged however they ended."""
        fights = entrant.wins + entrant.draws + entrant.losses
        share = ceil(MOST_REVIEWED_IN_ALL / len(self.tournament.standings))
        size = min(MOST_REVIEWED, share, max(fights // _FIGHTS_FOR_EACH_REVIEWED, LEAST_FIGHTS))
        fair = [each for each in logged if each.pair < LOGGED_PAIRS and not each.forfeited]
        fair.sort(key=lambda each: short_digest(each.seed, each.leg))
        return fair[:size]

    def _habits(self, home: Path, name: str, sample: Sequence[Fight]) -> list[ShownHabit] | None:
        """They are kept until the sample changes."""
        database, version = self.run.database, self.run.versions[name].id
        key = short_digest(sample, self.run.settings.flags, renderer_digest())
        query = "SELECT review FROM habits WHERE name = ? AND version = ? AND sample = ?"
        for (stored,) in list(database.execute(query, name, version, key)):
            habits: list[ShownHabit] | None = msgspec.json.decode(
                stored, type=list[ShownHabit] | None
            )
            if all(is_written(home / each.replay) for each in habits or ()):
                return habits
        database.execute("DELETE FROM habits WHERE name = ?", name)
        for page in home.glob("habit-?.html"):
            remove_page(page)
        habits = self._review(home, name, sample)
        database.insert("habits", [(name, version, key, msgspec.json.encode(habits))])
        return habits

    def _review(self, home: Path, name: str, sample: Sequence[Fight]) -> list[ShownHabit] | None:
        logs = {
            str(number): attrs.evolve(
                self.redactor.opened_log(fight, name, _OWN_AGENT), path=Path(str(number))
            )
            for number, fight in enumerate(sample)
        }
        try:
            reviewer = Reviewer(logs.values(), _OWN_AGENT, _EFFORT)
            habits = reviewer.review(of_fights=False, most_habits=MOST_HABITS).habits
        except InputError:  # There are no fights, or today's rules don't bear them out.
            return None
        shown = []
        for number, habit in enumerate(habits, 1):
            replay, worst, log = f"habit-{number}.html", habit.example, logs[habit.log]
            origin = origin_of(sample[int(habit.log)], self.run, {"Your entry": PAGE})
            write_page(home / replay, replay_page(log, Judgement(mistakes=[worst]), origin))
            when = f"Round {worst.round}" if worst.round else "In the opening"
            example = f"{when}, {worst.actor}: {worst.in_words()}"
            step = step_of(worst, log)
            shown.append(ShownHabit(title_of(habit), habit.cost_in_words(), example, replay, step))
        return shown


def _commonest(faults: Sequence[StoredFault]) -> list[ShownFault]:
    counts = Counter((each.cause, each.detail) for each in faults)
    firsts = {(each.cause, each.detail): each for each in reversed(faults)}
    return [ShownFault(firsts[kind], times) for kind, times in counts.most_common(MOST_FAULTS)]
