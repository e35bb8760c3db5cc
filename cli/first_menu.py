"""What `sixgun play` offers at a terminal, when it is given nothing to go on."""

import sys

from sixgun.agents.human.commands import Quit
from sixgun.solo.table.trail_prompts import TrailPrompts
from sixgun.solo.trail import Way
from sixgun.solo.trail.juncture import Juncture
from sixgun.solo.trail.saves import SaveFolders

_LESSONS = Way("The lessons", "five short fights that teach the game")
_HIGH_NOON = Way("High Noon", "one showdown, with all the rules")
_HUNT = Way("The hunt", "a bounty hunter's ride, new every time")
_NAMES = {_LESSONS: "lessons", _HIGH_NOON: "high-noon", _HUNT: "bounty"}


def ask_what_to_play() -> str | None:
    """Give the bundled name of a trail or a scenario, or None if he quits."""
    has_learned = any(SaveFolders.of(_NAMES[_LESSONS], by_bot=False).finished())
    juncture = Juncture("What will it be?", list(_NAMES), _HIGH_NOON if has_learned else _LESSONS)
    try:
        return _NAMES[TrailPrompts(sys.stdout, attended=True).choose(juncture)]
    except Quit:
        return None
