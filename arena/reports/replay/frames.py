"""The fight as frames: one for each event that the narrator has words for.

A frame holds only what has changed since the last, so a page grows with the log and no faster.
"""

import msgspec

from sixgun.engine.events import Attack, Blast, CardDealt, Decided, OrderSet
from sixgun.engine.log.reader import Log
from sixgun.engine.narration import Narrator, Passage
from sixgun.engine.phrases import describe

from ...reviews.fights import FightReview, Mistake
from .cards import CardChanges, Change
from .dice import ShownRoll, rolls_in
from .scenery import SceneChange, scene_changes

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
    blast: str = ""  # The zone that one is tearing through.
    # The rest gather from the silent events before it too.
    changes: list[Change] = []
    scenery: list[SceneChange] = []
    throws: list[ShownRoll] = []
    reasons: list[Reason] = []
    mistakes: list[str] = []
    chances: list[float] | None = None  # Each side's, if the judge has had a fresh look.


def frames_of(log: Log, cards: CardChanges, review: FightReview | None) -> list[Frame]:
    narrator = Narrator()
    frames: list[Frame] = []
    frame = Frame()
    scene, blast_zone = None, ""
    chances = {each.seq: each.win for each in review.chances} if review else {}
    mistakes = {each.seq: each for each in review.mistakes} if review else {}
    for line in log.lines:
        event = line.event
        if line.seq in chances:  # They follow from what has been told, so go with its last frame.
            told = frames[-1] if frames and isinstance(event, Decided) else frame
            told.chances = [round(chance, 3) for chance in chances[line.seq].values()]
        if mistake := mistakes.get(line.seq):
            frame.mistakes.append(_in_words(mistake))
        frame.round = line.round
        frame.changes += cards.made_by(event)
        frame.scenery += scene_changes(scene, cards.scene)
        scene = cards.scene
        if isinstance(event, Blast):
            blast_zone = frame.blast = event.zone
        elif isinstance(event, Attack) and event.manner == "blast":
            frame.blast = blast_zone
        if throws := rolls_in(event):  # A deal is many events, and a roll may be told twice.
            frame.throws = frame.throws + throws if isinstance(event, CardDealt) else throws
        frame.words = narrator.tell(event)
        if isinstance(event, Decided):
            frame.reasons.append(Reason(event.actor, describe(event.choice), event.notes))
        elif isinstance(event, OrderSet):
            frame.order = event.order
        if frame.words:
            frame.actor = getattr(event, "actor", "")
            frame.target = getattr(getattr(event, "action", None) or event, "target", "")
            frame.hit = event.hit if isinstance(event, Attack) else None
            frames.append(frame)
            frame = Frame(line.round)
    if log.ending is None:
        frame.words = [CUT_OFF]
        frames.append(frame)
    return _with_entrances_merged(frames)


def _in_words(mistake: Mistake) -> str:
    return f"{mistake.actor} gave away about {mistake.cost:.0f} points: {mistake.in_words()}"


def _with_entrances_merged(frames: list[Frame]) -> list[Frame]:
    """Everybody who is there at the start is in the first frame, rather than walking on."""
    first, *rest = frames
    entrances = 0
    for frame in rest:
        if frame.round or frame.reasons or not any(change[1] == "zone" for change in frame.changes):
            break
        first.changes += frame.changes
        first.scenery += frame.scenery
        first.chances = frame.chances
        entrances += 1
    return [first, *rest[entrances:]]
