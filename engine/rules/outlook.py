"""The part of a view that the rules quote odds from."""

from collections.abc import Mapping
from functools import cached_property

import msgspec

from ..events import Declared
from ..model.field import Field, Zone, survey
from ..model.ruleset import Rules
from ..model.set_piece import Objective, Prop, Trigger, Watch
from ..model.weapons import Weapon
from ..portrait import Portrait
from ..situation import Situation, Unfired
from .blow import Blow, Combatant, HitOdds, OddsContext
from .harm.life import Life
from .seams import Moment, Order


class TurnSoFar(msgspec.Struct, frozen=True, gc=False):
    """What the extras bought this turn will have done by the time of its action."""

    zone: str
    ammo: Mapping[str, int]
    steady: int
    extra_shot: bool
    ambush: bool


class Outlook(OddsContext, msgspec.Struct, frozen=True, dict=True):
    """A view's fields. `View`, which knows the actions and mechanics, does the rest."""

    me: Portrait
    allies: tuple[Portrait, ...]  # These two include the fallen, and those yet to arrive.
    enemies: tuple[Portrait, ...]
    round: int
    order: Order
    declared: tuple[Declared, ...]
    turn: TurnSoFar | None  # In a `turn` request.
    situation: Situation
    margin: int | None
    stress: int | None
    zones: tuple[Zone, ...]
    rules: Rules
    weapons: Mapping[str, Weapon]
    unplayed_cards: tuple[int, ...]  # Sorted ranks, which anybody could count: ace 1 to joker 14.
    objectives: tuple[Objective, ...] = ()  # Every side's.
    props: tuple[Prop, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    watches: tuple[Watch, ...] = ()
    acting: Moment = ()  # Those whose turn is being carried out.
    unfired: Unfired | None = None  # Of an attack by or on the viewer, after the one under way.

    @property
    def everybody(self) -> tuple[Portrait, ...]:
        return (self.me, *self.allies, *self.enemies)

    def __getitem__(self, name: str) -> Portrait:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    @cached_property
    def _by_name(self) -> dict[str, Portrait]:
        return {combatant.name: combatant for combatant in self.everybody}

    @cached_property
    def field(self) -> Field:
        """The zones by name, and the distances between them."""
        return survey(self.zones)

    @property
    def standpoint(self) -> str:
        """The zone that my action will be taken from, after any steps that I have paid for."""
        return self.turn.zone if self.turn else self.me.zone or ""

    @property
    def ammo(self) -> Mapping[str, int]:
        """What my weapons will hold, after any quick reloads that I have paid for."""
        return self.turn.ammo if self.turn else self.me.ammo

    @property
    def exposed(self) -> frozenset[str]:
        raise NotImplementedError

    @property
    def uses_stress(self) -> bool:
        raise NotImplementedError

    def life(self, who: Portrait, against: str = "") -> Life:
        raise NotImplementedError

    def odds_of_blow(self, blow: Blow[Combatant]) -> HitOdds:
        raise NotImplementedError
