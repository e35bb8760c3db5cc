"""A side wins when nobody else is standing, or still to come."""

from collections.abc import Collection

from ..fighter import Fighter
from .base import Finish, Objective


class LastStanding(Objective):
    won = Finish(
        "last_standing", "last standing", "The smoke clears on {victors}. Winner: {winner}, {when}."
    )
    drawn = Finish("all_down", "nobody left", "Nobody is left standing: a draw, {when}.")

    def met_by(self, fighters: Collection[Fighter]) -> set[str] | None:
        sides = {fighter.side for fighter in fighters if fighter.status == "standing"}
        return sides if len(sides) <= 1 else None
