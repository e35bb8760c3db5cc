"""A tournament's results, in SQLite. A batch goes in whole or not at all, however the run ends."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from sixgun.agents.bot_files.own_files import RESULTS_FILE
from sixgun.engine import InputError

from . import schema
from .filenames import LONG, SHORT, file_names
from .settings import TournamentSettings

_LOCK_NAME = ".lock"


class InUse(InputError):
    """Another process is running the tournament in this folder."""


class Database:
    def __init__(self, connection: sqlite3.Connection, source: object) -> None:
        self._db, self._source = connection, source

    def execute(self, query: str, *values: object) -> Iterator[Any]:
        return self._db.execute(query, values)

    def insert(self, table: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            marks = ", ".join("?" * len(rows[0]))
            self._db.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @property
    def format(self) -> int:
        ((found,),) = self.execute("PRAGMA user_version")
        return int(found)

    def settings(self) -> TournamentSettings | None:
        """None if nothing has been written yet."""
        if self.format > schema.FORMAT:
            raise InputError(
                f"{self._source}: this tournament is in format {self.format}, and this sixgun "
                f"reads format {schema.FORMAT}; upgrade sixgun to open it"
            )
        if not any(self.execute("SELECT 1 FROM sqlite_master")):
            return None
        try:
            ((text,),) = self.execute("SELECT charter FROM tournament")
            return msgspec.json.decode(text, type=TournamentSettings)
        except (ValueError, TypeError, sqlite3.OperationalError):
            raise InputError(f"{self._source}: not a sixgun tournament's results") from None

    def set_settings(self, settings: TournamentSettings) -> None:
        self.execute("DELETE FROM tournament")
        self.insert("tournament", [[msgspec.json.encode(settings).decode()]])
        self._give_folders(settings.entrants, LONG)

    def begin(self, settings: TournamentSettings) -> None:
        with self.transaction():
            self._run_script(schema.NEW)
            self.set_settings(settings)

    def upgrade(self) -> None:
        """In one transaction, so that one which is cut short leaves format 1 as it was."""
        if self.format == 1 and (settings := self.settings()):
            with self.transaction():
                self._run_script(schema.FROM_FORMAT_1)
                self._give_folders(settings.entrants, SHORT)
                self.execute(
                    "UPDATE entrants SET version = "
                    "(SELECT id FROM versions WHERE versions.name = entrants.name)"
                )

    @contextmanager
    def upgraded(self) -> Iterator["Database"]:
        """For reading. An older one is left as it is, and a temporary copy is upgraded."""
        if self.format == schema.FORMAT:
            yield self
            return
        with _connected("", self._source) as copy:
            self._db.backup(copy._db)
            copy.upgrade()
            yield copy

    def _run_script(self, script: str) -> None:
        for statement in script.split(";"):  # `executescript` would commit first.
            self.execute(statement)

    def _give_folders(self, names: Iterable[str], length: int) -> None:
        """A name keeps its folder for good, so that nobody is ever handed a namesake's."""
        folders = dict(self.execute("SELECT name, folder FROM entrants"))
        new = [name for name in names if name not in folders]
        for name, folder in zip(new, file_names(new, folders.values(), length), strict=True):
            self.execute("INSERT INTO entrants (name, folder) VALUES (?, ?)", name, folder)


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
