"""What hits cost a combatant, in one measure under every kind of harm: a share of his life."""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import attrs

from sixgun.engine import Portrait
from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.sheet import SEVERITIES, Severity
from sixgun.engine.model.weapons import FISTS
from sixgun.engine.rules.blow import HitOdds, tally
from sixgun.engine.rules.harm.stress import free_box, reduction

USABLE_STRESS = 0.8  # A man usually falls with some of his low boxes unmarked.
OVERSHOOT = {"pools": 1.7, "endurance": 0.4, "stress": 1.0}  # The damage that a last hit wastes.
MOST_SHORT_OF_A_FALL = 0.9
TAG_COST = 1.5  # In stress: what it costs to hand the enemy a consequence's free tag.


class HarmValue(NamedTuple):
    share: float  # Of the life that he has left, on average.
    fall: float  # The chance that he is taken out.


@attrs.frozen(cache_hash=True)
class Life:
    """What stands between a combatant and being taken out, on one track or pool."""

    left: int
    span: float  # The damage that it will take, on average.

    def loss(self, damage: int) -> int:
        return damage


@attrs.frozen(cache_hash=True)
class StressLife(Life):
    rules: Rules
    track: str
    marked: tuple[int, ...]
    spare: tuple[Severity, ...]  # The consequences that he can still take.
    who: Portrait = attrs.field(eq=False)

    def loss(self, damage: int) -> int:
        return _least_loss(self, damage)

    def cost(self, stress: int, consequences: tuple[Severity, ...]) -> int | None:
        """The boxes and consequences used up by taking a hit this way; None if he would fall."""
        soaked = reduction(self.rules, consequences)
        if stress <= soaked:
            return soaked
        box = free_box(self.who, self.track, stress - soaked)
        return soaked + box if box else None


@lru_cache(maxsize=8192)
def _least_loss(life: StressLife, stress: int) -> int:
    sizes = range(len(life.spare) + 1)
    costs = [life.cost(stress, each) for size in sizes for each in combinations(life.spare, size)]
    survived = [cost for cost in costs if cost is not None]
    return min(*survived, life.left - 1) if survived else life.left


def life_of(rules: Rules, who: Portrait, act: str = "") -> Life:
    """His life as it stands against a weapon, or against "intimidate"."""
    if rules.harm == "stress":
        return stress_life(rules, who, "composure" if act == "intimidate" else "health")
    if rules.harm == "endurance":
        return _pool(who.endurance, OVERSHOOT["endurance"])
    if act == FISTS:
        return _pool(who.brain, OVERSHOOT["pools"] / 2)
    return _pool(max(who.blood - who.bleeding * rules.bleed_damage, 1), OVERSHOOT["pools"])


@lru_cache(maxsize=256)
def _pool(left: int, overshoot: float) -> Life:
    return Life(left, left + overshoot)


def stress_life(rules: Rules, who: Portrait, track: str) -> StressLife:
    if track == "health":
        marked, boxes = who.health, who.health_boxes
    else:
        marked, boxes = who.composure, who.composure_boxes
    spare, soak = _spare(rules, who.stats.consequence_slots, who.consequences)
    room = boxes * (boxes + 1) // 2 - sum(marked) + soak
    span = room * USABLE_STRESS + OVERSHOOT["stress"]
    return StressLife(room + 1, span, rules, track, marked, spare, who)


@lru_cache(maxsize=256)
def _spare(
    rules: Rules, slots: int, taken: tuple[Severity, ...]
) -> tuple[tuple[Severity, ...], int]:
    spare = tuple(severity for severity in SEVERITIES[:slots] if severity not in taken)
    return spare, reduction(rules, spare)


def share_of(life: Life, loss: float) -> float:
    return 1.0 if loss >= life.left else min(loss / life.span, MOST_SHORT_OF_A_FALL)


@lru_cache(maxsize=8192)
def toll(life: Life, bullets: tuple[HitOdds, ...]) -> HarmValue:
    """What these bullets or blows come to, one after another."""
    losses = {0: 1.0}
    for odds in bullets:
        hits = [(life.loss(damage), chance) for damage, chance in odds.damage]
        after: dict[int, float] = defaultdict(float)
        for so_far, likelihood in losses.items():
            after[so_far] += likelihood * (1 - odds.chance)
            for loss, chance in hits:
                after[min(so_far + loss, life.left)] += likelihood * chance
        losses = after
    share = sum([share_of(life, loss) * likelihood for loss, likelihood in losses.items()])
    return HarmValue(share, losses.get(life.left, 0.0))


def certain(damage: int, chance: float = 1.0) -> HitOdds:
    """The odds of a hit whose damage is known."""
    return tally([(damage, chance)])
