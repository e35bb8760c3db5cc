"""Options: the answers that a question allows."""

from typing import TYPE_CHECKING, Literal

import msgspec

from .model.sheet import Severity

RequestKind = Literal[
    "turn",
    "invoke",
    "absorb",
    "finish",
    "winded",
    "joker",
    "many",
    "standoff",
    "react",
    "return_fire",
    "challenge",
    "duel",
    "call",
    "staredown",
    "clock",
    "shot",
]

# A type checker knows the built-in kinds, and so catches a misspelled one. A log may hold others.
if TYPE_CHECKING:
    OptionKind = Literal[
        "attack", "intimidate", "maneuver", "spray", "throw", "cover", "move", "sneak", "defend",
        "reload", "bandage", "step", "quick_reload", "steady", "extra_shot", "flee", "surrender",
        "invoke", "pass", "absorb", "finish", "drain", "play", "bank", "point", "shoot", "wait",
        "back_down", "accept", "refuse", "call", "stare", "place", "fire",
        "watch", "take", "use", "shoot_at",
    ]  # fmt: skip
else:
    OptionKind = str


class Option(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    """One legal answer. Its `kind` says which fields it has; the others are empty."""

    kind: OptionKind
    target: str = ""
    zone: str = ""
    ally: str = ""
    weapon: str = ""
    shots: int = 0
    trick: str = ""
    aspect: str = ""
    effect: str = ""
    free: bool | None = None
    consequences: tuple[Severity, ...] | None = None
    how: str = ""
    pool: str = ""
    step: str = ""
    skill: str = ""
    on: str = ""
    tags: int | None = None
    fate: int | None = None
    prop: str = ""

    @property
    def subject(self) -> str:
        """The combatant, zone or prop that it is about, if any."""
        return self.target or self.ally or self.zone or self.prop

    def arms(self, noun: str = "shots") -> str:
        """Its weapon in words, with the number of shots if there are several."""
        return f"{self.weapon}, {self.shots} {noun}" if self.shots > 1 else self.weapon


DEFEND = Option("defend")
FLEE = Option("flee")
STEADY = Option("steady")
EXTRA_SHOT = Option("extra_shot")
PASS = Option("pass")
PLAY = Option("play")
SHOOT = Option("shoot")
