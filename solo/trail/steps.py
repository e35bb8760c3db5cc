"""A ride moves in two kinds of step: the rider takes a way, or he has a gunfight."""

from collections.abc import Callable, Sequence

import attrs

from sixgun.engine import Portrait, Scenario
from sixgun.engine.model.sheet import Mark


@attrs.frozen
class Way:
    """A way is one thing that the rider might do."""

    label: str
    detail: str = ""  # What it costs and brings.
    lacking: tuple[str, ...] = ()  # If anything is, he sees it but can't take it.
    rest_days: int = 0
    urgency: int = 0  # A bot draws lots among the most urgent.
    regrettable: bool = False  # It brings Filth or a refusal, so is never taken by default.
    has_odds: bool = False  # It leads to a fight whose odds a person is told.
    chance: float | None = None  # Of winning that fight, once it is known well enough to tell.
    price: int = 0  # In dollars. The detail says it too.
    take: Callable[[], None] = attrs.field(default=lambda: None, eq=False, repr=False)


@attrs.frozen
class Gunfight:
    """A gunfight is the fight that a journey has come to."""

    number: int  # From 1.
    scenario: Scenario
    seed: int

    @property
    def rider(self) -> str:
        return self.scenario.players[0].name

    def riders_marks(self, combatants: Sequence[Portrait]) -> Sequence[Mark]:
        return next(each.marks for each in combatants if each.name == self.rider)
