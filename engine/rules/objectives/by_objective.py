"""A side wins by meeting one of the scenario's objectives, or by outlasting those who fail one."""

from collections.abc import Collection

from ...model.set_piece import Objective
from ..fighter import Fighter
from .base import Finish, WayToWin
from .last_standing import sides_standing


def beaten_sides(objectives: Collection[Objective]) -> set[str]:
    return {it.side for it in objectives if it.status == "failed" and it.loses_if_failed}


def sides_owing(objectives: Collection[Objective]) -> set[str]:
    """Those that can't win yet."""
    return {it.side for it in objectives if it.is_owed}


class ByObjective(WayToWin):
    won = Finish("objective", "by objective", "That settles it. Winner: {winner}, {when}.")
    drawn = Finish("all_objectives", "by objective", "Neither has the better: a draw, {when}.")

    def met_by(
        self, fighters: Collection[Fighter], objectives: Collection[Objective]
    ) -> set[str] | None:
        if not objectives:
            return None
        beaten = beaten_sides(objectives)
        met = {it.side for it in objectives if it.status == "met"}
        if met and (winners := met - beaten - sides_owing(objectives)):
            return winners
        if not beaten:
            return None
        left = sides_standing(fighters) - beaten
        if not left and any(it.required and it.status == "failed" for it in objectives):
            # To kill the last man, when he was wanted alive, is to lose to the dead.
            others = {it.side for it in fighters} - beaten
            return others if len(others) == 1 else left
        return left if len(left) <= 1 else None
