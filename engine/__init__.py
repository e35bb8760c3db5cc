"""The engine: scenarios, the rules, and the arbiter that runs them. These are a bot's types."""

from .errors import InputError, StrictFault
from .game import Game, Request, Result
from .model.scenario import Scenario
from .options import Option
from .portrait import Portrait
from .rules.blow import HitOdds
from .rules.contest_odds import Contest
from .rules.harm.life import Life
from .rules.openings.showdown import Showdown
from .rules.outlook import TurnSoFar
from .view import View

__all__ = [
    "Contest",
    "Game",
    "HitOdds",
    "InputError",
    "Life",
    "Option",
    "Portrait",
    "Request",
    "Result",
    "Scenario",
    "Showdown",
    "StrictFault",
    "TurnSoFar",
    "View",
]
