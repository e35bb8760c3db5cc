"""What the rules need of a view to quote odds from it. `View` is the one thing that fits."""

from collections.abc import Mapping
from typing import Protocol

import msgspec

from ..events import Declared
from ..model.set_piece import Objective, Prop
from ..portrait import Portrait
from .asking import Situation
from .blow import Blow, Combatant, HitOdds, OddsContext
from .harm.life import Life
from .seams import Order


class TurnSoFar(msgspec.Struct, frozen=True, gc=False):
    """What the extras bought this turn will have done by the time of its action."""

    zone: str
    ammo: Mapping[str, int]
    steady: int
    extra_shot: bool
    ambush: bool


class Outlook(OddsContext, Protocol):
    @property
    def me(self) -> Portrait: ...
    @property
    def allies(self) -> tuple[Portrait, ...]: ...
    @property
    def enemies(self) -> tuple[Portrait, ...]: ...
    @property
    def round(self) -> int: ...
    @property
    def order(self) -> Order: ...
    @property
    def declared(self) -> tuple[Declared, ...]: ...
    @property
    def turn(self) -> TurnSoFar | None: ...
    @property
    def situation(self) -> Situation: ...
    @property
    def objectives(self) -> tuple[Objective, ...]: ...
    @property
    def props(self) -> tuple[Prop, ...]: ...
    @property
    def exposed(self) -> frozenset[str]: ...
    @property
    def standpoint(self) -> str: ...
    def __getitem__(self, name: str) -> Portrait: ...
    def life(self, who: Portrait, against: str = "") -> Life: ...
    def odds_of_blow(self, blow: Blow[Combatant]) -> HitOdds: ...
