"""The ways to win, each as one record, and the ways for a fight to end without them."""

from collections.abc import Collection

from ...model.set_piece import Objective
from ..fighter import Fighter
from .base import Finish, WayToWin
from .by_objective import ByObjective, beaten_sides, sides_owing
from .escape import Escape, sides_escaped
from .last_standing import LastStanding

__all__ = ["WAYS_TO_WIN", "Finish", "WayToWin"]

# The first that is met counts.
WAYS_TO_WIN: list[WayToWin] = [ByObjective(), Escape(), LastStanding()]

PEACE = Finish(
    "peace", "no shot fired", "The guns go back in their holsters: a draw, with no shot fired."
)
OUT_OF_ROUNDS = Finish("max_rounds", "out of rounds", "The sun goes down on it: a draw, {when}.")
BY_EFFECT = Finish("effect", "by a prop or a trigger", ByObjective.won.told)
INTERRUPTED = Finish("interrupted", "stopped", "The fight was stopped unfinished, {when}.")


def decision(
    fighters: Collection[Fighter], objectives: Collection[Objective], beaten: set[str]
) -> tuple[str | None, Finish] | None:
    """The winning side, if any, and how; None while nothing ends the fight.

    Whatever only `beaten` sides have done ends nothing. Nor does it if they still owe an objective.
    """
    for way in WAYS_TO_WIN:
        met = way.met_by(fighters, objectives)
        if met is None:
            continue
        barred = beaten | sides_owing(objectives)
        sides = [side for side in met if side not in barred]
        if sides or not met:
            return (min(sides), way.won) if len(sides) == 1 else (None, way.drawn)
    return None


def decision_among_unbeaten(
    fighters: Collection[Fighter], objectives: Collection[Objective], routed: set[str]
) -> tuple[str | None, Finish] | None:
    """The `decision`, in which a side that has failed a vital objective can't win."""
    beaten = beaten_sides(objectives)
    # Its failure hands the fight to nobody once the others have fought on, or one has escaped.
    out_of_it = beaten if sides_escaped(fighters) - beaten else routed
    return decision(fighters, [it for it in objectives if it.side not in out_of_it], beaten)


def is_final(finish: Finish) -> bool:
    """Whether no trigger may undo it."""
    return finish not in (LastStanding.won, LastStanding.drawn)


def finish_for(reason: str) -> Finish:
    known = [finish for way in WAYS_TO_WIN for finish in (way.won, way.drawn)]
    for finish in (*known, PEACE, OUT_OF_ROUNDS, BY_EFFECT, INTERRUPTED):
        if finish.reason == reason:
            return finish
    return Finish(reason, reason, "It is over, {when}.")
