"""Seating a bot that has processes of its own.

A process plays one side of one fight at a time, all its seats, and is then kept for the next
fight. So a bot never hears both sides' secrets, or two fights at once.
"""

import weakref
from collections.abc import Callable, Collection

import attrs

from sixgun.engine import InputError, Option, Request
from sixgun.engine.agent import Agent
from sixgun.engine.errors import AgentError
from sixgun.engine.player import Place, Player

from ..bot_files.in_place import InPlace, code_changed
from ..bot_files.snapshot import Snapshot, check_room
from ..bot_files.source import PythonSource
from ..process import OnStderr
from ..process.waiting import LoopWaiter, Waiting, blocking
from .program import NeverReady, Program
from .protocol import Start, start_seed
from .stderr import MAX_RELAYED_BYTES, Relay

GetBot = Callable[[], InPlace | Snapshot]


class _Programs:
    """One agent's processes, and the files that they start from."""

    def __init__(self, get_bot: GetBot, on_stderr: OnStderr | None, keyboard: int | None) -> None:
        self._get_bot, self._keyboard = get_bot, keyboard
        self._bot: InPlace | Snapshot | None = get_bot()
        source = self._bot.source
        self.is_python = isinstance(source, PythonSource)
        limit = None if self.is_python else MAX_RELAYED_BYTES
        self._on_stderr = on_stderr or Relay(source.reference, limit)
        self._all: list[Program] = []
        self._idle: list[Program] = []
        self._never_ready: NeverReady | None = None

    def check_unchanged(self) -> None:
        """A program may read its code at any time. A Python bot's process says when it does."""
        if self.is_python or not isinstance(self._bot, InPlace):
            return
        if file := self._bot.changed_file(self._bot.stamps):
            raise code_changed(file)

    def warm_up(self) -> None:
        """Start the first one early, so that a fight's programs all start at the same time."""
        if not self._all and not self._never_ready:
            self._idle.append(self._start())

    def take(self, side: str = "", rivals: Collection[str] = ()) -> Waiting[Program]:
        """A process that is ready, for one fight. One that last played a rival is left to it."""
        if self._never_ready:  # That wait is paid once, and not again for each fight.
            raise AgentError(self._never_ready.cause, self._never_ready.detail)
        yield from self._clear_away_the_dead()
        free = [each for each in self._idle if each.side not in rivals]
        program = free[-1] if free else self._start()
        self._idle = [each for each in self._idle if each is not program]
        program.side = side
        try:
            if not program.is_ready:
                yield from program.await_ready()
        except BaseException as error:
            program.dismiss()
            if isinstance(error, NeverReady):
                self._never_ready = error
            raise
        return program

    def give_back(self, program: Program) -> None:
        if program.is_running:
            self._idle.append(program)

    def stop(self) -> None:
        programs, self._all, self._idle, self._never_ready = self._all, [], [], None
        for program in programs:
            program.dismiss()
        for program in programs:
            program.close()

    def close(self) -> None:
        self._bot = None
        self.stop()

    def _start(self) -> Program:
        self._bot = self._bot or self._get_bot()
        self._all.append(Program(self._bot, self._on_stderr, self._keyboard))
        return self._all[-1]

    def _clear_away_the_dead(self) -> Waiting[None]:
        """Those on their way out go before another starts, which may want their files or ports."""
        for program in [each for each in self._idle if each.is_ready and not each.is_running]:
            self._idle.remove(program)
            program.dismiss()
        for program in [each for each in self._all if each.is_dismissed]:
            yield from program.gone()
            if program in self._all:
                self._all.remove(program)
                program.close()


@attrs.define(eq=False)
class _Side:
    """One side of one fight, and the process that plays it."""

    programs: _Programs
    sides: set[str]  # All that this agent plays in the fight.
    checks_each_answer: bool
    program: Program | None = None
    failure: AgentError | None = None  # Why there will be no more answers in this fight.

    def ask(self, place: Place, request: Request) -> Waiting[Option]:
        if self.failure:
            raise AgentError(self.failure.cause, self.failure.detail)
        try:
            if self.program is None or self.program.is_dismissed:
                self.program = None
                self.program = yield from self.programs.take(place.side, self.sides - {place.side})
                self.programs.check_unchanged()
                self.program.start_fight(Start(place.side, start_seed(place), request.wants_notes))
            choice = yield from self.program.put(request)
        except AgentError as error:
            self.programs.check_unchanged()
            if error.cause == "crash":
                check_room()
            # One that was killed for being late is started again. One that died is not.
            if self.program is None or (self.program.is_dismissed and error.cause != "timeout"):
                self.failure = error
            raise
        if self.checks_each_answer:
            self.programs.check_unchanged()
        return choice

    def leave(self, winner: str | None) -> None:
        program, self.program = self.program, None
        if program:
            program.end_fight(winner)
            self.programs.give_back(program)


class ChildAgent(Agent):
    def __init__(
        self,
        name: str,
        get_bot: GetBot,
        on_stderr: OnStderr | None = None,
        keyboard: int | None = None,
        checks_each_answer: bool = False,  # For want of a batch's end at which to look for edits.
    ) -> None:
        super().__init__(name)
        self._checks_each_answer = checks_each_answer
        self._programs = _Programs(get_bot, on_stderr, keyboard)
        self._sides = weakref.WeakValueDictionary[tuple[object, str], _Side]()
        self._waiter = LoopWaiter()
        weakref.finalize(self, self._programs.close)

    def sit(self, place: Place) -> Player:
        self._programs.warm_up()
        in_this_fight = (it.sides for key, it in self._sides.items() if key[0] is place.fight)
        sides = next(in_this_fight, set())
        sides.add(place.side)
        fresh = _Side(self._programs, sides, self._checks_each_answer)
        side = self._sides.setdefault((place.fight, place.side), fresh)

        def decide(request: Request) -> Option:
            return blocking(side.ask(place, request))

        async def decide_async(request: Request) -> Option:
            return await self._waiter.run(side.ask(place, request))

        return Player(
            decide, False, trusted=True, decide_async=decide_async, resource=side, leave=side.leave
        )

    def start(self) -> AgentError | None:
        """Start a process now, ahead of its first fight. Returns why it isn't ready, if not."""
        try:
            self._programs.give_back(blocking(self._programs.take()))
        except AgentError as error:
            return error
        return None

    def check_import(self) -> None:
        """Outside a tournament, a Python bot that can't be imported is bad input."""
        if self._programs.is_python and (error := self.start()):
            self.close()
            is_named = error.detail.startswith(self.name.partition(":")[0])
            raise InputError(error.detail if is_named else f"{self.name}: {error.detail}")

    def check_unchanged(self) -> None:
        self._programs.check_unchanged()

    def restart(self) -> None:
        self._programs.stop()

    def close(self) -> None:
        self._programs.close()
