"""What hits cost a combatant, in one measure under every kind of harm."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil

import msgspec

from ...model.ruleset import Rules
from ...model.sheet import Severity
from ..blow import Combatant, HitOdds


class Life(msgspec.Struct, frozen=True, cache_hash=True):
    """What stands between a combatant and being taken out, on one track or pool."""

    left: int  # He falls when his losses come to this.
    span: float  # An estimate of the damage that it takes, with what the last hit wastes.
    takes_bullets: bool

    def box_for(self, damage: int, consequences: tuple[Severity, ...] = ()) -> int | None:
        """The box that a hit marks if he takes these: 0 for none, and None if he falls."""
        return 0 if damage < self.left else None

    def cost(self, damage: int, consequences: tuple[Severity, ...] = ()) -> int | None:
        """How much of `left` a hit uses up if he takes these; None if he falls."""
        return damage if damage < self.left else None

    def loss(self, damage: int) -> int:
        """The least that he can lose to a hit: all of `left` if nothing can save him."""
        return min(damage, self.left)

    def survives(self, damage: float) -> bool:
        """Whether he can stay standing under a hit, by taking any consequences that he must."""
        return self.loss(ceil(damage)) < self.left

    def losses(self, bullets: Iterable[HitOdds]) -> dict[int, float]:
        """Each total that he may lose to these, with its probability.

        Each bullet is costed as if it were the first, so under stress several are an estimate.
        """
        losses = {0: 1.0}
        for odds in bullets:
            hits = [(self.loss(damage), chance) for damage, chance in odds.damage]
            after: dict[int, float] = {}
            for so_far, likelihood in losses.items():
                after[so_far] = after.get(so_far, 0.0) + likelihood * (1 - odds.chance)
                for loss, chance in hits:
                    total = min(so_far + loss, self.left)
                    after[total] = after.get(total, 0.0) + likelihood * chance
            losses = after
        return losses

    def chance_to_fall(self, *bullets: HitOdds) -> float:
        """The chance that these take him out."""
        return self.losses(bullets).get(self.left, 0.0)


@lru_cache(maxsize=256)
def pool_life(left: int, wasted: float, takes_bullets: bool = True) -> Life:
    return Life(left, left + wasted, takes_bullets)


def life_by_vigour(rules: Rules, who: Combatant, against: str) -> Life:
    """A guess, for a kind of harm that has no `life`: his vigour, as a share of his Blood."""
    return pool_life(ceil(who.vigour * who.stats.blood), wasted=1.0)
