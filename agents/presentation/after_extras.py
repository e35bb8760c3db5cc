"""What a player would be asked once he had bought some extras. It is found in a fork."""

from collections.abc import Iterator, Sequence
from random import Random

from sixgun.engine import Game, Option, Request
from sixgun.engine.events import Declared
from sixgun.engine.rules.actions import EXTRAS

_TRIES = 8  # A held shot may stop him in any one fork.


def after_extras(request: Request, extras: Sequence[Option]) -> Request | None:
    """The question that he would be asked next, unless they end his turn."""
    if not extras:
        return request
    for game in _forks_after(request, extras):
        if game.round == request.view.round and game.pending:
            asked = game.pending[0]
            if asked.actor == request.actor:
                return asked
    return None


def _forks_after(request: Request, extras: Sequence[Option]) -> Iterator[Game]:
    """The forks in which he buys them all, each played on to the next turn that is asked for."""
    for seed in range(_TRIES):
        game, left = request.fork(Random(seed)), list(extras)
        while game.pending and game.round == request.view.round:
            asked = game.pending[0]
            if asked.kind != "turn":
                game.answer([each.default for each in game.pending])
            elif asked.actor == request.actor and left and left[0] in asked.options:
                game.answer([left.pop(0)])
            else:
                break
        if not left:
            yield game


def forced_action(request: Request, extras: Sequence[Option]) -> Option | None:
    """The one action that they leave him, which is never asked for."""
    for game in _forks_after(request, extras):
        for event in game.events:
            match event:
                case Declared(actor=request.actor) if event.action.kind not in EXTRAS:
                    return event.action
    return None
