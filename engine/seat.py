"""A seat: asks its player, checks the answer, and stands in with the default after a fault."""

import traceback
from collections.abc import Callable
from time import perf_counter
from typing import Any

import msgspec

from .deadline import Deadline
from .errors import AgentError, Cause, Stopped
from .events import Fault
from .game import Request
from .options import Option, position_of
from .player import Player
from .words import shown, storable

MAX_DETAIL_LENGTH = 4000
_CALLERS = ("sixgun.", "trio.")


class Seat(msgspec.Struct, eq=False):
    name: str
    player: Player
    pending_faults: dict[str, Fault]  # Shared by the seats, until the encounter logs them.
    clock: Callable[[], float] = perf_counter
    turns_answered: int = 0

    def ask(self, request: Request) -> Option:
        """Ask a synchronous player. It is timed on its own call, whatever other seats have done."""
        decide: Any = self.player.decide
        deadline = None
        if request.deadline and not self.player.trusted:
            deadline = Deadline(request.deadline, self.clock)
        try:
            choice = decide(request)
        except BaseException as error:
            return self.blame(request, error)
        if deadline and deadline.has_passed:
            return self.too_late(request)
        return self.judge(request, choice)

    def judge(self, request: Request, choice: object) -> Option:
        try:
            option = request.options[index_of(choice, request)]
        except AgentError as error:
            return self.blame(request, error)
        self.turns_answered += request.kind == "turn"
        return option

    def too_late(self, request: Request) -> Option:
        return self._fault(request, "timeout", no_answer(request))

    def blame(self, request: Request, error: BaseException) -> Option:
        """Whatever a user's agent raises is its own fault, unless it stops the whole fight."""
        if holds(error, (KeyboardInterrupt, Stopped)):
            raise error
        error = innermost(error)
        if isinstance(error, AgentError):
            return self._fault(request, error.cause, error.detail)
        if self.player.trusted:
            raise error
        return self._fault(request, "crash", traceback_of(error))

    def _fault(self, request: Request, cause: Cause, detail: str) -> Option:
        detail = storable(detail[-MAX_DETAIL_LENGTH:].rstrip())
        self.pending_faults[self.name] = Fault(self.name, cause, detail)
        return request.default


def holds(error: BaseException, kinds: tuple[type[BaseException], ...]) -> bool:
    """Whether it is of one of these kinds, or is a nursery's group with one inside."""
    if isinstance(error, BaseExceptionGroup):
        return error.subgroup(kinds) is not None
    return isinstance(error, kinds)


def innermost(error: BaseException) -> BaseException:
    """The first error in a nursery's group, or else the error itself."""
    return innermost(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def index_of(choice: object, request: Request) -> int:
    """Which of the options an agent has answered with."""
    if (index := position_of(choice, request.options)) is not None:
        return index
    problem = f"answered {shown(choice)}, which is not one of the {request.kind} request's options"
    raise AgentError("illegal", problem)


def no_answer(request: Request) -> str:
    return f"no answer within {request.deadline or 0:g} s"


def traceback_of(error: BaseException) -> str:
    lines = agent_frames(error) + traceback.format_exception_only(error)
    return "Traceback (most recent call last):\n" + "".join(lines)


def agent_frames(error: BaseException) -> list[str]:
    """The frames of a traceback, from the first that is not of the code that called the agent."""
    frames = list(traceback.walk_tb(error.__traceback__))
    while frames and frames[0][0].f_globals.get("__name__", "").startswith(_CALLERS):
        del frames[0]
    return traceback.StackSummary.extract(iter(frames)).format()
