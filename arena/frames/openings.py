"""How a showdown, a standoff or a duel stands, for the scene that a page gives it."""

import attrs

from sixgun.engine import events
from sixgun.engine.events import Event


@attrs.frozen
class CloseUp:
    step: str
    winner: str = ""  # Nobody wins one that is tied or skipped.
    was_played: bool = False


@attrs.frozen
class ShownOpening:
    kind: str
    between: tuple[str, ...]
    close_ups: tuple[CloseUp, ...] = ()  # Those of a showdown that are over.
    beat: int = 0


def opening_after(opening: ShownOpening | None, event: Event) -> ShownOpening | None:
    if isinstance(event, events.OpeningStarted):
        return ShownOpening(event.kind, event.between)
    if opening is None:
        return None
    match event:
        case events.RoundStarted():
            return None
        case events.BeatStarted():
            return attrs.evolve(opening, beat=event.beat)
        case events.Called(by=()):
            return attrs.evolve(opening, close_ups=(*opening.close_ups, CloseUp(event.step)))
        case events.ShowdownStep():
            close_up = CloseUp(event.step, event.winner or "", was_played=True)
            return attrs.evolve(opening, close_ups=(*opening.close_ups, close_up))
    return opening
