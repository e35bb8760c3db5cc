from pathlib import Path

import click

from sixgun.agents.built_ins import is_code
from sixgun.agents.console import warn
from sixgun.arena.arguments import Bulk, FightFlags
from sixgun.arena.logfile import DEFAULT_FOLDER
from sixgun.arena.number_format import elo, elo_range, percent
from sixgun.arena.tournament import Tournament, run_tournament
from sixgun.arena.tournament.running import DEFAULT_PAIRS, MAX_PAIRS
from sixgun.arena.tournament.settings import PAIRINGS, ROUND_ROBIN
from sixgun.arena.tournament.standings import Standing
from sixgun.engine.words import counted

from ..bulk import bulk_flags, html_flag, scenarios_flag, warn_of_other_faults
from ..charts import say_table, whisker
from ..flags import fight_flags, json_flag
from ..output import say, say_json
from ..pagefile import check_page, write_page

_WIDEST_CROSSTABLE = 12  # Entrants. The folder has it at any size.


@click.command("tournament")
@click.argument("entrants", nargs=-1, metavar="FOLDER|[NAME=]AGENT...")
@scenarios_flag
@click.option(
    "-n",
    "--pairs",
    type=click.IntRange(1, MAX_PAIRS),
    default=DEFAULT_PAIRS,
    metavar="PAIRS",
    help=f"Seeds of each scenario that each two play from both sides; by default {DEFAULT_PAIRS}.",
)
@click.option(
    "--pairing",
    type=click.Choice(PAIRINGS, case_sensitive=False),
    default=ROUND_ROBIN,
    help="By rating, for a large field, -n counts rounds of one seed between chosen opponents.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Where to keep results and pages, from run to run; by default under logs/.",
)
@click.option(
    "--unconfined",
    multiple=True,
    metavar="NAME",
    help="Let this entrant, or all, run with your own rights: for a container or the network.",
)
@html_flag
@json_flag
@fight_flags
@bulk_flags
def command(
    entrants: tuple[str, ...],
    scenarios: tuple[str, ...],
    pairs: int,
    pairing: str,
    out: Path | None,
    unconfined: tuple[str, ...],
    html: Path | None,
    as_json: bool,
    flags: FightFlags,
    bulk: Bulk,
) -> None:
    """Rate agents, or all the entries in a folder, and make a site of the results.

    An entry is a file or a subfolder: a Python bot, a tactics file, or an entrant.toml that gives
    a command. With the same --out, a later run plays only the fights that are missing, whoever has
    joined, left or changed.

    Entrants' code is confined: it has its own files, a scratch folder and no network.
    A seat surrenders at its third fault, unless --max-faults says otherwise.
    """
    if html:
        check_page(html)
    tournament = run_tournament(
        entrants,
        pairs,
        scenarios=scenarios,
        settings=flags.settings,
        out=out,
        under=DEFAULT_FOLDER,
        seed=flags.seed,
        agents=flags.casting,
        terms=flags.terms,
        bulk=bulk,
        unconfined=unconfined,
        pairing=pairing,
        tell=lambda news: warn(f"sixgun: {news}"),
    )
    if as_json:
        say_json(tournament)
    else:
        _say_standings(tournament)
        if 0 < len(tournament.paired) <= _WIDEST_CROSSTABLE:
            _say_crosstable(tournament)
    faulty = [each for each in tournament.standings if each.faults and not each.load_error]
    for each in faulty:
        faults = counted(each.faults, "fault")
        warn(f"sixgun: {each.agent} made {faults}; see {each.folder}/faults.txt in the results")
    if not unconfined and any(map(_may_have_been_barred, tournament.standings)):
        warn("sixgun: entrants' code is confined; --unconfined NAME lifts that for one you trust")
    warn_of_other_faults(tournament.other_faults, "--strict with a new --out shows the first")
    if html:
        from sixgun.arena.reports import tournament_page

        write_page(html, tournament_page(tournament))


def _may_have_been_barred(entrant: Standing) -> bool:
    if entrant.load_error:
        return any(each in entrant.load_error for each in ("Permission denied", "not permitted"))
    return entrant.faults > 0 and is_code(entrant.reference)


def _say_standings(tournament: Tournament) -> None:
    standings = tournament.standings
    unplayed = f" ({tournament.unplayed:,} forfeited unplayed)" if tournament.unplayed else ""
    say(f"{counted(tournament.fights, 'fight')}{unplayed}, seed {tournament.seed}")
    say(f"in {'; '.join(tournament.scenarios)}\n")
    rows: list[list[object]] = [
        ["", "", "Elo", "95% interval", "", "score", "won", "drew", "lost", "forfeits", "faults"]
    ]
    for each in standings:
        rating = [*_rating(each, tournament), "-" if each.score is None else percent(each.score)]
        record = [each.wins, each.draws, each.losses, each.forfeits, each.faults]
        rows.append([each.rank, each.agent, *rating, *record])
    columns = len(rows[0]) - (0 if any(each.faults for each in standings) else 2)
    say_table([row[:columns] for row in rows], "><>><>>>>>>"[:columns])
    if any(each.forfeits for each in standings):
        say("\nA forfeit counts as the other's win, and as a draw if both forfeit.")


def _rating(entrant: Standing, tournament: Tournament) -> list[str]:
    if entrant.elo is None or entrant.elo_interval is None:
        return ["-", "-", "could not be loaded" if entrant.load_error else "had nobody to meet"]
    rating, interval = entrant.elo, entrant.elo_interval
    chart = "" if entrant.absent else whisker(rating, interval, tournament.elo_span)
    return [elo(rating), elo_range(interval), chart]


def _say_crosstable(tournament: Tournament) -> None:
    names = [each.agent for each in tournament.paired]
    letters = [chr(ord("A") + index) for index in range(len(names))]
    rows = [["", "", *letters]]
    for letter, name in zip(letters, names, strict=True):
        against = tournament.crosstable[name]
        scores = [f"{against[other].score:.0%}" if other in against else "-" for other in names]
        rows.append([letter, name, *scores])
    say("\nEach row's score against each column")
    say_table(rows, "><" + ">" * len(names))
