"""A journey steps through a ride. Like a fight, it does no I/O: it is handed each answer.

A ride waits at a camp, at a choice before or after a fight, or at the fight itself. All that it
knows is in its `Ride`, so it can be saved after any step.
"""

from collections.abc import Sequence
from functools import cached_property

import attrs

from sixgun.engine import Result
from sixgun.engine.game import stream
from sixgun.engine.loading.plain import plain
from sixgun.engine.model.sheet import Mark

from .beats import initial_ride, tell
from .bounty.manhunt import Manhunt
from .changes import of_settings
from .course import Course
from .model import Stop
from .practice import Practice
from .ride import Line, Ride
from .staging import stage
from .steps import Gunfight, Way
from .storyline import Storyline
from .trail import Trail


@attrs.frozen
class Journey:
    """A journey says what the rider is asked next, and carries out his answers."""

    trail: Trail
    ride: Ride

    @classmethod
    def begin(cls, trail: Trail, character: str, difficulty: str, seed: int) -> "Journey":
        ride = initial_ride(trail, character, difficulty, plain(seed))
        ride.changes = of_settings(trail.settings)
        tell(trail, ride, (*trail.story, *trail.character(character).story))
        if twist := trail.difficulty(difficulty).twist:
            ride.page.append(Line(twist.in_words, "change"))
        journey = cls(trail, ride)
        journey.course.set_out()
        return journey

    @classmethod
    def resume(cls, trail: Trail, ride: Ride) -> "Journey":
        return cls(trail, ride)

    @cached_property
    def course(self) -> Course:
        if self.trail.territory:
            return Manhunt(self.trail, self.ride)
        return (Practice if self.trail.practice else Storyline)(self.trail, self.ride)

    @property
    def stop(self) -> Stop:
        return self.course.stop

    @property
    def undos_left(self) -> int | None:
        """It is None where they are not rationed."""
        ration = self.trail.difficulty(self.ride.difficulty).undos
        return None if ration is None else max(ration - self.ride.went_back, 0)

    def ways(self) -> list[Way]:
        """List what the rider may choose from now. There is nothing at a fight, or at the end."""
        return self.course.ways()

    def can_go_on(self) -> bool:
        """A ride can always go on, unless it has been tampered with."""
        if not self.course.fits_its_trail():
            return False
        is_open = any(not way.lacking for way in self.ways())
        return is_open or self.ride.phase == "over" or self.gunfight() is not None

    def choose(self, way: Way) -> None:
        if way.lacking:
            raise ValueError(f"{way.label!r} needs {' and '.join(way.lacking)}")
        self.ride.page = []
        self.course.take(way)

    def gunfight(self) -> Gunfight | None:
        """Stage the fight that he is at, if any. Its dice depend on the seed and the stop."""
        scenario = stage(self.trail, self.ride, self.stop) if self.ride.phase == "fight" else None
        if scenario is None:
            return None
        seed = stream(self.ride.seed, self.course.dice).randrange(10**9)
        return Gunfight(len(self.ride.fights) + 1, scenario, seed)

    def settle(self, gunfight: Gunfight, result: Result, marks: Sequence[Mark] = ()) -> None:
        """Carry a finished fight into the story. The rider's `marks` name his consequences."""
        self.ride.page = []
        self.course.settle(gunfight, result, marks)
