"""One combatant as somebody sees him at one moment."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from .model.sheet import WAITING, Aspect, Mark, Perk, Pointing, Severity
from .model.stats import Stats

Status = Literal["standing", "taken_out", "fled", "surrendered"]


class Hiding(msgspec.Struct, frozen=True, gc=False):
    since: int
    last_seen: str | None  # Where his enemies take him to be.
    missed_by: tuple[str, ...] = ()  # Sides that have found him gone from there.


class Secrets(msgspec.Struct, frozen=True, gc=False):
    """What only a combatant's own side knows about him."""

    hiding: Hiding | None = None
    has_sneaked: bool = False  # Since his last hostile act.
    entry: str | None = None  # Where he will come on, until he has.
    feigning: bool = False  # His enemies take him to be on full defence.
    spent_spin: bool = False  # His enemies haven't seen him use it.


class PublicFacts(msgspec.Struct, eq=False, gc=False):
    """What everybody knows about a combatant."""

    name: str
    side: str
    status: Status
    skills: Mapping[str, int]
    stats: Stats
    weapons: tuple[str, ...]
    perks: tuple[Perk, ...]
    sheet_aspects: tuple[Aspect, ...]
    group: str | None
    goal: str | None
    arrives: int
    ammo: Mapping[str, int]
    initiative: int | None  # This round's total, card or opening Scramble.
    scramble: int
    fate_points: int
    fate_owed: int
    aspects: tuple[str, ...]  # The sheet's, then the marks'.
    marks: tuple[Mark, ...]
    consequences: tuple[Severity, ...]
    health: tuple[int, ...]
    composure: tuple[int, ...]
    health_boxes: int
    composure_boxes: int
    blood: int
    brain: int
    belly: int
    endurance: int
    bleeding: bool
    vigour: float

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def is_down(self) -> bool:
        """Taken out, or with his hands up."""
        return self.status in ("taken_out", "surrendered")

    @property
    def is_waiting(self) -> bool:
        """Offstage until a prop or a trigger brings him on."""
        return self.arrives == WAITING


class Portrait(PublicFacts, frozen=True, eq=True):  # type: ignore[misc]
    """One combatant in a view: the public facts, and those that depend on who is looking.

    A hidden enemy's `zone` is where he was last seen, or None. An enemy's `secrets` are None.
    """

    zone: str | None
    distance: int | None
    defending: bool
    spin: bool
    pointing: Pointing | None
    secrets: Secrets | None
