"""What hits are worth, in one measure under every kind of harm: a share of a combatant's life."""

from functools import lru_cache
from typing import NamedTuple

from sixgun.engine import HitOdds, Life, Portrait, View
from sixgun.engine.records import replace

MOST_SHORT_OF_A_FALL = 0.9

Bullets = tuple[HitOdds, ...]


class HarmValue(NamedTuple):
    share: float  # Of the life that he has left, on average.
    fall: float  # The chance that he is taken out.


def life_of(view: View, who: Portrait, against: str = "") -> Life:
    """This round's bleeding is counted as already lost."""
    if who.bleeding:
        who = replace(who, blood=max(who.blood - view.rules.bleed_damage, 1))
    return view.life(who, against)


def share_of(life: Life, loss: float) -> float:
    return 1.0 if loss >= life.left else min(loss / life.span, MOST_SHORT_OF_A_FALL)


@lru_cache(maxsize=8192)
def harm_value(life: Life, bullets: Bullets) -> HarmValue:
    """What these bullets or blows come to, one after another."""
    losses = life.losses(bullets)
    share = sum([share_of(life, loss) * likelihood for loss, likelihood in losses.items()])
    return HarmValue(share, losses.get(life.left, 0.0))


def with_joker(view: View, attacker: Portrait, target: Portrait, bullets: Bullets) -> Bullets:
    """The same bullets, allowing for a banked joker that would make a hit many."""
    if not (attacker.stats.jokers and view.jokers_take_out):
        return bullets
    many = view.life(target).left
    return tuple([HitOdds(it.chance, ((many, it.chance),), many * it.chance) for it in bullets])
