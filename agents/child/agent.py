"""Seating a program.

A process plays one side of one fight at a time, all its seats, and is then kept for the next
fight. So a bot never hears both sides' secrets, or two fights at once.
"""

import weakref
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs
import trio

from sixgun.engine import InputError, Option, Request
from sixgun.engine.agent import Agent, Place, Player
from sixgun.engine.errors import AgentError
from sixgun.engine.unix.ward import RUNS_PROGRAMS

from .pipes import Pipes
from .program import NeverReady, Program
from .protocol import Start, ask
from .stderr import Relay

_SEED_BITS = 31  # Any language can hold it.


class Stable:
    """One agent's processes."""

    def __init__(
        self, argv: Sequence[str], cwd: Path, on_stderr: Callable[[bytes], object], hosted: bool
    ) -> None:
        self._argv, self._cwd, self._on_stderr, self._hosted = argv, cwd, on_stderr, hosted
        self._all: list[Program] = []
        self._idle: list[Program] = []
        self._never_ready: NeverReady | None = None

    def warm_up(self) -> None:
        """Start the first one early, so that a fight's programs all start at the same time."""
        if not self._all and not self._never_ready:
            try:
                self._idle.append(self._start())
            except AgentError:
                return  # It will happen again at the first request, which can take the blame.

    async def take(self) -> Program:
        """A process that is ready, for one fight."""
        if self._never_ready:  # That wait is paid once, and not again for each fight.
            raise AgentError(self._never_ready.cause, self._never_ready.detail)
        await self._bury_the_dead()
        program = self._idle.pop() if self._idle else self._start()
        try:
            if not program.is_ready:
                await program.await_ready()
        except BaseException as error:
            program.dismiss()
            if isinstance(error, NeverReady):
                self._never_ready = error
            raise
        return program

    def give_back(self, program: Program, winner: str | None) -> None:
        program.end_fight(winner)
        if program.is_running:
            self._idle.append(program)

    def close(self) -> None:
        programs, self._all, self._idle, self._never_ready = self._all, [], [], None
        for program in programs:
            program.dismiss()
        for program in programs:
            program.pipes.join()

    def _start(self) -> Program:
        try:
            program = Program(Pipes(self._argv, self._cwd, self._on_stderr), self._hosted)
        except OSError as error:
            raise AgentError("crash", f"the program couldn't be started: {error}") from None
        self._all.append(program)
        return program

    async def _bury_the_dead(self) -> None:
        """Those on their way out go before another starts, which may want their files or ports."""
        for program in [each for each in self._idle if each.is_ready and not each.is_running]:
            self._idle.remove(program)
            program.dismiss()
        for program in [each for each in self._all if each.pipes.dismissed]:
            await program.pipes.gone()
            if program in self._all:
                self._all.remove(program)


@attrs.define(eq=False)
class Engagement:
    """One side of one fight, and the process that plays it."""

    key: object
    program: Program | None = None
    failure: AgentError | None = None  # Why there will be no more answers in this fight.


class ChildAgent(Agent):
    def __init__(
        self,
        name: str,
        argv: Sequence[str],
        cwd: Path,
        on_stderr: Callable[[bytes], object] | None,
        hosted: bool = False,
    ) -> None:
        if not RUNS_PROGRAMS:
            raise InputError(f"{name}: bots in processes of their own need Linux, macOS or WSL")
        super().__init__(name)
        self.hosted = hosted
        self._stable = Stable(argv, cwd, on_stderr or Relay(name), hosted)
        self._engagements: dict[object, Engagement] = {}
        weakref.finalize(self, self._stable.close)

    def sit(self, place: Place) -> Player:
        self._stable.warm_up()
        seat = _ChildSeat(self, place)
        return Player(
            seat.decide,
            watched=False,
            voice=(self, place.side),
            get_ready=seat.get_ready,
            leave=seat.leave,
        )

    def close(self) -> None:
        self._stable.close()

    def engagement(self, side: str) -> Engagement:
        # The seats of one fight, and no others, are tasks in its arbiter's nursery.
        key = (trio.lowlevel.current_task().parent_nursery, side)
        return self._engagements.setdefault(key, Engagement(key))

    async def engage(self, engagement: Engagement, start: Start) -> None:
        try:
            engagement.program = await self._stable.take()
        except AgentError as error:
            engagement.failure = error
        else:
            engagement.program.tell(start)

    def release(self, engagement: Engagement, winner: str | None) -> None:
        if self._engagements.pop(engagement.key, None) and engagement.program:
            self._stable.give_back(engagement.program, winner)


class _ChildSeat:
    def __init__(self, agent: ChildAgent, place: Place) -> None:
        self._agent, self._place = agent, place
        self._engagement: Engagement | None = None
        self._owes_rng = agent.hosted

    async def get_ready(self, request: Request) -> None:
        if self._engagement is None:
            self._engagement = engagement = self._agent.engagement(self._place.side)
            if not (engagement.program or engagement.failure):
                seed = self._place.stream().getrandbits(_SEED_BITS)
                start = Start(self._place.side, seed, request.wants_notes)
                await self._agent.engage(engagement, start)

    async def decide(self, request: Request) -> Option:
        engagement = self._engagement
        assert engagement is not None, "`get_ready` comes first"
        program = engagement.program
        if program is None or program.pipes.dismissed:
            failure = engagement.failure or AgentError("crash", "the program has been stopped")
            raise AgentError(failure.cause, failure.detail)
        message = ask(program.next_id, request, with_chances=not self._agent.hosted)
        if self._owes_rng:
            self._owes_rng, message.rng = False, request.rng.getstate()
        try:
            return await program.put(message, request)
        except AgentError as error:
            if program.pipes.dismissed:
                engagement.failure = error
            raise

    def leave(self, winner: str | None) -> None:
        if self._engagement:
            self._agent.release(self._engagement, winner)
