"""A combatant's numbers, each with the range that a scenario file may give."""

from typing import Annotated

from msgspec import Meta

from .keyed import Keyed
from .limits import AtFirst

Pool = Annotated[int, Meta(ge=1, le=1000)]
Score = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=0, le=100)]
Reputation = Annotated[int, AtFirst(ge=-1000, le=1000)]


class Stats(Keyed, frozen=True):
    scramble: Score = 0
    speed: Score = 5
    endurance: Pool = 5
    blood: Pool = 8
    brain: Pool = 6
    belly: Pool = 6
    armour: Count = 0
    drinks: Count = 0
    cocaine: Count = 0
    honor: Reputation = 0
    filth: Reputation = 0
    jokers: Count = 0
    fate_points: Annotated[int, AtFirst(ge=0, le=100)] = 0
    consequence_slots: Annotated[int, Meta(ge=0, le=3)] = 3
    stress_boxes: Count = 5
