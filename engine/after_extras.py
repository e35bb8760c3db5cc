"""What a combatant would be asked once he had bought some extras, if nothing came between.

Where a step is taken at once, a perk or a held shot that it sets off does come between.
"""

from collections.abc import Sequence
from functools import partial

from .fork import rebuild_fight
from .game import Request, stream, with_view
from .knowledge import view_of
from .options import Option
from .records import replace
from .rules.declaring import question_after


def after_extras(request: Request, extras: Sequence[Option]) -> Request | None:
    """It is None unless he can buy them all. If it has one option, he would not really be asked."""
    if not extras:
        return request
    if extras[0] not in request.options or request.kind != "turn":
        return None
    fight = rebuild_fight(request.view, partial(stream, 0))
    question = question_after(fight, fight.fighters[request.actor], extras)
    if question is None:
        return None
    asked = replace(request, options=question.options, default=question.default)
    return with_view(asked, view_of(fight, question))
