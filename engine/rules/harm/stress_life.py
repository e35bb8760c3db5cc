"""What a hit costs under stress: the box that it marks, and the consequences that soak it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from ...model.ruleset import Rules
from ...model.sheet import SEVERITIES, Severity
from ...options import Option
from ..blow import (
    Combatant,
)
from .life import Life

USABLE_STRESS = 0.8  # A man usually falls with some of his low boxes unmarked.
_ON_COMPOSURE = frozenset({"composure", "intimidate", "brain"})


def track_for(against: str) -> str:
    return "composure" if against in _ON_COMPOSURE else "health"


def reduction(rules: Rules, consequences: Sequence[Severity]) -> int:
    return sum([getattr(rules, f"{severity}_reduction") for severity in consequences])


class StressLife(Life, frozen=True):
    rules: Rules
    free_boxes: tuple[int, ...]
    soaks: tuple[Option, ...]  # Each set of consequences that he could still take, smallest first.

    def box_for(self, damage: int, consequences: tuple[Severity, ...] = ()) -> int | None:
        if consequences:
            damage -= reduction(self.rules, consequences)
        if damage <= 0:
            return 0
        for box in self.free_boxes:
            if box >= damage:  # A marked box rolls the hit upward, never down.
                return box
        return None

    def cost(self, damage: int, consequences: tuple[Severity, ...] = ()) -> int | None:
        box = self.box_for(damage, consequences)
        return None if box is None else box + reduction(self.rules, consequences)

    def loss(self, damage: int) -> int:
        return _least_loss(self, damage)


@lru_cache(maxsize=8192)
def _least_loss(life: StressLife, stress: int) -> int:
    costs = [life.cost(stress, soak.consequences or ()) for soak in life.soaks]
    return min([cost for cost in costs if cost is not None], default=life.left)


def stress_life(rules: Rules, who: Combatant, against: str) -> StressLife:
    slots, taken = who.stats.consequence_slots, who.consequences
    if track_for(against) == "health":
        return _life(rules, True, who.health_boxes, who.health, slots, taken)
    return _life(rules, False, who.composure_boxes, who.composure, slots, taken)


@lru_cache(maxsize=8192)
def _life(
    rules: Rules,
    takes_bullets: bool,
    boxes: int,
    marked: tuple[int, ...],
    slots: int,
    taken: tuple[Severity, ...],
) -> StressLife:
    free_boxes = tuple(box for box in range(1, boxes + 1) if box not in marked)
    spare = [severity for severity in SEVERITIES[:slots] if severity not in taken]
    sets = [chosen for size in range(len(spare) + 1) for chosen in combinations(spare, size)]
    sets.sort(key=lambda chosen: reduction(rules, chosen))
    soaks = tuple(Option("absorb", consequences=chosen) for chosen in sets)
    room = sum(free_boxes) + reduction(rules, spare)
    return StressLife(room + 1, room * USABLE_STRESS + 1, takes_bullets, rules, free_boxes, soaks)
