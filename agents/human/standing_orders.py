"""Standing orders: one thing that a player has said, which answers several questions."""

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.events import Invoked

from .small_questions import can_save_fate


@attrs.define
class StandingOrders:
    """One seat's."""

    calls: str = ""  # What to do at each close-up still to come: call or pass.
    saves_fate: bool = False
    queued: tuple[Option, ...] = ()  # The rest of what he is spending on this roll.

    def answer(self, request: Request) -> Option | None:
        """What he has already said to this, if anything."""
        if request.kind == "call":
            return next((each for each in request.options if each.kind == self.calls), None)
        if request.kind != "invoke":
            return None
        if self.queued and self.queued[0] in request.options and _is_the_same_roll(request):
            return self.queued[0]
        return request.default if self.saves_fate and can_save_fate(request) else None

    def played(self, choice: Option | None) -> None:
        """The last question has had this answer from these orders, or else none from them."""
        self.queued = self.queued[1:] if self.queued[:1] == (choice,) else ()


def _is_the_same_roll(request: Request) -> bool:
    """Whether nothing has happened since he last answered, but for his own side's invocations."""
    view = request.view
    return all(
        isinstance(event, Invoked) and view[event.actor].side == view.me.side
        for event in request.events
    )
