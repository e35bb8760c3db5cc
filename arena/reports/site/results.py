"""A tournament's results as its pages break them down: by pairing, scenario and side."""

from collections import defaultdict
from collections.abc import Sequence

import attrs

from ...tournament.database import Database
from ...tournament.standings import HeadToHead

_TOTALS = """
SELECT a, b, scenario, leg, a_score, count(*), sum(a_forfeited OR b_forfeited)
FROM fights GROUP BY a, b, scenario, leg, a_score
"""


@attrs.frozen
class ScenarioResults:
    """One entrant's."""

    overall: HeadToHead = attrs.Factory(HeadToHead)
    by_side: tuple[HeadToHead, HeadToHead] = attrs.Factory(lambda: (HeadToHead(), HeadToHead()))
    by_forfeit: HeadToHead = attrs.Factory(HeadToHead)

    def add(self, side: int, score: float, fights: int, forfeits: int) -> None:
        self.by_forfeit.add(score, forfeits)
        self.overall.add(score, fights)
        self.by_side[side].add(score, fights)


class Results:
    """Results are in lists by scenario. A pairing's are those of its first entrant."""

    def __init__(self, database: Database, scenarios: int) -> None:
        def none_yet() -> Sequence[ScenarioResults]:
            return [ScenarioResults() for _ in range(scenarios)]

        self.by_entrant = defaultdict[str, Sequence[ScenarioResults]](none_yet)
        self.by_pairing = defaultdict[tuple[str, str], Sequence[ScenarioResults]](none_yet)
        for a, b, scenario, leg, score, *counts in database.execute(_TOTALS):
            self.by_pairing[a, b][scenario].add(leg, score, *counts)
            self.by_entrant[a][scenario].add(leg, score, *counts)
            self.by_entrant[b][scenario].add(1 - leg, 1 - score, *counts)
