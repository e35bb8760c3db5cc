"""The table's own commands, which are no answer to any question."""

from sixgun.engine.errors import Stopped
from sixgun.engine.words import fold

QUIT, UNDO = ("quit", "q", "exit"), ("undo", "u")
HELP, LOOK, RULES = ("help", "h", "?"), ("look", "l"), ("rules", "rule")
POSSE, ORDER = ("posse", "orders"), ("order", "tell")
NAMES = ("help", "hint", "look", "rules", "story", "dice", "posse", "order", "undo", "quit")


class Quit(Stopped):
    """The player asked to leave."""


class Restage(Stopped):
    """The fight must be staged again from its answers."""


class Undo(Restage):
    """The player asked to go back: to the decision at this place in the log, or else his last."""

    def __init__(self, seq: int | None = None) -> None:
        self.seq = seq


class Regroup(Restage):
    """The player has changed who or what sits in his allies' seats."""

    def __init__(self, notice: str) -> None:
        self.notice = notice


def is_command(line: str) -> bool:
    first_word = fold(line).partition("_")[0]
    return first_word in (*QUIT, *UNDO, *HELP, *LOOK, *RULES, *POSSE, *ORDER, *NAMES, "ask")
