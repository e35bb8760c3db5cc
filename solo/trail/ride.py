"""A ride is all that must be kept to carry a journey on. It is plain data."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from sixgun.engine.model.sheet import SEVERITIES, Severity

from .bounty.state import Hunt

Natural = Annotated[int, Meta(ge=0, le=10**9)]
Phase = Literal["camp", "choice", "fight", "after", "town", "over"]
Outcome = Literal["won", "peace", "lost"]

# What carries over from fight to fight, and the least and most of it that a sheet can hold.
TALLIES = {
    "honor": (-1000, 1000),
    "filth": (-1000, 1000),
    "fate_points": (0, 100),
    "jokers": (0, 100),
}


class Line(msgspec.Struct, frozen=True):
    text: str
    tone: Literal["heading", "story", "change"] = "story"


class Wound(msgspec.Struct, frozen=True):
    severity: Severity
    day: Natural  # When it was taken.
    scene: Natural
    name: str = ""  # What a fight has called it.

    @property
    def in_words(self) -> str:
        return f"{self.severity} consequence" + (f' "{self.name}"' if self.name else "")


class Staging(msgspec.Struct):
    """What the story has done to the fight at this stop."""

    changes: dict[str, Any] = {}
    brought: list[str] = []
    absent: list[str] = []
    no_fight: bool = False


class Fought(msgspec.Struct, frozen=True):
    stop: str
    outcome: Outcome
    day: Natural
    rounds: Natural
    vigour: Natural = 100  # How much of a hundred he had left at its end.


class Ride(msgspec.Struct, kw_only=True):
    seed: int
    character: str
    difficulty: str
    tallies: dict[str, int]
    day: Natural = 1
    scene: Natural = 0  # Each stop is a scene, and so is each rest.
    stop: Natural = 0
    phase: Phase = "camp"
    wounds: list[Wound] = []
    weapons: list[str] = []  # These two were picked up on the way.
    aspects: list[str] = []
    memories: list[str] = []
    dead: list[str] = []
    fights: list[Fought] = []
    staging: Staging = msgspec.field(default_factory=Staging)
    page: list[Line] = []  # What has been told since the last step.
    cut_short: bool = False
    ending: str = ""
    dollars: Natural = 0
    went_back: Natural = 0  # How often a decision has been taken again.
    begun: str = ""  # The date,
    daily: bool = False  # and whether this is that day's ride.
    hunt: Hunt | None = None  # On a trail that is made from the seed.
    changes: list[str] | None = None  # Made by flags and bots. Formats 1 and 2 didn't keep them.

    @property
    def completed(self) -> bool:
        return self.phase == "over" and not self.cut_short

    @property
    def consequences(self) -> list[Severity]:
        carried = {wound.severity for wound in self.wounds}
        return [severity for severity in SEVERITIES if severity in carried]

    def stops_where(self, outcome: Outcome) -> list[str]:
        return [fight.stop for fight in self.fights if fight.outcome == outcome]

    def measure(self, name: str) -> int:
        """One of the numbers that a condition may set bounds on."""
        counts = {
            "day": self.day,
            "dollars": self.dollars,
            "defeats": len(self.stops_where("lost")),
            "deaths": len(self.dead),
            "vigour": self.fights[-1].vigour if self.fights else 100,
        }
        return (counts | self.tallies)[name]

    def set_tally(self, name: str, value: int) -> None:
        low, high = TALLIES[name]
        self.tallies[name] = max(low, min(value, high))
