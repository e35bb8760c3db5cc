"""The engine: scenarios, the rules, and the arbiter that runs them. These are a bot's types."""

from collections.abc import Callable
from importlib import import_module

from .errors import AgentError, InputError, StrictFault
from .events import Event
from .game import Game, Request, Result
from .model.scenario import Scenario
from .model.set_piece import Effects, Objective, Prop, Trigger, Watch
from .options import Option
from .portrait import Portrait
from .records import replace
from .rules.blow import HitOdds
from .rules.contest_odds import Contest
from .rules.harm.life import Life
from .rules.openings.showdown import Showdown
from .rules.outlook import TurnSoFar
from .view import View

__all__ = [
    "AgentError",
    "Contest",
    "Effects",
    "Event",
    "Game",
    "HitOdds",
    "InputError",
    "Life",
    "Objective",
    "Option",
    "Portrait",
    "Prop",
    "Request",
    "Result",
    "Scenario",
    "Showdown",
    "StrictFault",
    "Trigger",
    "TurnSoFar",
    "View",
    "Watch",
    "replace",
]


def lazy_exports(package: str, **modules: str) -> Callable[[str], object]:
    """A `__getattr__` for a package, which imports each name from its module on first use.

    Hide it from type checkers, which would then accept any name at all.
    """

    def get(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(modules[name], package), name)

    return get
