"""The files in a tournament's folder. All are made from the database, afresh after every run."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import msgspec

from sixgun.agents.child.stderr import as_text
from sixgun.engine.file_errors import file_errors
from sixgun.engine.log.files import Occupied, open_log, save_log

from ..atomic_write import atomic_write
from ..page_check import check_replaceable
from .database import Database
from .filenames import file_names
from .redaction import for_entrant
from .standings import Standing, Tournament

LAST_EXPORT = "report.html"
EXPORTS = ("standings.csv", "standings.json", "crosstable.csv", "entrants", LAST_EXPORT)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_OPPONENT = "CASE entrant WHEN a THEN b ELSE a END"


def write_exports(folder: Path, tournament: Tournament, database: Database) -> None:
    from ..reports import tournament_page  # jinja2 is slow to import.

    with _writing(folder / "standings.json") as file:
        print(msgspec.json.format(msgspec.json.encode(tournament)).decode(), file=file)
    _write_csv(folder / "standings.csv", _standings(tournament))
    _write_csv(folder / "crosstable.csv", _crosstable(tournament))
    for standing in tournament.standings:
        home = folder / standing.folder
        home.mkdir(parents=True, exist_ok=True)
        _write_text(home / "faults.txt", _faults(standing, tournament, database))
        _write_text(home / "stderr.txt", _stderr(standing, tournament, database))
        _write_replays(folder, standing, tournament, database)
    check_replaceable(folder / LAST_EXPORT)
    with _writing(folder / LAST_EXPORT) as file:
        file.write(tournament_page(tournament))


@contextmanager
def _writing(path: Path) -> Iterator[TextIO]:
    with file_errors(path, "the same command will write it again"), atomic_write(path) as file:
        yield file


def _write_text(path: Path, passages: Iterable[str]) -> None:
    with _writing(path) as file:
        for passage in passages:
            print(as_text(passage).rstrip(), end="\n\n", file=file)


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with _writing(path) as file:
        csv.writer(file).writerows([_inert(cell) for cell in row] for row in rows)


def _inert(cell: object) -> object:
    """A spreadsheet takes what follows an apostrophe as text."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _standings(tournament: Tournament) -> Iterator[Sequence[object]]:
    counts = ("wins", "draws", "losses", "forfeits", "faults")
    yield ["rank", "agent", "elo", "elo_low", "elo_high", "score", *counts]
    for each in tournament.standings:
        rating = [each.elo, *each.elo_interval, round(each.score, 4)]
        yield [each.rank, each.agent, *rating, *(getattr(each, count) for count in counts)]


def _crosstable(tournament: Tournament) -> Iterator[Sequence[object]]:
    names = list(tournament.crosstable)
    yield ["agent", *names]
    for name, against in tournament.crosstable.items():
        yield [name, *("" if other == name else round(against[other].score, 4) for other in names)]


def _faults(standing: Standing, tournament: Tournament, database: Database) -> Iterator[str]:
    rows = database.execute(
        f"SELECT {_OPPONENT}, scenario, seed, actor, cause, detail FROM faults "
        "WHERE entrant = ? ORDER BY a, b, rowid",
        standing.agent,
    )
    listed = 0
    for opponent, scenario, seed, actor, cause, detail in rows:
        listed += 1
        where = f"against {opponent} in {tournament.scenarios[scenario]}, seed {seed}"
        yield f"== {cause} as {actor}, {where}\n{detail}"
    if listed < standing.faults:
        yield f"== and {standing.faults - listed:,} more"


def _stderr(standing: Standing, tournament: Tournament, database: Database) -> Iterator[str]:
    query = f"SELECT {_OPPONENT}, scenario, text FROM stderr WHERE entrant = ? ORDER BY a, b, rowid"
    for opponent, scenario, text in database.execute(query, standing.agent):
        yield f"== against {opponent} in {tournament.scenarios[scenario]}\n{text}"


def _write_replays(
    folder: Path, standing: Standing, tournament: Tournament, database: Database
) -> None:
    home, scenarios = folder / standing.folder, file_names(tournament.scenarios)
    rivals = {each.agent: each for each in tournament.standings}

    def path(rival: Standing, scenario: str) -> Path:
        return home / f"lost-to-{Path(rival.folder).name}.{scenario}.jsonl"

    stale = {path(rival, scenario) for rival in rivals.values() for scenario in scenarios}
    query = f"SELECT {_OPPONENT}, scenario, log FROM replays WHERE entrant = ?"
    for name, scenario, packed in database.execute(query, standing.agent):
        fresh = path(rivals[name], scenarios[scenario])
        save_log(fresh, for_entrant(packed, standing.reference, name, rivals[name].reference))
        stale.discard(fresh)
    for old in stale.intersection(home.iterdir()):  # A changed entrant may no longer lose there.
        with suppress(Occupied), open_log(old):
            old.unlink()
