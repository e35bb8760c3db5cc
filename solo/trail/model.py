"""A trail as its referee wrote it. All that happens between fights is told in beats."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from sixgun.engine import Scenario
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.sheet import Severity, Sheet

from .conditions import ALWAYS, RideCondition
from .source_files import SourceFiles

if TYPE_CHECKING:
    from .bounty.territory import Territory

YOU = "you"  # The rider, in `set`, `--set` and `--agent`, whatever his name.
Document = Mapping[str, Any]


@attrs.frozen(kw_only=True)
class Beat:
    """A piece of story and what comes of it, if its condition holds when it is reached."""

    when: RideCondition = ALWAYS
    text: str = ""
    gains: Mapping[str, int] = attrs.Factory(dict)  # Honor, Filth, fate points and jokers.
    days: int = 0
    dollars: int = 0
    remember: tuple[str, ...] = ()
    kill: tuple[str, ...] = ()
    wound: tuple[Severity, ...] = ()
    heal: tuple[Severity, ...] = ()
    weapons: tuple[str, ...] = ()
    aspects: tuple[str, ...] = ()
    end: bool = False

    # These change the stop's fight.
    changes: Mapping[str, Any] = attrs.Factory(dict)  # As `--set` takes them.
    bring: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    no_fight: bool = False


Story = tuple[Beat, ...]


@attrs.frozen
class Choice:
    label: str
    hint: str
    beat: Beat  # Its condition says whether the choice is open.
    challenge: RideCondition | None  # What it takes for the other man to accept,
    refused: Beat  # and what happens, in place of `beat`, if he doesn't.


@attrs.frozen
class Venue:
    """A stop's fight, before the rider and the story have changed it."""

    source: str  # What error messages call it.
    file: str  # Its name among the trail's files; "" if it is written in the trail itself.
    document: Document
    scenario: Scenario

    @property
    def seat(self) -> Sheet:
        """The stand-in whose place the rider takes."""
        return self.scenario.players[0]


@attrs.frozen(kw_only=True)
class Stop:
    name: str
    when: RideCondition
    days: int  # The ride to get here.
    story: Story
    choices: tuple[Choice, ...] = ()
    venue: Venue | None = None
    won: Story = ()
    peace: Story = ()
    lost: Story = ()
    after: tuple[Choice, ...] = ()  # Offered after a win.

    def beats_before_the_fight(self) -> Iterator[Beat]:
        yield from self.story
        for choice in self.choices:
            yield from (choice.beat, choice.refused)

    @property
    def extras(self) -> set[str]:
        """Those who are in the fight only if a beat brings them."""
        return {name for beat in self.beats_before_the_fight() for name in beat.bring}


@attrs.frozen
class Character:
    sheet: Sheet
    description: str
    story: Story

    @property
    def name(self) -> str:
        return self.sheet.name


@attrs.frozen
class Difficulty:
    name: str
    description: str
    agent: str  # For every enemy who isn't in `agents`; "" leaves each fight's own.
    agents: Mapping[str, str]
    odds: int = 0  # In a hunt: the points added to the chance that each fight is set to.


@attrs.frozen
class Ending:
    name: str
    when: RideCondition
    story: Story


@attrs.frozen(kw_only=True)
class Trail:
    """A trail file, loaded and checked."""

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
    territory: "Territory | None" = None  # With one, its stops lie by the road on a map.

    @property
    def fights(self) -> list[Stop]:
        """The stops that have one or, in a hunt, enough to try each part that they are made of."""
        stops = self.territory.samples if self.territory else self.stops
        return [stop for stop in stops if stop.venue]

    @property
    def venues(self) -> list[Venue]:
        return [stop.venue for stop in self.fights if stop.venue]

    def character(self, name: str) -> Character:
        return next(each for each in self.characters if each.name == name)

    def difficulty(self, name: str) -> Difficulty:
        return next(each for each in self.difficulties if each.name == name)
