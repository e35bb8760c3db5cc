"""What a tournament tells each of its replays."""

from collections.abc import Mapping

from ...tournament.evidence import Fight
from ...tournament.pairing import TournamentRun
from ..replay.provenance import Origin


def origin_of(fight: Fight, run: TournamentRun, links: Mapping[str, str]) -> Origin:
    entrants = dict(zip(run.scenarios[fight.scenario].sides, fight.by_side, strict=True))
    return Origin(entrants, run.settings.flags or [], links)
