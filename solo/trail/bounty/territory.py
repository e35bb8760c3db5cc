"""The parts that a hunt is put together from, as its file gives them."""

from collections.abc import Mapping
from typing import Any

import attrs

from sixgun.engine.model.sheet import Perk, Severity, Sheet
from sixgun.engine.model.weapons import Weapon

from ..conditions import RideCondition
from ..model import Document, Stop, Story
from ..ride import Ride
from .state import WaypointKind

POSSE, GANG = "posse", "gang"  # The sides.
POSTS = ("near", "middle", "camp", "perch", "back")  # Each ground says which zone each is.


@attrs.frozen
class Leg:
    """One column of the map."""

    kinds: tuple[WaypointKind, ...]
    odds: int  # The chance of winning, in a hundred, that its fights are set to.


@attrs.frozen
class Ground:
    name: str
    story: Story
    posts: Mapping[str, str]
    parts: Document  # Of a scenario: zones, props and triggers.


@attrs.frozen(kw_only=True)
class Job:
    name: str
    for_the_boss: bool
    fee: int
    story: Story
    won: Story
    lost: Story
    posts: Mapping[str, str]  # Those who would stand at one post stand at another.
    late: int  # The round in which every second member comes on.
    leader_arrives: int
    unseen: bool
    parts: Document  # Of a scenario: an opening, objectives, props, triggers and combatants.


@attrs.frozen
class Outlaw:
    """A kind of enemy."""

    name: str
    post: str
    answer: str  # What beats his habit.
    sheet: Sheet
    block: Mapping[str, Any]  # As a scenario would have him.


@attrs.frozen
class Gang:
    name: str
    is_the_boss: bool
    story: Story
    leader: Outlaw
    leaders_names: tuple[str, ...]
    members: tuple[Outlaw, ...]  # In the order that they turn out.
    fewest: int
    bounty: int  # On its leader, dead.


@attrs.frozen(kw_only=True)
class Prize:
    """A perk, a gun or a recruit."""

    name: str
    text: str
    build: str  # Prizes of one build are offered together more often.
    price: int
    when: RideCondition
    perk: Perk | None = None
    weapon: Weapon | None = None
    recruit: Sheet | None = None
    block: Mapping[str, Any] = attrs.Factory(dict)  # The recruit, as a scenario would have him.


@attrs.frozen
class Reputation:
    name: str
    when: RideCondition
    perks: tuple[Perk, ...]
    prices: int  # The percentage that towns add.


@attrs.frozen
class Towns:
    names: tuple[str, ...]
    story: Story
    doctor: Mapping[Severity, int]
    fate_point: int


@attrs.frozen(kw_only=True)
class Territory:
    route: tuple[Leg, ...]
    grounds: Mapping[str, Ground]
    jobs: Mapping[str, Job]
    gangs: Mapping[str, Gang]
    prizes: Mapping[str, Prize]
    reputations: tuple[Reputation, ...]
    towns: Towns
    bribe: int  # For the first of the boss's men who is bought off. With 0, none can be.
    hired_hand: Sheet  # What the boss takes any recruit for.
    shared: Document  # The trail's rules and weapons.
    samples: tuple[Stop, ...] = ()

    def prizes_of(self, ride: Ride) -> list[Prize]:
        return [self.prizes[name] for name in ride.hunt.prizes] if ride.hunt else []

    def posse_of(self, ride: Ride) -> list[Prize]:
        """The recruits who are alive."""
        return [it for it in self.prizes_of(ride) if it.recruit and it.name not in ride.dead]

    def reputations_of(self, ride: Ride) -> list[Reputation]:
        return [it for it in self.reputations if it.when.holds(ride)]

    def perks_earned(self, ride: Ride) -> list[Perk]:
        picked = [prize.perk for prize in self.prizes_of(ride) if prize.perk]
        return picked + [perk for it in self.reputations_of(ride) for perk in it.perks]
