"""The commands that only show a page. They work at every prompt, the last one too."""

from collections.abc import Mapping

from sixgun.engine import View
from sixgun.engine.words import fold

from ..presentation.audience import Audience
from ..presentation.pages import look
from ..presentation.rulebook import rules_page
from .commands import HELP, LOOK, RULES
from .help_page import help_page
from .prompt import Page


def looked_up(
    line: str, view: View, kind: str, letters: Mapping[str, str], audience: Audience
) -> Page | str | None:
    """The page that this line asks for, or a complaint. None if it is no such command.

    `kind` is that of the request in hand.
    """
    match fold(line).split("_"):
        case [word] if word in HELP:
            return help_page(view)
        case [word, *who] if word in LOOK:
            name = letters.get(line.split()[-1], " ".join(who)) if who else ""
            return look(view, name, audience.habits)
        case [word, *topic] if word in RULES + HELP:
            return rules_page(view, kind, " ".join(topic))
        case ["story"]:
            return list(audience.story)
    return None
