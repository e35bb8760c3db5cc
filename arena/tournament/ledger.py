"""One pairing's rows in the database: what it has played, and which of that counts."""

from collections.abc import Sequence
from typing import NamedTuple

from .database import Database
from .fingerprints import Version
from .judging import BatchReport
from .settings import PlannedBatch

LOGGED_PAIRS = 2  # Each scenario's first, which are logged however they end.
_SCORES = frozenset((0.0, 0.5, 1.0))


class StoredFight(NamedTuple):
    scenario: int
    pair: int
    leg: int
    seed: int
    rounds: int | None  # None if it was forfeited unplayed.
    a_score: float
    a_forfeited: bool
    b_forfeited: bool
    a_faults: int = 0
    b_faults: int = 0


class Ledger:
    def __init__(self, database: Database, a: Version, b: Version) -> None:
        self._database, self._ids, self._names = database, (a.id, b.id), (a.name, b.name)

    def played(self, plan: PlannedBatch) -> list[StoredFight]:
        """Those of the batch that are stored, which are always its first so many."""
        rows = self._database.execute(
            "SELECT * FROM played WHERE a = ? AND b = ? AND scenario = ? AND leg = ? "
            "AND pair >= ? AND pair < ? ORDER BY pair",
            *(*self._ids, plan.scenario, plan.leg, plan.pairs.start, plan.pairs.stop),
        )
        return [StoredFight(*row[2:]) for row in rows]

    def size(self, pairs: range) -> int:
        ((fights,),) = self._database.execute(
            "SELECT count(*) FROM played WHERE a = ? AND b = ? AND pair >= ? AND pair < ?",
            *(*self._ids, pairs.start, pairs.stop),
        )
        return int(fights)

    def count(self, fights: Sequence[StoredFight]) -> None:
        self._database.insert("fights", [(*self._names, *each) for each in fights])

    def unlogged_scores(self, plan: PlannedBatch) -> frozenset[float]:
        """Of its leg alone, whose fights are played in one order however the pairs have grown."""
        rows = self._database.execute(
            "SELECT a_score FROM logs JOIN played USING (a, b, scenario, pair, leg) "
            "WHERE a = ? AND b = ? AND scenario = ? AND leg = ?",
            *(*self._ids, plan.scenario, plan.leg),
        )
        return _SCORES - {score for (score,) in rows}

    def store(self, plan: PlannedBatch, report: BatchReport) -> None:
        """`plan` has just the pairs that the report is of."""
        insert, unlogged = self._database.insert, self.unlogged_scores(plan)
        for pair, record in zip(plan.pairs, report.records, strict=False):
            a, b = record.entrants
            place = (*self._ids, plan.scenario, pair, plan.leg)
            result = (a.score, a.forfeited, b.forfeited, a.faults, b.faults)
            insert("played", [(*place, record.seed, record.rounds, *result)])
            insert("other_faults", [(*place, *each) for each in record.other_faults.items()])
            for id, his in zip(self._ids, record.entrants, strict=True):
                insert(
                    "faults", [(*place, id, it.actor, it.cause, it.detail) for it in his.details]
                )
            if record.log and (pair < LOGGED_PAIRS or a.score in unlogged):
                insert("logs", [(*place, record.log.packed)])
        first = (*self._ids, plan.scenario, plan.pairs.start, plan.leg)
        printed = zip(self._ids, report.stderr, strict=True)
        insert("stderr", [(*first, id, text) for id, text in printed if text])
