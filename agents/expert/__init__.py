"""The expert, who does what the judge's network likes best."""

from sixgun.engine import Option, Request
from sixgun.engine.phrases import describe

from ..judge.ratings import OptionRating, ratings_of
from ..lots import Lots
from .fixed_answers import fixed_answer

__all__ = ["expert"]

RUNNERS_UP = 3


def expert(request: Request) -> Option:
    """The option that the network likes best or, at a showdown's shot, a stake drawn from a mix."""
    if fixed := fixed_answer(request):
        choice, reason = fixed
        request.note(reason)
        return choice
    return favourite(request, ratings_of(request))


def favourite(request: Request, ratings: list[OptionRating]) -> Option:
    if request.wants_notes:
        liked = [each for each in ratings[: 1 + RUNNERS_UP] if each.share >= 0.005]
        shares = "; ".join(f"{describe(each.option)} {each.share:.0%}" for each in liked)
        request.note(f"its liking: {shares}")
    return Lots(request).settle([it.option for it in ratings if it.share == ratings[0].share])
