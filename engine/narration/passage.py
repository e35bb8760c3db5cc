"""A line of narration, and the voice that varies its wording."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal
from zlib import crc32

import attrs

from ..events import Roll
from ..words import printable, spaced

Tone = Literal[
    "title", "heading", "closeup", "plain", "aside", "hit", "miss", "fall", "fault", "result"
]
Part = tuple[str, int]  # A part of a roll's modifier: its name and its size.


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
    parts: Mapping[Roll, Sequence[Part]] = attrs.Factory(dict)  # Of the rolls in this event.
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

        Parts that don't come to its modifier, as under a mechanic from outside, are not named.
        """
        parts = self.parts.get(roll, ())
        if sum(amount for _, amount in parts) != roll.modifier:
            parts = [("mods", roll.modifier)]
        terms = [dice or f"4dF {roll.dice:+}", f"{spaced(roll.skill)} {roll.rank:+}"]
        terms += [f"{name} {amount:+}" for name, amount in parts if amount]
        return f"{', '.join(terms)} = {roll.total}"

    def versus(self, roll: Roll, defence: Roll) -> str:
        return f"{self.sum_of(roll)} vs {self.sum_of(defence)}"
