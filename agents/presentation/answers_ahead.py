"""One thing that a player has said, which answers several questions."""

from collections.abc import Sequence

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.events import Invoked

from .close_ups import close_ups_left
from .small_questions import can_save_fate

_AS_HE_SAID = "as the player had already said"  # The log keeps this note.


@attrs.define
class AnswersAhead:
    """What the player of one seat has said about questions that are still to come."""

    calls: dict[str, Option] = attrs.Factory(dict)  # By close-up.
    saves_fate: bool = False
    queued: tuple[Option, ...] = ()  # The rest of this turn, or of what he spends on this roll.

    def begin(self, request: Request, answers: Sequence[Option]) -> Option:
        """Give the first of these, and keep the rest."""
        if request.kind == "call":  # Other questions come between close-ups.
            self.calls = dict(zip(close_ups_left(request.view)[1:], answers[1:], strict=False))
        else:
            self.queued = tuple(answers[1:])
        return answers[0]

    def answer(self, request: Request) -> Option | None:
        """What he has already said to this, if anything."""
        if request.kind == "call":
            said = self.calls.get(request.view.situation.step)
            return said if said in request.options else None
        if self.queued and self.queued[0] in request.options and _is_as_he_left_it(request):
            return self.queued[0]
        if request.kind == "invoke" and self.saves_fate and can_save_fate(request):
            return request.default
        return None

    def give(self, request: Request) -> Option | None:
        """Like `answer`, but it is used up. If there is none, the rest is forgotten."""
        said = self.answer(request)
        self.queued = self.queued[1:] if self.queued[:1] == (said,) else ()
        if said:
            request.note(_AS_HE_SAID)
        elif request.kind == "call":
            self.calls = {}
        return said

    def undone(self) -> "AnswersAhead":
        """What holds after an undo. The calls do, unless it is they that he is asked again."""
        return AnswersAhead(self.calls)


def _is_as_he_left_it(request: Request) -> bool:
    """Whether nothing has happened since he last answered, but for what he chose himself."""
    view = request.view
    if request.kind == "turn":
        return all(getattr(event, "actor", "") == request.actor for event in request.events)
    return all(
        isinstance(event, Invoked) and view[event.actor].side == view.me.side
        for event in request.events
    )
