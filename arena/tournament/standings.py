"""The table, worked out from the database alone."""

from collections import Counter, defaultdict

import attrs

from ..statistics.intervals import Interval
from ..statistics.ratings import Meeting, Rating, rate
from .database import Database
from .evidence import other_faults
from .settings import ROUND_ROBIN, TournamentSettings

_TOTALS = """
SELECT a, b, a_score, count(*), sum(a_forfeited), sum(b_forfeited), sum(a_faults), sum(b_faults)
FROM fights GROUP BY a, b, a_score
"""
_PAIRS = """
SELECT a, b, points, count(*) FROM (
    SELECT a, b, sum(a_score) AS points FROM fights GROUP BY a, b, scenario, pair
    HAVING count(*) = 2
) GROUP BY a, b, points ORDER BY a, b, points
"""


@attrs.define
class HeadToHead:
    """An entrant's fights against one other. Its `score` counts a draw as half a win."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def fights(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.fights if self.fights else 0.5

    def add(self, score: float, fights: int) -> None:
        self.wins += fights * (score == 1)
        self.draws += fights * (score == 0.5)
        self.losses += fights * (score == 0)


@attrs.frozen(kw_only=True)
class Standing:
    """An entrant's row in the table. The intervals are 95%."""

    rank: int  # Equal ratings share one.
    agent: str  # The entrant's name.
    reference: str  # What was entered under that name.
    elo: float | None  # None if he was to meet nobody.
    elo_interval: Interval | None
    score: float | None  # None if he has no fights.
    wins: int
    draws: int
    losses: int
    forfeits: int
    faults: int
    folder: str  # Of his faults, standard error and replays, inside the tournament's.
    absent: bool  # He couldn't be loaded, or forfeited most of his fights.
    load_error: str | None = None  # Why he couldn't be loaded, which counts as one fault.


@attrs.frozen(kw_only=True)
class Tournament:
    """What `run_tournament` and `read_tournament` return: the keys of `tournament --json`."""

    seed: int
    scenarios: list[str]
    pairs: int
    finished: bool
    fights: int
    unplayed: int  # Among the fights: those forfeited without being played.
    other_faults: dict[str, int]  # By agent, those of the seats that are no entrant's.
    standings: list[Standing]  # Best first.
    crosstable: dict[str, dict[str, HeadToHead]]  # By entrant, then opponent.
    pairing: str = ROUND_ROBIN  # By "rating", the crosstable has only those who have met.
    # Those that changed the fights, such as "--rules wild". None if they weren't recorded.
    flags: list[str] | None = attrs.field(default=None, eq=False)

    @property
    def elo_span(self) -> Interval:
        """What a chart should cover. The absent would squeeze everybody else into a corner."""
        charted = [each for each in self.standings if not each.absent] or self.standings
        ends = [end for each in charted for end in each.elo_interval or ()]
        return min(ends, default=-1), max(ends, default=1)

    @property
    def paired(self) -> list[Standing]:
        """The standings of those who have anybody to meet."""
        return [each for each in self.standings if each.elo is not None]


def build_standings(settings: TournamentSettings, database: Database) -> Tournament:
    names = list(settings.entrants)
    against = {name: defaultdict[str, HeadToHead](HeadToHead) for name in names}
    overall = {name: HeadToHead() for name in names}
    forfeits, faults = Counter[str](), Counter[str]()
    for a, b, score, fights, a_forfeits, b_forfeits, a_faults, b_faults in database.execute(
        _TOTALS
    ):
        for name, other, his_score in ((a, b, score), (b, a, 1 - score)):
            against[name][other].add(his_score, fights)
            overall[name].add(his_score, fights)
        forfeits.update({a: a_forfeits, b: b_forfeits})
        faults.update({a: a_faults, b: b_faults})

    absent = {name for name in names if 2 * forfeits[name] > overall[name].fights}
    absent.update(settings.unpaired)
    ratings = _ratings(settings, absent, database)
    merits = {name: (name not in settings.unpaired, 0.0) for name in names}
    merits |= {name: (True, rating.elo) for name, rating in ratings.items()}
    folders = dict(database.execute("SELECT name, folder FROM entrants"))
    load_errors = dict(database.execute("SELECT name, load_error FROM entrants"))
    order = sorted(names, key=merits.__getitem__, reverse=True)
    standings = [
        Standing(
            rank=1 + sum(other > merits[name] for other in merits.values()),
            agent=name,
            reference=settings.entrants[name],
            elo=ratings[name].elo if name in ratings else None,
            elo_interval=ratings[name].interval if name in ratings else None,
            score=overall[name].score if overall[name].fights else None,
            wins=overall[name].wins,
            draws=overall[name].draws,
            losses=overall[name].losses,
            forfeits=forfeits[name],
            faults=faults[name] + bool(load_errors[name]),
            folder=f"entrants/{folders[name]}",
            absent=name in absent,
            load_error=load_errors[name],
        )
        for name in order
    ]

    def row(name: str) -> dict[str, HeadToHead]:
        met = against[name]
        if settings.pairing == ROUND_ROBIN and name not in settings.unpaired:
            others = [each for each in order if each not in settings.unpaired]
        else:
            others = [each for each in order if each in met]
        return {other: met[other] for other in others if other != name}

    ((fights, played),) = database.execute("SELECT count(*), count(rounds) FROM fights")
    return Tournament(
        seed=settings.seed,
        scenarios=[digest.name for digest in settings.scenarios],
        pairs=settings.pairs,
        finished=fights == settings.fights,
        fights=fights,
        unplayed=fights - played,
        other_faults=other_faults(database),
        standings=standings,
        crosstable={name: row(name) for name in order},
        pairing=settings.pairing,
        flags=settings.flags,
    )


def _ratings(
    settings: TournamentSettings, absent: set[str], database: Database
) -> dict[str, Rating]:
    names, by_rating = settings.paired, settings.pairing != ROUND_ROBIN
    if not settings.fights:
        return {}
    index = {name: number for number, name in enumerate(names)}
    pairs: defaultdict[tuple[int, int], dict[float, int]] = defaultdict(dict)
    for a, b, points, count in database.execute(_PAIRS):
        pairs[index[a], index[b]][points] = count
    meetings = [Meeting(a, b, counts) for (a, b), counts in pairs.items()]
    ratings = rate(len(names), meetings, {index[name] for name in absent & index.keys()}, by_rating)
    return dict(zip(names, ratings, strict=True))
