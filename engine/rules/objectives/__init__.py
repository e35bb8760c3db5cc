"""The ways to win, each as one record, and the ways for a fight to end without them."""

from collections.abc import Collection

from ..fighter import Fighter
from .base import Finish, Objective
from .escape import Escape
from .last_standing import LastStanding

__all__ = ["OBJECTIVES", "Finish", "Objective"]

OBJECTIVES: list[Objective] = [Escape(), LastStanding()]  # The first that is met counts.

PEACE = Finish(
    "peace", "all backed down", "The guns go back in their holsters: a draw, with no shot fired."
)
OUT_OF_ROUNDS = Finish("max_rounds", "out of rounds", "The sun goes down on it: a draw, {when}.")
INTERRUPTED = Finish("interrupted", "stopped", "The fight was stopped unfinished, {when}.")


def decision(fighters: Collection[Fighter]) -> tuple[str | None, Finish] | None:
    """The winning side, if any, and how; None while no objective ends the fight."""
    for objective in OBJECTIVES:
        sides = objective.met_by(fighters)
        if sides is not None:
            return (min(sides), objective.won) if len(sides) == 1 else (None, objective.drawn)
    return None


def finish_for(reason: str) -> Finish:
    known = [finish for objective in OBJECTIVES for finish in (objective.won, objective.drawn)]
    for finish in (*known, PEACE, OUT_OF_ROUNDS, INTERRUPTED):
        if finish.reason == reason:
            return finish
    return Finish(reason, reason, "It is over, {when}.")
