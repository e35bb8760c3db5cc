"""A line of narration, and the voice that varies its wording."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal
from zlib import crc32

import attrs

from ..events import Roll
from ..rules.modifiers import part, total_of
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

    def __str__(self) -> str:
        return f"{self.text} [{self.dice}]" if self.dice else self.text


@attrs.define
class Voice:
    """What the telling of one event needs to know of those before it."""

    interrupts: bool = False
    uses_stress: bool = False
    spin_bonus: int = 0
    ranks: Mapping[str, str] = attrs.Factory(dict)  # Each one's Scramble, total or card.
    has_begun: bool = False
    staked: bool = False
    said: Counter[tuple[str, ...]] = attrs.Factory(Counter)
    salt: int = 0

    def vary(self, *phrasings: str, **names: object) -> str:
        """Take the phrasings in rotation. Only what is told moves it on, so no secret does."""
        self.said[phrasings] += 1
        start = crc32(phrasings[0].encode()) + self.salt
        return phrasings[(start + self.said[phrasings]) % len(phrasings)].format(**names)

    def sum_of(self, roll: Roll, dice: str = "") -> str:
        """A roll as its sum, such as "4dF -1, guns +3, range -1 = 1".

        What no part accounts for, as in a log of format 1, is called "mods".
        """
        parts = roll.parts + part("mods", roll.modifier - total_of(roll.parts))
        terms = [dice or f"4dF {roll.dice:+}", f"{spaced(roll.skill)} {roll.rank:+}"]
        terms += [f"{name} {amount:+}" for name, amount in parts]
        return f"{', '.join(terms)} = {roll.total}"

    def versus(self, roll: Roll, defence: Roll) -> str:
        return f"{self.sum_of(roll)} vs {self.sum_of(defence)}"
