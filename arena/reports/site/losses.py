"""The losses on an author's page, and their replays."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import attrs

from ...running.task_queue import TaskQueue
from ...tournament.evidence import Fight
from ...tournament.pairing import TournamentRun
from ...tournament.redaction import Redactor
from .files import SiteFiles
from .replays import Replays

MOST_REPLAYS_IN_ALL = 3000  # Which is every loss of 32 entrants, in three scenarios.


@attrs.frozen
class ShownLoss:
    fight: Fight
    log: str  # Its file, beside the page.
    replay: str | None


def write_loss_replays(
    page: Path,
    name: str,
    losses: Mapping[Path, Fight],
    run: TournamentRun,
    redactor: Redactor,
    tasks: TaskQueue,
) -> list[ShownLoss]:
    """Past the entrant's share, each opponent gets one replay before any gets two."""
    earlier, places = Counter[str](), {}
    for fight in losses.values():
        places[fight] = (earlier[fight.opponent_of(name)], fight.seed)
        earlier[fight.opponent_of(name)] += 1
    share = MOST_REPLAYS_IN_ALL // max(len(run.settings.paired), 1)
    replays = Replays(SiteFiles(page.parent), run, redactor, tasks, reader=name)
    written = {
        fight: replays.write(fight, {"Your entry": f"../{page.name}"})
        for fight in sorted(places, key=places.__getitem__)[:share]
    }
    replays.files.remove_all_but("replays", set(written.values()))
    return [ShownLoss(fight, log.name, written.get(fight)) for log, fight in losses.items()]
