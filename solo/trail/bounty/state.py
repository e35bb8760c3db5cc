"""What a ride keeps of a hunt. Like the rest of it, this is plain data."""

from typing import Annotated, Literal

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
ALIVE = 2  # Times the bounty on a dead man.
WaypointKind = Literal["job", "hard_job", "boss", "town", "road"]


class Waypoint(msgspec.Struct, frozen=True, omit_defaults=True):
    """One stop on the map."""

    kind: WaypointKind
    name: str  # A ground's, a town's or a roadside stop's.
    leads_to: tuple[Count, ...] = ()  # In the next leg.
    job: str = ""
    gang: str = ""
    wanted: str = ""  # Its leader.


class Muster(msgspec.Struct, frozen=True):
    """How strong a gang turns out."""

    members: Count  # Besides its leader.
    edge: int  # Added to the skills that they fight with.


class Fugitive(msgspec.Struct, frozen=True):
    name: str
    gang: str
    bounty: Count  # Dead.

    @property
    def alive(self) -> int:
        return self.bounty * ALIVE


class Hunt(msgspec.Struct, kw_only=True):
    legs: list[list[Waypoint]]
    path: list[Count] = []  # The place that he went to in each leg.
    muster: Muster = Muster(0, 0)  # Of the fight that he is at.
    offer: list[str] = []  # Prizes to pick from, or to buy.
    prizes: list[str] = []
    laid_up: list[str] = []  # Recruits who miss the next fight.
    prisoners: list[Fugitive] = []
    at_large: list[Fugitive] = []  # They will be with the boss.
    outlaws_met: list[str] = []
    bought_off: Count = 0  # Of the boss's men.
    earned: Count = 0  # In fees and bounties.

    @property
    def place(self) -> Waypoint:
        return self.legs[len(self.path) - 1][self.path[-1]]

    @property
    def places_ahead(self) -> tuple[int, ...]:
        return self.place.leads_to if self.path else tuple(range(len(self.legs[0])))
