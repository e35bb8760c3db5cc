"""Events: the only output of a fight. The log, the narration and the statistics all read these.

An event's name in the log is its class's name in snake case, and a field left at its default is
not written. `actor` is who does it or whom it befalls.
"""

import operator
import re
from functools import reduce
from typing import Any

import msgspec

from .errors import Cause
from .model.set_piece import Link, Objective, ObjectiveStatus
from .model.sheet import Severity
from .option_kinds import RequestKind
from .options import Option
from .portrait import Portrait, Status


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(
    msgspec.Struct,
    frozen=True,
    kw_only=True,
    tag_field="event",
    tag=_snake_case,
    omit_defaults=True,
    repr_omit_defaults=True,
    gc=False,
):
    """Anything that happens in a fight. `event` is its name in the log."""

    known_to: tuple[str, ...] = ()  # If it is a secret, the sides that are in on it.

    @property
    def event(self) -> str:
        return str(self.__struct_config__.tag)


Parts = tuple[tuple[str, int], ...]  # What a modifier is made of: each part's name and size.


class Roll(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """`dice` (a total of 4dF, a d6 or a card's value) + `rank` + `modifier` = `total`."""

    actor: str
    skill: str
    dice: int
    rank: int
    modifier: int
    total: int
    parts: Parts = ()  # Of the modifier.


# The arbiter's own events, which no agent is shown.


class EncounterStarted(Event, frozen=True):
    format: int
    rules_version: int
    seed: int
    scenario: dict[str, Any]  # As a scenario file would hold it, with every default spelled out.
    agents: dict[str, str]
    tactics: dict[str, str]  # The text of each tactics file, by its agent's name.
    combatants: tuple[Portrait, ...]


class Fault(Event, frozen=True):
    actor: str
    cause: Cause
    detail: str
    forfeits: bool = False


class Decided(Event, frozen=True):
    actor: str
    kind: RequestKind
    choice: Option
    notes: tuple[str, ...] = ()


class Aftermath(msgspec.Struct, frozen=True, gc=False):
    status: Status
    side: str
    how: str | None  # What became of one who was taken out; "offstage" if he was never brought.
    vigour: float
    consequences: tuple[Severity, ...]
    hits: int
    faults: int
    fate_points: int
    jokers: int
    honor: int
    filth: int


class EncounterEnded(Event, frozen=True):
    """How a fight ended: the winning side, if any, the reason, and what became of everybody."""

    winner: str | None
    reason: str  # That of a `Finish`, such as last_standing, objective or max_rounds.
    rounds: int
    seed: int
    decisions: int
    faults: int
    combatants: dict[str, Aftermath]
    objectives: tuple[ObjectiveStatus, ...] = ()  # How each of the scenario's stands.


# Initiative


class Entered(Event, frozen=True):
    actor: str
    zone: str | None


class RoundStarted(Event, frozen=True):
    round: int


class InitiativeRolled(Event, frozen=True):
    actor: str
    roll: Roll


class ScrambleRolled(Event, frozen=True):
    actor: str
    die: int
    total: int
    purpose: str  # initiative, winded, standoff or duel.


class ScrambleSpent(Event, frozen=True):
    actor: str
    extra: str
    cost: int
    left: int


class Winded(Event, frozen=True):
    actor: str
    pool: str
    loss: int


class CardDealt(Event, frozen=True):
    actors: tuple[str, ...]
    card: str


class Joker(Event, frozen=True):
    actor: str
    use: str  # played, banked, or spent to make a hit many.


class Reshuffled(Event, frozen=True):
    cards: int


class OrderSet(Event, frozen=True):
    order: tuple[tuple[str, ...], ...]  # Fastest first; those in one tuple are simultaneous.


# Turns


class Declared(Event, frozen=True):
    actor: str
    action: Option
    ambush: bool = False  # He began the turn unseen.


class Acted(Event, frozen=True):
    """An action that has no event of its own, as it is carried out."""

    actor: str
    action: Option


class Lost(Event, frozen=True):
    actor: str
    action: Option
    why: str  # Such as target_gone, out_of_range or blocked.


class Moved(Event, frozen=True):
    actor: str
    zone: str
    origin: str
    manner: str  # move, step or sneak.


class Reloaded(Event, frozen=True):
    actor: str
    weapon: str
    ammo: int


class Bandaged(Event, frozen=True):
    actor: str


class Fled(Event, frozen=True):
    actor: str
    zone: str


class Surrendered(Event, frozen=True):
    actor: str


class Sneaked(Event, frozen=True):
    actor: str
    roll: Roll
    watch: Roll
    unseen: bool


class Seen(Event, frozen=True):
    actor: str
    zone: str


class FoundGone(Event, frozen=True):
    actor: str
    zone: str
    by: str


# Hostile acts


class Attack(Event, frozen=True):
    """One bullet or blow. It meets a `defence` under stress, and otherwise `needs` a total.

    A blast has no `actor`.
    """

    actor: str
    target: str
    weapon: str
    hit: bool
    damage: int
    interrupts: bool
    manner: str  # An action's kind; or charge, first_shot, shot_back, showdown or blast.
    ammo: int | None  # Left in the weapon.
    roll: Roll
    defence: Roll | None = None
    needs: int | None = None
    damage_die: int | None = None
    card: str | None = None


class Swung(Event, frozen=True):
    """His target has left the fight, so his attack goes to another."""

    actor: str
    target: str
    instead_of: str


class Watching(Event, frozen=True):
    actor: str
    zone: str
    weapon: str


class WatchEnded(Event, frozen=True):
    actor: str


class ShotWasted(Event, frozen=True):
    actor: str
    target: str  # Empty for a third side, which is not told that he has gone.
    weapon: str
    ammo: int


class Thrown(Event, frozen=True):
    actor: str
    zone: str
    weapon: str
    ammo: int


class Suppressed(Event, frozen=True):
    actor: str
    by: str


class Intimidated(Event, frozen=True):
    actor: str
    target: str
    roll: Roll
    defence: Roll
    stress: int


class Maneuvered(Event, frozen=True):
    actor: str
    target: str
    trick: str
    roll: Roll
    defence: Roll
    success: bool


# Objectives, props and triggers


class ObjectiveChanged(Event, frozen=True):
    index: int  # Among the scenario's, from 0.
    objective: Objective  # As it now stands.


class PropTaken(Event, frozen=True):
    actor: str
    prop: str


class PropDropped(Event, frozen=True):
    actor: str
    prop: str
    zone: str


class PropUsed(Event, frozen=True):
    actor: str
    prop: str
    to_go: int = 0  # The further uses that it needs before it works.


class PropShot(Event, frozen=True):
    actor: str
    prop: str
    weapon: str
    ammo: int


class Triggered(Event, frozen=True):
    index: int


class Said(Event, frozen=True):
    text: str


class CoverChanged(Event, frozen=True):
    zone: str
    cover: int


class LinkChanged(Event, frozen=True):
    between: Link
    open: bool


class Blast(Event, frozen=True):
    zone: str
    weapon: str


# Aspects


class Contested(Event, frozen=True):
    """Two rolls as they first fell, when either roller might still invoke."""

    actor: str
    target: str
    act: str  # A weapon, a trick, or "intimidate".
    roll: Roll
    defence: Roll


class Invoked(Event, frozen=True):
    actor: str
    aspect: str | None  # None when naming it would give away where he hides.
    effect: str
    free: bool
    roll: Roll  # As it now stands.
    bearer: str | None = None  # Whose mark it is, if it is one.


class FatePaid(Event, frozen=True):
    actor: str
    points: int


class AspectPlaced(Event, frozen=True):
    actor: str
    aspect: str
    by: str
    source: str


class SpinGained(Event, frozen=True):
    actor: str


# Perks


class PerkUsed(Event, frozen=True):
    """A perk brings him its `gain`. Scramble, fate and a guard have no other event."""

    actor: str
    perk: str
    gain: str
    amount: int = 0


class Recovered(Event, frozen=True):
    actor: str
    box: int  # Of Health, which is free again.
    vigour: float


class Disarmed(Event, frozen=True):
    actor: str
    weapon: str  # It is now empty.


# Harm


class Consequence(Event, frozen=True):
    actor: str
    severity: Severity
    aspect: str
    tag: str | None
    vigour: float


class Stress(Event, frozen=True):
    actor: str
    track: str
    box: int
    stress: int  # Less than `box` when the hit rolled up.
    vigour: float


class Wounded(Event, frozen=True):
    actor: str
    pool: str
    loss: int
    left: int
    cause: str  # hit, many, winded or bleeding.
    vigour: float


class BleedingStarted(Event, frozen=True):
    actor: str


class TakenOut(Event, frozen=True):
    actor: str
    by: str | None
    cause: str  # The track or pool that gave out.
    how: str


# Openings


class OpeningStarted(Event, frozen=True):
    kind: str
    between: tuple[str, ...]


class Called(Event, frozen=True):
    step: str
    by: tuple[str, ...]  # With nobody, the step is skipped.


class ShowdownStep(Event, frozen=True):
    step: str
    winner: str | None
    rolls: tuple[Roll, ...]


class Staked(Event, frozen=True):
    actor: str
    tags: tuple[str, ...]
    fate: int


class BeatStarted(Event, frozen=True):
    beat: int


class Stance(Event, frozen=True):
    """A choice in a standoff, or a gun already pointed when it begins."""

    actor: str
    action: Option


class FirstShot(Event, frozen=True):
    actor: str
    target: str
    as_he_draws: bool


class Challenged(Event, frozen=True):
    actor: str
    target: str
    accepted: bool


class Outdrew(Event, frozen=True):
    actor: str
    target: str
    excess: int


class Reputation(Event, frozen=True):
    actor: str
    honor: int  # The change in each.
    filth: int


ANY_EVENT: Any = reduce(operator.or_, Event.__subclasses__())  # The type to decode one as.
