"""An entrant's costliest habits, each with the replay of an example."""

from collections.abc import Sequence
from pathlib import Path

import attrs
import msgspec

from sixgun.engine import InputError
from sixgun.engine.log.reader import decode_log

from ...reviews.reviewing import Reviewer
from ..replay import replay_page, step_of
from ..replay.judging import Judgement
from ..replay.provenance import Origin
from .habit_titles import title_of

MOST_HABITS = 3
OWN_AGENT = "your entry"
_EFFORT = 0.1  # Of a review's.


class ShownHabit(msgspec.Struct, frozen=True):
    title: str
    cost: str
    example: str
    replay: str  # The page of the example's fight, beside the entrant's.
    step: int


@attrs.frozen
class HabitsReview:
    habits: list[ShownHabit] | None  # None if there is no fight that today's rules bear out.
    replays: dict[str, str]  # The pages, by name.


def review_habits(texts: Sequence[bytes], origins: Sequence[Origin]) -> HabitsReview:
    """In these logs, the entrant's agent is called `OWN_AGENT`."""
    logs = [decode_log(text, Path(str(number))) for number, text in enumerate(texts)]
    try:
        reviewer = Reviewer(logs, OWN_AGENT, _EFFORT)
        habits = reviewer.review(of_fights=False, most_habits=MOST_HABITS).habits
    except InputError:
        return HabitsReview(None, {})
    shown, replays = [], {}
    for number, habit in enumerate(habits, 1):
        replay, worst = f"habit-{number}.html", habit.example
        log, origin = logs[int(habit.log)], origins[int(habit.log)]
        replays[replay] = replay_page(log, Judgement(mistakes=[worst]), origin)
        when = f"Round {worst.round}" if worst.round else "In the opening"
        example = f"{when}, {worst.actor}: {worst.in_words()}"
        step = step_of(worst, log)
        shown.append(ShownHabit(title_of(habit), habit.cost_in_words(), example, replay, step))
    return HabitsReview(shown, replays)
