"""What enemies who have yet to choose will likely do, going by the habits that the player knows."""

from collections import defaultdict
from collections.abc import Sequence

import attrs

from sixgun.engine import View

from .board import Deed, deed_of
from .forecast import Intent, Risk
from .names import last_name

LIKELY = 0.7  # The least chance, taken over all of the player's choices.
_MOST_TOLD = 3


@attrs.frozen
class LikelyDeed:
    name: str
    deed: Deed


def likely_deeds(view: View, risks: Sequence[Risk]) -> tuple[LikelyDeed, ...]:
    """Those that are aimed at the player come first."""
    chances: dict[Intent, float] = defaultdict(float)
    for risk in risks:
        for intent, chance in risk.intents:
            chances[intent] += chance / len(risks)
    likely = [
        LikelyDeed(intent.name, deed_of(view, intent.action))
        for intent, chance in chances.items()
        if chance >= LIKELY
    ]
    return tuple(sorted(likely, key=lambda it: not it.deed.is_after_me))


def in_a_sentence(view: View, likely: Sequence[LikelyDeed]) -> str:
    told = [f"{last_name(view, it.name)} {it.deed.words}" for it in likely[:_MOST_TOLD]]
    return f"Likely, by their habits: {'; '.join(told)}." if told else ""
