"""Whose fault it was: the user's input, an agent, or nobody's."""

from typing import Literal

Cause = Literal["timeout", "crash", "illegal"]


class InputError(Exception):
    """A file or an argument can't be used. The message names the place and the fix."""


class SystemFailure(InputError):
    """sixgun itself can't go on, for want of memory, say. No agent is charged for it."""


class AgentError(Exception):
    """An agent failed to answer. Raised from `decide`, it sets the cause that is logged."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause: Cause = cause
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.cause}: {self.detail}"


class StrictFault(Exception):
    """A fault stopped a strict fight. The message has the agent's traceback, if it raised."""


class Stopped(BaseException):
    """A person left the table, or the process was told to end.

    Like Ctrl-C it ends the fight, and is nobody's fault.
    """
