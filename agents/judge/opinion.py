"""The judge's chances and ratings, as a bot asks for them."""

from functools import cached_property

import attrs

from sixgun.engine import Request, View

from ..playouts.chances import score_from, who_wins
from .ratings import OptionRating, ratings_of


@attrs.frozen
class Opinion:
    """Each side's `chances` of winning, and the options' `ratings`, the most liked first.

    In a crowd, options about all but the nearest and the most important people are not rated.
    """

    _view: View = attrs.field(repr=False)
    ratings: list[OptionRating]

    @cached_property
    def chances(self) -> dict[str, float]:
        """They take far longer than the ratings, so they are worked out only if they are read."""
        return win_chances(self._view)

    def score_of(self, side: str) -> float:
        """Its chance of winning, plus half the chance of a draw."""
        return score_from(self.chances, side)


def win_chances(view: View) -> dict[str, float]:
    """Each side's chance of winning, if all play as `expert` does. The rest is that of a draw."""
    return who_wins(view).win


def opinion_of(request: Request) -> Opinion:
    """The chances at this request, and a rating for each of its options."""
    return Opinion(request.view, ratings_of(request))
