"""A line of narration, and the voice that varies its wording."""

from collections import Counter
from typing import Literal
from zlib import crc32

import attrs

from ..events import Roll
from ..words import printable, spaced

Tone = Literal[
    "title", "heading", "closeup", "plain", "aside", "hit", "miss", "fall", "fault", "result"
]


@attrs.frozen
class Passage:
    """Its text holds people's names, so it is made safe for a terminal here, once."""

    text: str = attrs.field(converter=printable)
    dice: str = attrs.field(default="", converter=printable)
    tone: Tone = "plain"
    itemised: str = attrs.field(default="", converter=printable)  # Its dice, with each modifier.

    def __str__(self) -> str:
        return f"{self.text} [{self.dice}]" if self.dice else self.text


@attrs.define
class Voice:
    """What the telling of one event needs to know of those before it."""

    interrupts: bool = False
    spin_bonus: int = 0
    initiative: dict[str, str] = attrs.Factory(dict)  # Each one's Scramble, total or card.
    rolling_initiative: bool = False
    has_begun: bool = False
    staked: bool = False
    said: Counter[tuple[str, ...]] = attrs.Factory(Counter)
    salt: int = 0

    def vary(self, *phrasings: str, **names: object) -> str:
        """Take the phrasings in rotation. Only what is told moves it on, so no secret does."""
        self.said[phrasings] += 1
        start = crc32(phrasings[0].encode()) + self.salt
        return phrasings[(start + self.said[phrasings]) % len(phrasings)].format(**names)


def sum_of(roll: Roll, dice: str = "") -> str:
    """A roll as its sum, such as "4dF -1, guns +3, mods +2 = 4"."""
    parts = [dice or f"4dF {roll.dice:+}", f"{spaced(roll.skill)} {roll.rank:+}"]
    if roll.modifier:
        parts.append(f"mods {roll.modifier:+}")
    return f"{', '.join(parts)} = {roll.total}"


def versus(roll: Roll, defence: Roll) -> str:
    return f"{sum_of(roll)} vs {sum_of(defence)}"
