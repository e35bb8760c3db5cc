"""The kinds of request, and of the options that answer them."""

from typing import TYPE_CHECKING, Literal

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
        "watch", "take", "use", "shoot_at", "fan", "drag",
    ]  # fmt: skip
else:
    OptionKind = str
