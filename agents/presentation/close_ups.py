"""A showdown's close-ups, each of which is a question, answered all at once."""

from collections.abc import Collection

from sixgun.engine import Option, View
from sixgun.engine.model.sheet import SHOWDOWN_STEPS
from sixgun.engine.options import PASS

CLOSE_UPS = SHOWDOWN_STEPS[:-1]


def close_ups_left(view: View) -> tuple[str, ...]:
    """The one that he is asked about, and those after it."""
    return CLOSE_UPS[CLOSE_UPS.index(view.situation.step) :]


def favours_him(view: View, step: str) -> bool:
    win, lose = view.showdown.chances(step)
    return win > lose + 1e-9


def calling(view: View, steps: Collection[str]) -> tuple[Option, ...]:
    """An answer for each close-up that is left, which calls only these."""
    return tuple(Option("call", step=it) if it in steps else PASS for it in close_ups_left(view))
