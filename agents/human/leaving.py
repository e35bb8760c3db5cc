"""The ways in which a person stops a fight on purpose."""

from sixgun.engine.errors import Stopped

QUIT, UNDO = ("quit", "q", "exit"), ("undo", "u")  # The words for each.


class Quit(Stopped):
    """The player asked to leave."""


class Undo(Stopped):
    """The player asked to go back to his last decision."""
