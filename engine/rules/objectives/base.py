"""What a way of winning must say of itself."""

from collections.abc import Collection

import msgspec

from ...model.set_piece import Objective
from ...portrait import Status
from ..fighter import Fighter


class Finish(msgspec.Struct, frozen=True):
    """One way for a fight to end, and the words for it."""

    reason: str  # As logs and results give it.
    summary: str  # As a table of odds does.
    told: str  # With `victors`, `winner` and `when` in braces.
    victors: Status = "standing"  # Those of the winning side who are named,
    victors_are: str = "standing"  # and what is said of them.


class WayToWin:
    """A way of winning. It keeps no state, since it serves every fight."""

    won: Finish
    # If several sides meet it at once, or it ends the fight with none having done so.
    drawn: Finish

    def met_by(
        self, fighters: Collection[Fighter], objectives: Collection[Objective]
    ) -> Collection[str] | None:
        """The sides that have met it; None while it doesn't end the fight."""
        raise NotImplementedError
