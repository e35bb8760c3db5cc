"""The fight as frames: one for each event that the narrator has words for.

A frame holds only what has changed since the last, so a page grows with the log and no faster.
"""

import msgspec

from sixgun.engine.events import Attack, CardDealt, Decided, Event, OrderSet
from sixgun.engine.log.reader import Log
from sixgun.engine.narration import Narrator, Passage
from sixgun.engine.phrases import describe

from .cards import Cards, Change
from .dice import Throw, throws_in

CUT_OFF = Passage("The log is cut off here, before the fight's end.", tone="fault")


class Reason(msgspec.Struct, array_like=True):
    who: str
    choice: str
    notes: tuple[str, ...]


class Frame(msgspec.Struct, omit_defaults=True):
    round: int = 0
    words: list[Passage] = []
    actor: str = ""
    target: str = ""
    hit: bool | None = None
    order: tuple[tuple[str, ...], ...] | None = None
    # These three gather from the silent events before it too.
    changes: list[Change] = []
    throws: list[Throw] = []
    reasons: list[Reason] = []


def reel_of(log: Log) -> list[Frame]:
    narrator, ledger = Narrator(), Cards(log.header)
    frames, frame = [], Frame()
    for line in log.lines:
        event = line.event
        frame.round = line.round
        frame.changes += ledger.changes(event)
        if throws := throws_in(event):  # A deal is many events, and a roll may be told twice.
            frame.throws = frame.throws + throws if isinstance(event, CardDealt) else throws
        frame.words = narrator.tell(event)
        if isinstance(event, Decided):
            frame.reasons.append(Reason(event.actor, describe(event.choice), event.notes))
        elif isinstance(event, OrderSet):
            frame.order = event.order
        if frame.words:
            frames.append(_pointed(frame, event))
            frame = Frame(line.round)
    if log.ending is None:
        frame.words = [CUT_OFF]
        frames.append(frame)
    return _with_the_scene_set(frames)


def _pointed(frame: Frame, event: Event) -> Frame:
    """Who acts, and on whom."""
    action = getattr(event, "action", None)
    frame.actor = getattr(event, "actor", "")
    frame.target = getattr(action or event, "target", "")
    frame.hit = event.hit if isinstance(event, Attack) else None
    return frame


def _with_the_scene_set(frames: list[Frame]) -> list[Frame]:
    """Everybody who is there at the start is in the first frame, rather than walking on."""
    first, *rest = frames
    entrances = 0
    for frame in rest:
        if frame.round or frame.reasons or not any(change[1] == "zone" for change in frame.changes):
            break
        first.changes += frame.changes
        entrances += 1
    return [first, *rest[entrances:]]
