"""What the database holds on the fights that count: results, faults, output and logs."""

from collections import defaultdict
from collections.abc import Iterator

import attrs

from .database import Database


def _counted(table: str) -> str:
    """Its rows as `it`, each with its row in `fights`."""
    return f"""
        {table} AS it
        CROSS JOIN entrants AS first ON first.version = it.a
        CROSS JOIN entrants AS second ON second.version = it.b
        CROSS JOIN fights ON rounds IS NOT NULL
            AND (fights.a, fights.b, fights.scenario, fights.pair, fights.leg)
            = (first.name, second.name, it.scenario, it.pair, it.leg)
    """


_OPPONENT = "CASE entrant WHEN it.a THEN second.name ELSE first.name END"
_HIS_IN_ORDER = """
    WHERE entrant = (SELECT version FROM entrants WHERE name = ?)
    ORDER BY first.name, second.name, it.rowid
"""
_FIGHT = """
    fights.a, fights.b, fights.scenario, fights.pair, fights.leg,
    seed, rounds, a_score, a_forfeited OR b_forfeited
"""


@attrs.frozen
class Fight:
    a: str
    b: str
    scenario: int
    pair: int
    leg: int  # 0 if `a` had the scenario's first side.
    seed: int
    rounds: int | None  # None if it wasn't played.
    a_score: float
    forfeited: bool

    def score_of(self, name: str) -> float:
        return self.a_score if name == self.a else 1 - self.a_score

    def opponent_of(self, name: str) -> str:
        return self.b if name == self.a else self.a

    @property
    def by_side(self) -> tuple[str, str]:
        return (self.b, self.a) if self.leg else (self.a, self.b)


@attrs.frozen
class StoredFault:
    opponent: str
    scenario: int
    seed: int
    actor: str
    cause: str
    detail: str


@attrs.frozen
class Printed:
    opponent: str
    scenario: int
    text: str


def other_faults(database: Database) -> dict[str, int]:
    query = f"SELECT agent, sum(faults) FROM {_counted('other_faults')} GROUP BY agent"
    return dict(database.execute(query))


def faults_of(database: Database, name: str) -> list[StoredFault]:
    columns = f"{_OPPONENT}, it.scenario, seed, actor, cause, detail"
    query = f"SELECT {columns} FROM {_counted('faults')} {_HIS_IN_ORDER}"
    return [StoredFault(*row) for row in database.execute(query, name)]


def printed_by(database: Database, name: str) -> Iterator[Printed]:
    query = f"SELECT {_OPPONENT}, it.scenario, text FROM {_counted('stderr')} {_HIS_IN_ORDER}"
    return (Printed(*row) for row in database.execute(query, name))


def fights_between(database: Database, a: str, b: str, most_pairs: int) -> list[Fight]:
    query = f"SELECT {_FIGHT} FROM fights WHERE a = ? AND b = ? AND pair < ?"
    query += " ORDER BY scenario, pair, leg"
    return [Fight(*row) for row in database.execute(query, a, b, most_pairs)]


def logged_fights(database: Database) -> list[Fight]:
    """In order of pairing, scenario, pair and leg."""
    query = f"SELECT {_FIGHT} FROM {_counted('logs')} ORDER BY 1, 2, 3, 4, 5"
    return [Fight(*row) for row in database.execute(query)]


def by_entrant(fights: list[Fight]) -> defaultdict[str, list[Fight]]:
    grouped = defaultdict[str, list[Fight]](list)
    for fight in fights:
        grouped[fight.a].append(fight)
        grouped[fight.b].append(fight)
    return grouped


def packed_log(database: Database, fight: Fight) -> bytes:
    """Whole, with both entrants' secrets."""
    version = "(SELECT version FROM entrants WHERE name = ?)"
    ((log,),) = database.execute(
        f"SELECT log FROM logs WHERE (a, b, scenario, pair, leg) = ({version}, {version}, ?, ?, ?)",
        *(fight.a, fight.b, fight.scenario, fight.pair, fight.leg),
    )
    return bytes(log)
