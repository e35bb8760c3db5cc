"""A side wins by meeting one of the scenario's objectives, or by outlasting those who fail one."""

from collections.abc import Collection

from ...model.set_piece import Objective
from ..fighter import Fighter
from .base import Finish, WayToWin
from .last_standing import sides_standing


def beaten_sides(objectives: Collection[Objective]) -> set[str]:
    return {it.side for it in objectives if it.kind == "protect" and it.status == "failed"}


class ByObjective(WayToWin):
    won = Finish("objective", "by objective", "That settles it. Winner: {winner}, {when}.")
    drawn = Finish("all_objectives", "by objective", "Neither has the better: a draw, {when}.")

    def met_by(
        self, fighters: Collection[Fighter], objectives: Collection[Objective]
    ) -> set[str] | None:
        if not objectives:
            return None
        beaten = beaten_sides(objectives)
        if winners := {it.side for it in objectives if it.status == "met"} - beaten:
            return winners
        left = sides_standing(fighters) - beaten
        return left if beaten and len(left) <= 1 else None
