"""A seat: asks its player, checks the answer, and stands in with the default after a fault."""

import traceback
from collections.abc import Callable
from time import perf_counter
from typing import Any

import attrs

from .agent import Player
from .errors import AgentError, Cause, Stopped
from .options import Option
from .request import Request, storable
from .unix.alarm import Overrun, alarm
from .unix.fuse import fuse
from .words import shown

MAX_DETAIL_LENGTH = 4000


@attrs.frozen
class Mishap:
    cause: Cause
    detail: str


@attrs.define(eq=False)
class Seat:
    name: str
    player: Player
    mishaps: dict[str, Mishap]  # Shared by the seats, until the arbiter has dealt with them.
    clock: Callable[[], float] = perf_counter

    def ask(self, request: Request) -> Option:
        """Ask a synchronous player. It is timed on its own call, whatever other seats have done."""
        decide: Any = self.player.decide
        deadline, started = request.deadline, self.clock()
        try:
            if deadline and self.player.watched:
                with fuse.lit(self.name, deadline):
                    choice = alarm.call(deadline, decide, request)
            else:
                choice = decide(request)
        except BaseException as error:
            return self.blame(request, error)
        if deadline and self.clock() - started > deadline:
            return self.too_late(request)
        return self.judge(request, choice)

    def judge(self, request: Request, choice: object) -> Option:
        if type(choice) is Option:
            try:
                return request.options[request.options.index(choice)]
            except ValueError:
                pass
        detail = (
            f"answered {shown(choice)}, which is not one of the {request.kind} request's options"
        )
        return self._fault(request, "illegal", detail)

    def too_late(self, request: Request) -> Option:
        return self._fault(request, "timeout", f"no answer within {request.deadline or 0:g} s")

    def blame(self, request: Request, error: BaseException) -> Option:
        """Whatever an agent raises is its own fault, unless it stops the whole fight."""
        if holds(error, (KeyboardInterrupt, Stopped)):
            raise error
        while isinstance(error, BaseExceptionGroup):  # From a nursery of the agent's own.
            error = error.exceptions[0]
        if isinstance(error, AgentError):
            return self._fault(request, error.cause, error.detail)
        if isinstance(error, Overrun):
            where = "".join(traceback.format_list(_agent_frames(error)))
            detail = f"no answer within {request.deadline or 0:g} s; it had got to:\n{where}"
            return self._fault(request, "timeout", detail)
        lines = traceback.format_list(_agent_frames(error)) + traceback.format_exception_only(error)
        return self._fault(
            request, "crash", "Traceback (most recent call last):\n" + "".join(lines)
        )

    def _fault(self, request: Request, cause: Cause, detail: str) -> Option:
        self.mishaps[self.name] = Mishap(cause, storable(detail[-MAX_DETAIL_LENGTH:].rstrip()))
        return request.default


def holds(error: BaseException, kinds: tuple[type[BaseException], ...]) -> bool:
    """Whether it is of one of these kinds, or is a nursery's group with one inside."""
    if isinstance(error, BaseExceptionGroup):
        return error.subgroup(kinds) is not None
    return isinstance(error, kinds)


def _agent_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The traceback without the frames of the machinery that called the agent."""
    machinery = tuple(__file__.replace("seat.py", name) for name in ("seat", "unix", "clocks"))
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(machinery)]
