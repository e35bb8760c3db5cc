"""A trail is a written story's stops, or the territory that a hunt is made from."""

from collections.abc import Mapping
from typing import Any

import attrs

from sixgun.engine.model.ruleset import Rules

from .bounty.territory import Territory
from .model import Character, Difficulty, Ending, Stop, Story, Venue
from .source_files import SourceFiles


@attrs.frozen(kw_only=True)
class Trail:
    """A trail is what its file says, once that has been loaded and checked."""

    name: str
    description: str
    story: Story
    deadline: int | None  # The last day that is in time.
    rules: Rules
    rules_version: int  # A ride keeps the one that it began under.
    characters: tuple[Character, ...]
    difficulties: tuple[Difficulty, ...]
    default_difficulty: str
    rest: Story  # Told at each rest: its price, besides the days.
    stops: tuple[Stop, ...]
    endings: tuple[Ending, ...]
    settings: Mapping[str, Any]  # From the command line,
    fight_settings: Mapping[str, Any]  # and those of them that are not the characters'.
    files: SourceFiles
    practice: bool = False  # Each fight stands alone, and a lost one may be tried again.
    territory: Territory | None = None  # With one, its stops lie by the road on a map.

    @property
    def fights(self) -> list[Stop]:
        """These stops have a fight. In a hunt they are samples, which try each of its parts."""
        stops = self.territory.samples if self.territory else self.stops
        return [stop for stop in stops if stop.venue]

    @property
    def venues(self) -> list[Venue]:
        return [stop.venue for stop in self.fights if stop.venue]

    def character(self, name: str) -> Character:
        return next(each for each in self.characters if each.name == name)

    def difficulty(self, name: str) -> Difficulty:
        return next(each for each in self.difficulties if each.name == name)
