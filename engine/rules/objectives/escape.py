"""A side wins when one of it whose goal is to escape has fled."""

from collections.abc import Collection

from ...model.set_piece import Objective
from ..fighter import Fighter
from .base import Finish, WayToWin


def sides_escaped(fighters: Collection[Fighter]) -> set[str]:
    return {it.side for it in fighters if it.status == "fled" and it.goal == "escape"}


class Escape(WayToWin):
    won = Finish(
        "escaped",
        "by escaping",
        "Clean away: {victors}. Winner: {winner}, by escape, {when}.",
        "fled",
        "escaped",
    )
    drawn = Finish(
        "all_escaped", "all got away", "They get away at the same moment: a draw, {when}."
    )

    def met_by(
        self, fighters: Collection[Fighter], objectives: Collection[Objective]
    ) -> set[str] | None:
        return sides_escaped(fighters) or None
