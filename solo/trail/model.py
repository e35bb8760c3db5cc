"""A referee writes a trail from these parts. All that happens between fights is told in beats."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from sixgun.engine import Scenario
from sixgun.engine.model.sheet import Perk, Severity, Sheet

from .conditions import ALWAYS, RideCondition

YOU = "you"  # The rider, in `set`, `--set` and `--agent`, whatever his name.
Document = Mapping[str, Any]


@attrs.frozen(kw_only=True)
class Beat:
    """A beat is a piece of story and its effects. It is skipped unless its condition holds."""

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
    """A venue is a stop's fight, before the rider and the story have changed it."""

    source: str  # What error messages call it.
    file: str  # Its name among the trail's files; "" if it is written in the trail itself.
    document: Document
    scenario: Scenario

    @property
    def seat(self) -> Sheet:
        """The rider takes the place of this stand-in."""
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
        """These people are in the fight only if a beat brings them."""
        return {name for beat in self.beats_before_the_fight() for name in beat.bring}


@attrs.frozen(eq=False)
class Character:
    sheet: Sheet
    description: str
    story: Story
    unlocked_by: str = ""  # A person must first get to the end at this difficulty, or a later one.

    @property
    def name(self) -> str:
        return self.sheet.name


@attrs.frozen
class Twist:
    """A twist is the one thing that is different about a hunt at some difficulty."""

    name: str
    text: str
    prices: int  # The percentage that is added to everything.
    outlaws_perks: tuple[Perk, ...]
    changes: Mapping[str, Any]  # To every fight, as `--set` takes them.

    @property
    def in_words(self) -> str:
        return f"{self.name}: {self.text}" if self.text else self.name


@attrs.frozen(eq=False)
class Difficulty:
    name: str
    description: str
    agent: str  # For every enemy who isn't in `agents`; "" leaves each fight's own.
    agents: Mapping[str, str]
    odds: int = 0  # In a hunt: the points added to the chance that each fight is set to.
    twist: Twist | None = None
    undos: int | None = None  # For the whole ride. None is any number.
    unlocked_by: str = ""  # As a character's is.


@attrs.frozen
class Ending:
    name: str
    when: RideCondition
    story: Story
