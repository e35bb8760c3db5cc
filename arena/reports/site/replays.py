"""A tournament's replays. They are slow to make, so each is kept until it would be different."""

from collections.abc import Mapping

import attrs

from ...tournament.evidence import Fight
from ...tournament.pairing import TournamentRun
from ...tournament.redaction import Redactor
from ..replay import replay_page
from ..replay.judging import Judgement
from .files import SiteFiles, renderer_digest, short_digest
from .origins import origin_of


@attrs.frozen
class Replays:
    """Those of one folder. They hold the notes and tactics of the entrant `reader`, if any."""

    files: SiteFiles
    run: TournamentRun
    redactor: Redactor
    reader: str | None = None

    def write(self, fight: Fight, links: Mapping[str, str]) -> str:
        """Returns the page's name. It has no chances, which would take seconds for each."""
        versions = self.run.versions[fight.a].id, self.run.versions[fight.b].id
        flags = self.run.settings.flags
        digest = short_digest(attrs.astuple(fight), versions, flags, renderer_digest())
        name = f"replays/{digest}.html"
        if not self.files.has(name):
            log = self.redactor.opened_log(fight, self.reader)
            self.files.write(name, replay_page(log, Judgement(), origin_of(fight, self.run, links)))
        return name
