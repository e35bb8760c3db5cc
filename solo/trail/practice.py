"""On a practice trail only the outcome of a fight is kept, and a lost one may be tried again."""

from collections.abc import Sequence
from functools import partial

from sixgun.engine import Result
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.sheet import Mark

from .beats import tell
from .ride import Line, Outcome
from .steps import Gunfight, Way
from .storyline import Storyline

BOTS_TRIES = 3  # A bot then goes on, or one that can't win would never finish.


class Practice(Storyline):
    @property
    def dice(self) -> str:
        return f"{super().dice}/try/{self._defeats_here + 1}"

    @property
    def _defeats_here(self) -> int:
        return self.ride.stops_where("lost").count(self.stop.name)

    def ways(self) -> list[Way]:
        if self.ride.phase != "camp":
            return super().ways()
        name = self.stop.name
        if not self._defeats_here:
            return [Way(f"Ride on to {name}", take=partial(self.arrive, name))]
        urgency = 1 if self._defeats_here < BOTS_TRIES else -1
        again = partial(self.open_the_stop, name)
        return [
            Way("Try again", "the same fight, with other luck", urgency=urgency, take=again),
            Way("Ride on", "leave this fight unwon", take=self.leave),
        ]

    def heading(self, where: str) -> str:
        return where

    def word_of(self, rules: Rules) -> list[Line]:
        """The trail's own story says what is new in each fight."""
        return []

    def carry_over(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark]) -> None:
        """Nobody stays hurt or dead, and nothing stays spent."""

    def follow(self, outcome: Outcome, result: Result | None = None) -> None:
        if outcome != "lost":
            super().follow(outcome, result)
            return
        tell(self.trail, self.ride, self.stop.lost)
        if self.ride.cut_short:
            self.finish()
        else:
            self.ride.phase = "camp"
