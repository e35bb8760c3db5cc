"""The expert, who does what the judge's network likes best."""

from sixgun.engine import Option, Request
from sixgun.engine.phrases import describe

from ..judge.network import opinion_of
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
    opinion = opinion_of(request)
    if request.wants_notes:
        request.note(f"{opinion.chances[request.view.me.side]:.0%} to win from here")
        liked = [each for each in opinion.ratings[: 1 + RUNNERS_UP] if each.share >= 0.005]
        request.note("; ".join(f"{describe(each.option)} {each.share:.0%}" for each in liked))
    most = opinion.ratings[0].share
    return Lots(request).settle([each.option for each in opinion.ratings if each.share == most])
