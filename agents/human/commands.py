"""The table's own commands, which are no answer to any question."""

from sixgun.engine.errors import Stopped
from sixgun.engine.words import fold

QUIT, UNDO = ("quit", "q", "exit"), ("undo", "u")
HELP, LOOK, RULES = ("help", "h", "?"), ("look", "l"), ("rules", "rule")


class Quit(Stopped):
    """The player asked to leave."""


class Undo(Stopped):
    """The player asked to go back to his last decision."""


def is_command(line: str) -> bool:
    first_word = fold(line).partition("_")[0]
    return first_word in (*QUIT, *UNDO, *HELP, *LOOK, *RULES, "hint", "story", "ask")
