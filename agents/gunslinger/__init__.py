"""The gunslinger: a sound, simple NPC who goes by rules of thumb and never looks ahead."""

from sixgun.engine import Option, Request

from .answers import ANSWERS
from .turn import take_turn


def gunslinger(request: Request) -> Option:
    if request.kind == "turn":
        choice, reason = take_turn(request)
    elif answer := ANSWERS.get(request.kind):
        choice, reason = answer(request)
    else:
        choice, reason = request.default, "the default will do"
    request.note(reason)
    return choice
