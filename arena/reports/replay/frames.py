"""The fight as frames: one for each event that the narrator has words for.

A frame holds only what has changed since the last, so a page grows with the log and no faster.
"""

import msgspec

from sixgun.engine import events
from sixgun.engine.log.reader import Log
from sixgun.engine.narration import Narrator, Passage

from ...number_format import whole_percents
from ...reviews.fights import Mistake
from .cards import CardChanges, Change
from .dice import ShownRoll, rolls_in
from .focus import Focus, focus_of
from .judging import Judgement
from .reasons import Reasons
from .scenery import SceneChange, scene_changes

CUT_OFF = Passage("The log is cut off here, before the fight's end.", tone="fault")


class Frame(msgspec.Struct, omit_defaults=True):
    round: int = 0
    words: list[tuple[str, str, str]] = []  # The tone, the text and the dice of each passage.
    focus: Focus = Focus()
    order: tuple[tuple[str, ...], ...] | None = None
    blast: str = ""  # The zone that one is tearing through.
    # The rest gather from the silent events before it too.
    changes: list[Change] = []
    scenery: list[SceneChange] = []
    throws: list[ShownRoll] = []
    reasons: list[int] = []  # Places in the page's list of them.
    mistakes: list[str] = []
    chances: list[float] | None = None  # Each side's, if they were worked out for this very step.


def frames_of(log: Log, cards: CardChanges, reasons: Reasons, judgement: Judgement) -> list[Frame]:
    narrator = Narrator()
    frames: dict[int, Frame] = {}  # By the place of its event.
    previous = frame = Frame()
    scene, blast_zone = None, ""
    hands: dict[tuple[str, ...], list[ShownRoll]] = {}
    chances = {each.seq: each.win for each in judgement.chances if judgement.has_chances}
    mistakes = {each.seq: each for each in judgement.mistakes}
    for place, line in enumerate(log.lines):
        event = line.event
        if line.seq in chances:  # They follow from what has been told, so go with its last frame.
            told = frame if isinstance(event, events.EncounterEnded) else previous
            *wins, _ = whole_percents(list(chances[line.seq].values()))
            told.chances = [each / 100 for each in wins]
        if mistake := mistakes.get(line.seq):
            frame.mistakes.append(_in_words(mistake))
        frame.round = line.round
        frame.words = _as_words(narrator.tell(event))
        if frame.words:
            frame.focus = focus_of(event, previous.focus, cards.scene)
        frame.changes += cards.made_by(event)
        frame.scenery += scene_changes(scene, cards.scene)
        scene = cards.scene
        frame.throws = rolls_in(event) or frame.throws  # A roll may be told twice.
        match event:
            case events.Thrown() | events.Blast():
                blast_zone = frame.blast = event.zone
            case events.Attack(manner="throw" | "blast"):
                frame.blast = blast_zone
            case events.RoundStarted():
                hands = {}
            case events.CardDealt():  # A deal is many events, and a joker may be told among them.
                hands[event.actors] = frame.throws
            case events.OrderSet():
                frame.order = event.order
                frame.throws = _in_order(hands, event) or frame.throws
            case events.EncounterEnded() if log.is_finished:
                frame.scenery.append(("winner", event.winner or ""))
            case _ if frame.focus is previous.focus and frame.words:  # The harm that it does.
                frame.blast = previous.blast
        if frame.words:
            frames[place] = previous = frame
            frame = Frame(line.round)
    for place, numbers in reasons.behind(frames).items():
        frames[place].reasons = numbers
    if log.ending is None:
        frame.words = _as_words([CUT_OFF])
        frames[len(log.lines)] = frame
    return _with_entrances_merged(list(frames.values()))


def _as_words(passages: list[Passage]) -> list[tuple[str, str, str]]:
    return [(passage.tone, passage.text, passage.dice) for passage in passages]


def _in_order(
    hands: dict[tuple[str, ...], list[ShownRoll]], event: events.OrderSet
) -> list[ShownRoll]:
    ranks = {name: rank for rank, moment in enumerate(event.order) for name in moment}
    holders = sorted(hands, key=lambda names: ranks.get(names[0], len(ranks)))
    return [card for names in holders for card in hands[names]]


def _in_words(mistake: Mistake) -> str:
    if not mistake.is_clear:  # It is the example of a habit.
        return f"{mistake.actor}: {mistake.in_words()}"
    return f"{mistake.actor} gave away {mistake.cost_in_words()}: {mistake.in_words()}"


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
