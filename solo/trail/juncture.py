"""Whatever the rider is asked between fights is a juncture, which each front end draws its way."""

from collections.abc import Sequence

import attrs

from sixgun.engine.words import fold

from .bounty.hunt_map import HuntMap
from .ride import Line
from .steps import Way

Page = Sequence[Line | HuntMap]


@attrs.frozen
class Juncture:
    """A juncture is a page to read, and the ways to choose from under it."""

    heading: str  # A question before the ride, and how the rider stands during it.
    ways: Sequence[Way]
    default: Way
    page: Page = ()
    insists: bool = False  # A person must pick, so that a stray key can't take the default.

    @property
    def open_ways(self) -> list[Way]:
        return [way for way in self.ways if not way.lacking]


def ways_meant(line: str, ways: Sequence[Way]) -> list[Way]:
    """Match a typed line by number, or else by whole words, or else by the start of a word."""
    typed = fold(line)
    if (digits := typed.removesuffix(".")).isdecimal():
        return [way for number, way in enumerate(ways, 1) if digits == str(number)]
    labels = [(f"_{fold(way.label)}_", way) for way in ways]
    by_words = [way for label, way in labels if f"_{typed}_" in label]
    return by_words or [way for label, way in labels if f"_{typed}" in label]
