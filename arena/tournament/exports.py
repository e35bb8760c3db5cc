"""The files in a tournament's folder. All are made from the database, after every run."""

import csv
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import attrs
import msgspec

from sixgun.agents.bot_files.snapshot import GIVE_IT_A_FOLDER, Snapshot
from sixgun.agents.child.stderr import as_text
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.log.files import open_log, save_log

from ..atomic_write import atomic_write, write_if_changed
from ..running.task_queue import TaskQueue
from .advice import advice_for
from .evidence import Fight, StoredFault, by_entrant, faults_of, logged_fights, printed_by
from .filenames import file_names
from .pairing import TournamentRun
from .redaction import Redactor
from .standings import Standing, Tournament

ENTRANTS, SITE, LAST_EXPORT = "entrants", "site", "report.html"
EXPORTS = ("standings.csv", "standings.json", "crosstable.csv", ENTRANTS, SITE, LAST_EXPORT)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_ADVICE = "the same command will write it again"
_SLOW_FROM = 200  # Logs.


def write_exports(
    folder: Path,
    tournament: Tournament,
    run: TournamentRun,
    bots: Mapping[str, Snapshot],
    tell: Callable[[str], None],
) -> None:
    # jinja2 and the judge are slow to import.
    from ..reports.site.files import write_page
    from ..reports.site.links import Links
    from ..reports.site.private import PrivatePages
    from ..reports.site.public import write_site
    from ..reports.site.results import Results
    from ..reports.tournament_pages import render_front_page

    with _writing(folder / "standings.json") as file:
        print(msgspec.json.format(msgspec.json.encode(tournament)).decode(), file=file)
    _write_csv(folder / "standings.csv", _standings(tournament))
    _write_csv(folder / "crosstable.csv", _crosstable(tournament))

    database, redactor = run.database, Redactor(run)
    results, logged = Results(database, len(run.scenarios)), logged_fights(database)
    is_slow = len(logged) >= _SLOW_FROM
    if is_slow:
        tell("the fights are done; writing the pages")
    stems = {each.agent: Path(each.folder).name for each in tournament.standings}
    with TaskQueue(run.scheduler.workers if is_slow else 1, run.scheduler.logger) as tasks:
        pages = PrivatePages(tournament, results, run, redactor, tasks)
        logged_by = by_entrant(logged)
        with file_errors(folder / ENTRANTS, _ADVICE):
            for standing in tournament.standings:
                name, home = standing.agent, folder / standing.folder
                faults, advice = _write_troubles(
                    home, standing, bots.get(name), tournament, run, redactor
                )
                if advice == GIVE_IT_A_FOLDER:
                    tell(f"{name} has failed to find a file. {advice}")
                losses = _write_losses(home, name, logged_by[name], stems, tournament, redactor)
                pages.write(home, standing, faults, advice, logged_by[name], losses)
            tasks.finish()
        with file_errors(folder / SITE, _ADVICE):
            write_site(folder / SITE, tournament, results, logged, run, redactor, tasks)
    with file_errors(folder / LAST_EXPORT, _ADVICE):
        links = Links.of(tournament).under(f"{SITE}/")
        write_page(folder / LAST_EXPORT, render_front_page(tournament, links, for_organiser=True))
    tell(f"publish {folder / SITE}, and give each author their own folder of {folder / 'entrants'}")


def _write_troubles(
    home: Path,
    standing: Standing,
    bot: Snapshot | None,
    tournament: Tournament,
    run: TournamentRun,
    redactor: Redactor,
) -> tuple[list[StoredFault], str]:
    """Write an entrant's faults and what it printed. Gives the faults, and advice about them."""
    faults = [
        attrs.evolve(each, detail=as_text(redactor.text(each.detail)))
        for each in faults_of(run.database, standing.agent)
    ]
    advice = advice_for(standing, bot, [each.detail for each in faults])
    _write_text(home / "faults.txt", _faults(standing, faults, advice, tournament), redactor)
    _write_text(home / "stderr.txt", _stderr(standing.agent, run), redactor)
    return faults, advice


@contextmanager
def _writing(path: Path) -> Iterator[TextIO]:
    with file_errors(path, _ADVICE), atomic_write(path) as file:
        yield file


def _write_text(path: Path, passages: Iterable[str], redactor: Redactor) -> None:
    texts = [as_text(redactor.text(passage)).rstrip() for passage in passages]
    write_if_changed(path, "".join(f"{text}\n\n" for text in texts))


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
        score = None if each.score is None else round(each.score, 4)
        rating = [each.elo, *(each.elo_interval or (None, None)), score]
        yield [each.rank, each.agent, *rating, *(getattr(each, count) for count in counts)]


def _crosstable(tournament: Tournament) -> Iterator[Sequence[object]]:
    names = [each.agent for each in tournament.paired]
    yield ["agent", *names]
    for name in names:
        scores = {other: round(met.score, 4) for other, met in tournament.crosstable[name].items()}
        yield [name, *(scores.get(other, "") for other in names)]


def _faults(
    standing: Standing, faults: Sequence[StoredFault], advice: str, tournament: Tournament
) -> Iterator[str]:
    if standing.load_error:
        yield f"== it could not be loaded, so it played no fight\n{standing.load_error}"
    if advice:
        yield f"== {advice}"
    if standing.load_error:
        return
    for each in faults:
        where = f"against {each.opponent} in {tournament.scenarios[each.scenario]}"
        yield f"== {each.cause} as {each.actor}, {where}, seed {each.seed}\n{each.detail}"
    if len(faults) < standing.faults:
        yield f"== and {standing.faults - len(faults):,} more"


def _stderr(name: str, run: TournamentRun) -> Iterator[str]:
    for each in printed_by(run.database, name):
        yield f"== against {each.opponent} in {run.scenarios[each.scenario].name}\n{each.text}"


def _write_losses(
    home: Path,
    name: str,
    logged: Sequence[Fight],
    stems: Mapping[str, str],
    tournament: Tournament,
    redactor: Redactor,
) -> dict[Path, Fight]:
    scenarios, firsts = file_names(tournament.scenarios), dict[Path, Fight]()
    for fight in logged:
        if fight.score_of(name) == 0:
            rival, scenario = stems[fight.opponent_of(name)], scenarios[fight.scenario]
            firsts.setdefault(home / f"lost-to-{rival}.{scenario}.jsonl", fight)
    for path, fight in firsts.items():
        log = redactor.log(fight, reader=name)
        if not (path.is_file() and path.read_bytes() == log):
            save_log(path, log)
    for scenario in scenarios:  # Either entrant may have changed, or the rival withdrawn.
        for stale in set(home.glob(f"lost-to-*.{scenario}.jsonl")) - firsts.keys():
            with suppress(InputError), open_log(stale):
                stale.unlink()
    return firsts
