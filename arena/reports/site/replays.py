"""A tournament's replays. They are slow to make, so each is kept until it would be different."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import attrs

from sixgun.engine.log.reader import decode_log

from ...running.task_queue import TaskQueue
from ...tournament.evidence import Fight
from ...tournament.pairing import TournamentRun
from ...tournament.redaction import Redactor
from ..replay import replay_page
from ..replay.judging import Judgement
from ..replay.provenance import Origin
from .files import SiteFiles, renderer_digest, short_digest
from .origins import origin_of


@attrs.frozen
class Replays:
    """Those of one folder. They hold the notes and tactics of the entrant `reader`, if any."""

    files: SiteFiles
    run: TournamentRun
    redactor: Redactor
    tasks: TaskQueue
    reader: str | None = None

    def write(self, fight: Fight, links: Mapping[str, str]) -> str:
        """Returns the name that the page will have. It has no chances, which would take seconds."""
        versions = self.run.versions[fight.a].id, self.run.versions[fight.b].id
        flags = self.run.settings.flags
        digest = short_digest(attrs.astuple(fight), versions, flags, renderer_digest())
        name = f"replays/{digest}.html"
        if not self.files.has(name):
            log, origin = self.redactor.log(fight, self.reader), origin_of(fight, self.run, links)
            self.tasks.add(partial(_page_of, log, origin), partial(self.files.write, name))
        return name


def _page_of(log: bytes, origin: Origin) -> str:
    return replay_page(decode_log(log, Path("fight.jsonl")), Judgement(), origin)
