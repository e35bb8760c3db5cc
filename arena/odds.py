"""The odds of a scenario, as `simulate` returns them and `sim --json` prints them."""

import attrs

from .statistics.intervals import Interval


@attrs.frozen
class SideOdds:
    down: list[int]  # At index k, the fights in which exactly k of the side were taken out.
    down_seeds: list[int | None]  # The first seed of each of those.
    wipes: int  # The fights in which all were taken out, but for any still waiting to be brought.
    wipe_chance: float
    wipe_interval: Interval


@attrs.frozen
class CombatantOdds:
    """Totals over all the fights."""

    side: str
    agent: str
    taken_out: int
    killed: int  # Among the times taken out.
    fled: int
    surrendered: int
    offstage: int  # Waiting still for a prop or a trigger to bring him on.
    consequences: dict[str, int]  # By severity, as carried at the end.
    hits: int  # That he landed.
    faults: int


@attrs.frozen
class Rounds:
    min: int
    p10: int
    p50: int
    p90: int
    p99: int
    max: int
    mean: float
    histogram: dict[int, int]


@attrs.frozen
class FightEnding:
    winner: str | None
    reason: str
    fights: int
    seed: int  # The first that ended so.


@attrs.frozen
class ObjectiveOdds:
    """The fights that ended with it met, failed and still open."""

    side: str
    aim: str
    met: int
    failed: int
    open: int


@attrs.frozen(kw_only=True)
class Odds:
    """What `simulate` returns. Its fields are the keys of `sim --json`."""

    scenario: str
    seed: int  # Fight i was played with this seed plus i.
    fights: int
    wins: dict[str, int]
    draws: int
    intervals: dict[str, Interval]  # 95%, for each side's chance of winning.
    draw_interval: Interval
    decisions: int
    faults: int
    taken_out: dict[str, int]
    sides: dict[str, SideOdds]
    combatants: dict[str, CombatantOdds]
    rounds: Rounds
    endings: list[FightEnding]
    objectives: list[ObjectiveOdds]  # In the scenario's order.
    fired: dict[str, dict[str, int]]  # By tactics file and rule.
    examples: dict[str, int]  # The first seed of each "win:SIDE", "wipe:SIDE", "draw" and "fault".
