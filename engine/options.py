"""Options: the answers that a question allows."""

from typing import Literal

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


class Option(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    """One legal answer. Its `kind` says which fields it has; the others are empty."""

    kind: str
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


DEFEND = Option("defend")
BANDAGE = Option("bandage")
FLEE = Option("flee")
SURRENDER = Option("surrender")
STEADY = Option("steady")
EXTRA_SHOT = Option("extra_shot")
PASS = Option("pass")
PLAY = Option("play")
SHOOT = Option("shoot")

EXTRAS = frozenset({"step", "steady", "extra_shot", "quick_reload"})
HOSTILE = frozenset({"attack", "spray", "throw", "cover", "intimidate", "maneuver"})
