"""The character sheet. One serves every ruleset; what a ruleset doesn't use, it ignores."""

from collections.abc import Mapping
from typing import Literal, get_args

import attrs
import msgspec

from .readonly import ReadOnly
from .ruleset import MAX_ROUNDS
from .stats import Stats

SKILLS = (
    "alertness",
    "athletics",
    "endurance",
    "fists",
    "guns",
    "intimidation",
    "resolve",
    "sleight_of_hand",
    "stealth",
    "weapons",
)
LADDER = {
    "terrible": -2,
    "poor": -1,
    "mediocre": 0,
    "average": 1,
    "fair": 2,
    "good": 3,
    "great": 4,
    "superb": 5,
    "fantastic": 6,
    "epic": 7,
    "legendary": 8,
}
SHOWDOWN_STEPS = ("staredown", "twitch", "clock", "draw", "shot")
PERK_ROLLS = ("initiative", "duel", "attack", "defence", *SHOWDOWN_STEPS)

WAITING = MAX_ROUNDS + 1  # The `arrives` of one who stays offstage until an effect brings him.

Severity = Literal["mild", "major", "severe"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class Aspect(msgspec.Struct, frozen=True):
    name: str
    skills: tuple[str, ...] = ()  # If any are listed, it helps only rolls of those.


class Mark(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """An aspect that the fight has left on somebody: a consequence or a temporary aspect."""

    name: str
    source: str  # A severity, a trick or a showdown step.
    tag: str | None = None  # The side that holds its free tag.
    boon: bool = False  # He placed it on himself, so he invokes it, and his opponents can't.


class Perk(msgspec.Struct, frozen=True):
    """It helps a `roll`, or brings a `gain` `on` some occasion. Either kind may grant an action."""

    name: str
    roll: str | None = None
    bonus: int = 0  # On the roll, or else the size of the gain.
    use: str | None = None
    when: str | None = None  # What must be true of a bullet or blow.
    on: str | None = None
    gain: str | None = None
    who: str | None = None  # "friends", if the gain is theirs and not his.
    grants: str | None = None


class Pointing(msgspec.Struct, frozen=True):
    """A gun held on somebody in a standoff, with a die in hand for each shot."""

    target: str
    weapon: str
    shots: int = 1


@attrs.frozen
class StartingState:
    """How a combatant comes to the fight. A pool that is None is full."""

    health: tuple[int, ...] = ()
    composure: tuple[int, ...] = ()
    consequences: tuple[Severity, ...] = ()
    consequence_names: Mapping[str, str] | None = None  # By severity.
    ammo: Mapping[str, int] = attrs.field(factory=ReadOnly)
    blood: int | None = None
    brain: int | None = None
    belly: int | None = None
    endurance: int | None = None
    scramble: int | None = None  # Stands in for the first roll.
    bleeding: bool = False


@attrs.frozen(kw_only=True)
class Sheet:
    name: str
    side: str
    zone: str
    skills: Mapping[str, int]
    stats: Stats
    weapons: tuple[str, ...]  # Fists are always among them.
    aspects: tuple[Aspect, ...] = ()
    perks: tuple[Perk, ...] = ()
    agent: str = "gunslinger"
    player: bool = False
    group: str | None = None
    goal: str | None = None
    unseen: bool = False
    arrives: int = 1
    start: StartingState = StartingState()
    pointing: Pointing | None = None
    habit: str | None = None  # How he fights, for a player to read.

    @property
    def health_boxes(self) -> int:
        return self.stats.stress_boxes + _extra_boxes(self.skills["endurance"])

    @property
    def composure_boxes(self) -> int:
        return self.stats.stress_boxes + _extra_boxes(self.skills["resolve"])


def _extra_boxes(rank: int) -> int:
    return min((rank + 1) // 2, 3) if rank > 0 else 0
