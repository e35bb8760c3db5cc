"""A tournament's results, in SQLite. A batch goes in whole or not at all, however the run ends."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from sixgun.agents.bot_files.own_files import RESULTS_FILE
from sixgun.engine import InputError

from .judging import FightRecord
from .settings import PlannedBatch, TournamentSettings

FORMAT = 1
_LOCK_NAME = ".lock"

# In each table `a` and `b` are the pairing, `a` being the first by name.
# Only sixgun 0.1.0 wrote rows to `data_files`.
_SCHEMA = """
CREATE TABLE tournament (charter TEXT NOT NULL);
CREATE TABLE entrants (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);
CREATE TABLE data_files (entrant TEXT, path TEXT, digest TEXT, PRIMARY KEY (entrant, path));
CREATE TABLE fights (
    a TEXT, b TEXT, scenario INTEGER, pair INTEGER, leg INTEGER, seed INTEGER, rounds INTEGER,
    a_score REAL, a_forfeited INTEGER, b_forfeited INTEGER, a_faults INTEGER, b_faults INTEGER,
    PRIMARY KEY (a, b, scenario, pair, leg)
) WITHOUT ROWID;
CREATE TABLE pairings (
    a TEXT, b TEXT, fights INTEGER, a_running INTEGER, b_running INTEGER, PRIMARY KEY (a, b)
);
CREATE TABLE faults (
    a TEXT, b TEXT, entrant TEXT, scenario INTEGER, seed INTEGER,
    actor TEXT, cause TEXT, detail TEXT
);
CREATE INDEX faults_by_entrant ON faults (entrant, a, b);
CREATE TABLE stderr (a TEXT, b TEXT, entrant TEXT, scenario INTEGER, text TEXT);
CREATE INDEX stderr_by_entrant ON stderr (entrant, a, b);
CREATE TABLE replays (
    a TEXT, b TEXT, entrant TEXT, scenario INTEGER, seed INTEGER, log BLOB,
    PRIMARY KEY (entrant, a, b, scenario)
)
"""
# The faults of seats that are no entrant's. An older database may lack this table.
_OTHER_FAULTS = """
CREATE TABLE IF NOT EXISTS other_faults (a TEXT, b TEXT, agent TEXT, faults INTEGER)
"""
_BY_PAIRING = ("fights", "pairings", "faults", "other_faults", "stderr", "replays")

Names = tuple[str, str]


class InUse(InputError):
    """Another process is running the tournament in this folder."""


class Database:
    def __init__(self, connection: sqlite3.Connection, source: object) -> None:
        self._db, self._source = connection, source

    def execute(self, query: str, *values: object) -> Iterator[Any]:
        return self._db.execute(query, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def settings(self) -> TournamentSettings | None:
        """None if nothing has been written yet."""
        ((found,),) = self.execute("PRAGMA user_version")
        if found > FORMAT:
            raise InputError(
                f"{self._source}: this tournament is in format {found}, and this sixgun reads "
                f"format {FORMAT}; upgrade sixgun to open it"
            )
        if not any(self.execute("SELECT 1 FROM sqlite_master")):
            return None
        try:
            ((text,),) = self.execute("SELECT charter FROM tournament")
            return msgspec.json.decode(text, type=TournamentSettings)
        except (ValueError, TypeError, sqlite3.OperationalError):
            raise InputError(f"{self._source}: not a sixgun tournament's results") from None

    def begin(self, settings: TournamentSettings) -> None:
        with self.transaction():
            for statement in [*_SCHEMA.split(";"), f"PRAGMA user_version = {FORMAT}"]:
                self.execute(statement)
            self.execute(
                "INSERT INTO tournament VALUES (?)", msgspec.json.encode(settings).decode()
            )

    def add_missing_tables(self) -> None:
        self.execute(_OTHER_FAULTS)

    def fingerprint(self, name: str) -> str | None:
        rows = self.execute("SELECT fingerprint FROM entrants WHERE name = ?", name)
        return next((str(digest) for (digest,) in rows), None)

    def data_files(self, name: str) -> dict[str, str]:
        query = "SELECT path, digest FROM data_files WHERE entrant = ? AND digest IS NOT NULL"
        return dict(self.execute(query, name))

    def set_fingerprint(self, name: str, fingerprint: str) -> None:
        self.execute("REPLACE INTO entrants VALUES (?, ?)", name, fingerprint)
        self.execute("DELETE FROM data_files WHERE entrant = ?", name)

    def strike_out(self, entrant: str | None) -> None:
        """Forget one entrant's pairings, or everybody's."""
        for table in _BY_PAIRING:
            self.execute(f"DELETE FROM {table} WHERE coalesce(?, a) IN (a, b)", entrant)

    def other_faults(self) -> dict[str, int]:
        if not any(self.execute("SELECT 1 FROM sqlite_master WHERE name = 'other_faults'")):
            return {}
        return dict(self.execute("SELECT agent, sum(faults) FROM other_faults GROUP BY agent"))

    def progress(self, names: Names) -> tuple[int, int, int]:
        """A pairing's fights so far, and each entrant's forfeits running."""
        query = "SELECT fights, a_running, b_running FROM pairings WHERE a = ? AND b = ?"
        row: tuple[int, int, int] = next(self.execute(query, *names), (0, 0, 0))
        return row

    def set_progress(self, names: Names, fights: int, running: Sequence[int]) -> None:
        self.execute("REPLACE INTO pairings VALUES (?, ?, ?, ?, ?)", *names, fights, *running)

    def fights(self) -> int:
        ((total,),) = self.execute("SELECT total(fights) FROM pairings")
        return int(total)

    def has_replay(self, entrant: str, names: Names, scenario: int) -> bool:
        query = "SELECT 1 FROM replays WHERE entrant = ? AND a = ? AND b = ? AND scenario = ?"
        return any(self.execute(query, entrant, *names, scenario))

    def add_records(self, names: Names, plan: PlannedBatch, records: Sequence[FightRecord]) -> None:
        rows = []
        for pair, record in zip(plan.pairs, records, strict=True):
            a, b = record.entrants
            place = (*names, plan.scenario, pair, plan.leg, record.seed, record.rounds)
            rows.append((*place, a.score, a.forfeited, b.forfeited, a.faults, b.faults))
            for agent, faults in record.other_faults.items():
                self.execute("INSERT INTO other_faults VALUES (?, ?, ?, ?)", *names, agent, faults)
            for name, his in zip(names, record.entrants, strict=True):
                about = (*names, name, plan.scenario, record.seed)
                for fault in his.details:
                    what = (fault.actor, fault.cause, fault.detail)
                    self.execute(
                        "INSERT INTO faults VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *about, *what
                    )
                if his.replay:
                    query = "INSERT OR IGNORE INTO replays VALUES (?, ?, ?, ?, ?, ?)"
                    self.execute(query, *about, his.replay.packed)
        self._db.executemany(f"INSERT INTO fights VALUES ({', '.join('?' * 12)})", rows)

    def add_stderr(self, names: Names, plan: PlannedBatch, texts: Sequence[str]) -> None:
        for name, text in zip(names, texts, strict=True):
            if text:
                query = "INSERT INTO stderr VALUES (?, ?, ?, ?, ?)"
                self.execute(query, *names, name, plan.scenario, text)


@contextmanager
def _connected(address: str, source: object) -> Iterator[Database]:
    try:
        with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
            yield Database(connection, source)
    except sqlite3.DatabaseError as error:
        raise InputError(f"{source}: {error}") from None


@contextmanager
def reading(folder: Path) -> Iterator[Database]:
    """Safe while the tournament runs: all that is read is of one moment."""
    path = folder / RESULTS_FILE
    if not path.is_file():
        raise InputError(f"{folder}: there is no tournament here")
    with _connected(f"{path.absolute().as_uri()}?mode=rw", path) as database:
        database.execute("BEGIN")
        yield database


@contextmanager
def writing(folder: Path | None) -> Iterator[Database]:
    """The folder's database, for this process alone to write; with no folder, a temporary one."""
    if folder is None:
        with _connected("", "the tournament's temporary file") as database:
            yield database
        return
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / RESULTS_FILE
    with _locked(folder), _connected(path.absolute().as_uri(), path) as database:
        # A commit then needs no sync. A power cut may lose the last few, which are played again.
        list(database.execute("PRAGMA journal_mode = WAL"))
        database.execute("PRAGMA synchronous = NORMAL")
        yield database
        # Back to one file, which opens read-only too, unless somebody is reading it.
        with suppress(sqlite3.OperationalError):
            list(database.execute("PRAGMA journal_mode = DELETE"))


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and is let go however its holder dies."""
    with _connected((folder / _LOCK_NAME).absolute().as_uri(), folder) as lock:
        lock.execute("PRAGMA busy_timeout = 200")
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(f"{folder}: a tournament is running there now") from None
            raise
        yield
