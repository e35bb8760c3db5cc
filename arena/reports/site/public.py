"""The site. It is made of results and of redacted logs, and so holds nobody's secrets."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ...running.task_queue import TaskQueue
from ...tournament.evidence import Fight, fights_between
from ...tournament.pairing import TournamentRun
from ...tournament.redaction import Redactor
from ...tournament.standings import Tournament
from ..tournament_pages import render_front_page, render_tournament_page
from .files import SiteFiles
from .links import Links
from .replays import Replays
from .results import Results

MOST_REPLAYS = 2000
MOST_SEEDS_LISTED = 100  # Of each scenario, on a pairing's page.


def write_site(
    folder: Path,
    tournament: Tournament,
    results: Results,
    logged: Sequence[Fight],
    run: TournamentRun,
    redactor: Redactor,
    tasks: TaskQueue,
) -> None:
    """Pages are written before those that lead to them, and the stale are removed last."""
    files, links = SiteFiles(folder), Links.of(tournament)
    replays, watchable = Replays(files, run, redactor, tasks), set()
    by_pairing: dict[tuple[str, str], dict[Fight, str]] = {}
    above = links.under("../")
    for fight in _chosen_for_replays(logged):
        back = {"The standings": above.index(), "This pairing": above.pairing(fight.a, fight.b)}
        name = replays.write(fight, back)
        watchable.add(name)
        by_pairing.setdefault((fight.a, fight.b), {})[fight] = f"../{name}"
    tasks.finish()

    shared = {"scenarios": run.scenarios, "links": above}
    for (a, b), by_scenario in results.by_pairing.items():
        page = render_tournament_page(
            "pairing",
            tournament,
            a=a,
            b=b,
            results=by_scenario,
            fights=fights_between(run.database, a, b, MOST_SEEDS_LISTED),
            replays=by_pairing.get((a, b), {}),
            **shared,
        )
        files.write(links.pairing(a, b), page)
    for standing in tournament.standings:
        by_scenario = results.by_entrant[standing.agent]
        page = render_tournament_page(
            "entrant", tournament, entrant=standing, results=by_scenario, **shared
        )
        files.write(links.entrant(standing.agent), page)
    files.write(links.index(), render_front_page(tournament, links))

    files.remove_all_but("entrants", set(map(links.entrant, links.stems)))
    files.remove_all_but("pairings", {links.pairing(*names) for names in results.by_pairing})
    files.remove_all_but("replays", watchable)


def _chosen_for_replays(logged: Sequence[Fight]) -> list[Fight]:
    """Each pairing gets one before any gets two, and each way of ending one before any gets two."""
    alike, in_scenario = Counter[object](), Counter[object]()
    places = {}
    for fight in sorted(logged, key=lambda each: (each.forfeited, each.pair, each.leg)):
        scenario = fight.a, fight.b, fight.scenario
        repeats = alike[scenario, fight.a_score]
        places[fight] = (repeats, in_scenario[scenario], fight.scenario, fight.seed)
        alike[scenario, fight.a_score] += 1
        in_scenario[scenario] += 1
    chosen = set(sorted(logged, key=places.__getitem__)[:MOST_REPLAYS])
    return [fight for fight in logged if fight in chosen]
