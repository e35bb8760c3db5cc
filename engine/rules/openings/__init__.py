"""How a fight may start, before initiative is rolled."""

from collections.abc import Callable

from ..asking import Asking
from ..fight import Fight
from ..fighter import Fighter
from .duel import duel
from .showdown import showdown
from .standoff import standoff

# Each is given the challenger and the challenged or, if the scenario names none, everybody.
OPENINGS: dict[str, Callable[[Fight, list[Fighter]], Asking[None]]] = {
    "standoff": standoff,
    "duel": duel,
    "showdown": showdown,
}
