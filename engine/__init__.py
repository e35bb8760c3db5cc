"""The engine: scenarios, the rules, and the arbiter that runs them. These are a bot's types."""

from .errors import InputError, StrictFault
from .game import Game, Request, Result
from .model.scenario import Scenario
from .options import Option
from .portrait import Portrait
from .view import View

__all__ = [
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
