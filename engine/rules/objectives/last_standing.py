"""A side wins when nobody else is standing, or still to come."""

from collections.abc import Collection

from ...model.set_piece import Objective
from ...model.sheet import WAITING
from ..fighter import Fighter
from .base import Finish, WayToWin


def sides_standing(fighters: Collection[Fighter]) -> set[str]:
    """One who waits to be brought may never come, so he doesn't keep his side in the fight."""
    return {it.side for it in fighters if it.status == "standing" and it.arrives != WAITING}


class LastStanding(WayToWin):
    won = Finish(
        "last_standing", "last standing", "The smoke clears on {victors}. Winner: {winner}, {when}."
    )
    drawn = Finish("all_down", "nobody left", "Nobody is left standing: a draw, {when}.")

    def met_by(
        self, fighters: Collection[Fighter], objectives: Collection[Objective]
    ) -> set[str] | None:
        sides = sides_standing(fighters)
        return sides if len(sides) <= 1 else None
