"""The engine: scenarios, the rules, and the arbiter that runs them. These are a bot's types."""

from collections.abc import Callable
from importlib import import_module

from .errors import InputError, StrictFault
from .events import Event
from .game import Game, Request, Result
from .model.scenario import Scenario
from .options import Option
from .portrait import Portrait
from .view import View

__all__ = [
    "Event",
    "Game",
    "InputError",
    "Option",
    "Portrait",
    "Request",
    "Result",
    "Scenario",
    "StrictFault",
    "View",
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
