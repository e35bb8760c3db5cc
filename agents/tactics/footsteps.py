"""No step is wasted. The rules are read again after a step, and might send him straight back.

Of two that pull opposite ways the higher has its way, and any rule is higher than the built-in.
"""

from collections.abc import Collection, Sequence
from itertools import takewhile
from random import Random

from sixgun.engine import Option, Request
from sixgun.engine.records import replace

from .context import Context, Memory
from .model import Rule, Tactics

_WAYS = ("move", "step")
_MOVERS = (*_WAYS, "flee")  # The rules that may take one.


class Footsteps:
    """Where one seat has stood in the turn that he is choosing."""

    def __init__(self, chain: Sequence[Tactics], memory: Memory) -> None:
        self._rules = [rule for tactics in chain for rule in tactics.rules.get("turn", ())]
        self._keep_scramble = max(tactics.keep_scramble for tactics in chain)
        self._memory = memory
        self._round = 0
        self._zones: set[str] = set()

    def onward(self, request: Request) -> Request:
        """A turn request, less the ways back to a zone that he has left in this turn."""
        view = request.view
        if view.round != self._round:
            self._round, self._zones = view.round, set()
        self._zones.add(view.standpoint)
        return without_ways_to(request, self._zones) if len(self._zones) > 1 else request

    def objection_to(self, request: Request, choice: Option, chooser: Rule | None = None) -> str:
        """Why not to take this step, if a rule above its chooser would then bring him back."""
        if choice.kind != "step":
            return ""
        higher = list(takewhile(lambda rule: rule is not chooser, self._rules))
        if not any(rule.action.word in _MOVERS for rule in higher):
            return ""
        game = request.fork(Random(0))
        if choice not in game.pending[0].options:  # A stored turn may be past today's limit.
            return ""
        game.answer([choice])
        asked = game.pending[0] if game.pending and game.round == self._round else None
        if asked is None or (asked.actor, asked.kind) != (request.actor, "turn"):
            return ""
        context = Context(asked, self._memory)
        context.keep_scramble = self._keep_scramble
        for rule in higher:
            if not isinstance(play := rule.apply(context), str):
                goes_back = _leads_to(play.option, self._zones)
                return f"{rule.name} would bring him straight back" if goes_back else ""
        return ""


def without_ways_to(request: Request, zones: Collection[str]) -> Request:
    options = tuple(option for option in request.options if not _leads_to(option, zones))
    return replace(request, options=options)


def _leads_to(option: Option, zones: Collection[str]) -> bool:
    return option.kind in _WAYS and option.zone in zones
