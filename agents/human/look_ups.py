"""The commands that only show a page. They work at every prompt, the last one too."""

from collections.abc import Mapping
from typing import Protocol

from rich.text import Text

from sixgun.engine import View
from sixgun.engine.narration import Passage
from sixgun.engine.words import fold

from . import pages
from .commands import HELP, LOOK, RULES
from .rulebook import rules_page


class Background(Protocol):
    """What a table knows besides the view."""

    story: list[Passage]
    habits: Mapping[str, str]  # By combatant, as the scenario puts them.


def looked_up(
    line: str, view: View, kind: str, letters: Mapping[str, str], background: Background
) -> list[Text] | str | None:
    """The page that this line asks for, or a complaint. None if it is no such command.

    `kind` is that of the request in hand.
    """
    match fold(line).split("_"):
        case [word] if word in HELP:
            return pages.help_page(view)
        case [word, *who] if word in LOOK:
            name = letters.get(line.split()[-1], " ".join(who)) if who else ""
            return pages.look(view, name, background.habits)
        case [word, *topic] if word in RULES + HELP:
            return rules_page(view, kind, " ".join(topic))
        case ["story"]:
            return pages.retold(background.story)
    return None
