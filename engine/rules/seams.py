"""The three choices of a ruleset. Each mechanic is a stateless object that fits one of these."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

import msgspec

from .asking import Asking
from .blow import Blow, Combatant, HitOdds, OddsContext
from .fighter import Fighter

# Always a `Fight`, which holds its mechanics and so can't be imported here.
AFight = TypeVar("AFight", contravariant=True)

Flag = object  # Anything true or false: compiled code would refuse a 1 for a `bool`.
Moment = tuple[str, ...]  # The names of those who act at the same time.
Order = tuple[Moment, ...]


class Initiative(Protocol[AFight]):
    """Who goes first."""

    @property
    def uses_scramble(self) -> Flag:
        """Extras can be bought, and armour counts."""

    def order(self, fight: AFight) -> Asking[Sequence[Sequence[str]]]:
        """This round's order, fastest first. Whoever is left out has no turn."""


class Flow(Protocol[AFight]):
    """When turns are chosen, and when they happen."""

    @property
    def interrupts(self) -> Flag: ...

    def choosing_order(self, order: Order) -> Order: ...

    def play(self, fight: AFight, choosers: Order) -> Asking[None]:
        """Play the rest of the round, in which `choosers` have yet to choose."""


class Harm(Protocol[AFight]):
    """What a bullet does.

    Two more members are optional. `life(rules, who, against)` answers `View.life`: without it that
    is the stress tracks if `stress`, and otherwise a guess from `vigour`. `jokers`, false unless
    given, says that a banked joker makes any hit a take-out.
    """

    @property
    def volleys(self) -> Flag:
        """An attack may fire up to the gun's rate of fire."""

    @property
    def stress(self) -> Flag:
        """Intimidation, maneuvers and showdowns are possible."""

    def strike(self, fight: AFight, blow: Blow[Fighter]) -> Asking[None]:
        """Roll one bullet or blow, and deal its harm."""

    def odds(self, context: OddsContext, blow: Blow[Combatant]) -> HitOdds:
        """What `strike` would do, before invocations."""

    def choose_pools(self, winded: Sequence[Fighter]) -> Asking[list[str]]:
        """Where each of the winded will take his loss."""

    def wind(self, fight: AFight, fighter: Fighter, pool: str) -> Asking[None]: ...

    def vigour(self, fighter: Fighter) -> float:
        """How much fight a standing combatant has left: 1.0 when fresh, and never 0."""


class Mechanics(msgspec.Struct, Generic[AFight], frozen=True):
    initiative: Initiative[AFight]
    flow: Flow[AFight]
    harm: Harm[AFight]
