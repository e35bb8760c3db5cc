"""A log's frames hold the whole truth, with the agents' reasons and the review's findings."""

from sixgun.agents.presentation.audience import Audience
from sixgun.engine import View, events
from sixgun.engine.log.reader import Log
from sixgun.engine.narration import Passage

from ...frames.feed import Feed
from ...frames.frame import Frame
from ...frames.reasons import reasons_behind
from ...number_format import whole_percents
from ...reviews.fights import Mistake
from .judging import Judgement
from .setting import damaged

CUT_OFF = Passage("The log is cut off here, before the fight's end.", tone="fault")


def frames_of(log: Log, ground: View, judgement: Judgement) -> list[Frame]:
    try:
        frames = _told(log, Feed(Audience(ground=ground), has_a_seat=False))
    except LookupError as error:
        raise damaged(log, f"the fight speaks of {error}, which it lacks") from None
    for place, reasons in reasons_behind(log.events, frames).items():
        frames[place].reasons = reasons
    _add_findings(log, frames, judgement)
    return _with_entrances_merged(log, frames)


def _told(log: Log, feed: Feed) -> dict[int, Frame]:
    """The frames, by the places of their events."""
    frames = {}
    for place, event in enumerate(log.events):
        if frame := feed.follow(event):
            frames[place] = frame
    if log.ending is None:
        frames[len(log.lines)] = last = feed.catch_up()
        last.words = [CUT_OFF]
    return frames


def _add_findings(log: Log, frames: dict[int, Frame], judgement: Judgement) -> None:
    """Chances follow from what has been told, and a mistake is shown with what is told next."""
    chances = {each.seq: each.win for each in judgement.chances if judgement.has_chances}
    mistakes = {each.seq: each for each in judgement.mistakes}
    previous, waiting = frames[0], []
    for place, line in enumerate(log.lines):
        if win := chances.get(line.seq):
            told = frames[place] if isinstance(line.event, events.EncounterEnded) else previous
            *percents, _draw = whole_percents(list(win.values()))
            told.chances = {side: it / 100 for side, it in zip(win, percents, strict=True)}
        if line.seq in mistakes:
            waiting.append(_in_words(mistakes[line.seq]))
        if place in frames:
            previous = frames[place]
            previous.mistakes, waiting = tuple(waiting), []


def _in_words(mistake: Mistake) -> str:
    if not mistake.is_clear:  # It is the example of a habit.
        return f"{mistake.actor}: {mistake.in_words()}"
    return f"{mistake.actor} gave away {mistake.cost_in_words()}: {mistake.in_words()}"


def _with_entrances_merged(log: Log, frames: dict[int, Frame]) -> list[Frame]:
    """Everybody who is there at the start is in the first frame, rather than walking on."""
    first = frames[0]
    for place, line in enumerate(log.lines[1:], 1):
        if not isinstance(line.event, events.Entered):
            break
        if entrance := frames.pop(place, None):
            first.figures += entrance.figures
            first.stage |= entrance.stage
            first.chances = entrance.chances
    return list(frames.values())
