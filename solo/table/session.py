"""One fight at the table, for any command that seats a person: `play`, `run` and `trail`."""

import shlex
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from enum import Enum
from functools import partial
from pathlib import Path

import attrs
import trio

from sixgun.agents.built_ins import is_code
from sixgun.agents.console import warn
from sixgun.agents.human.agent import Person
from sixgun.agents.human.commands import Quit, Regroup, Restage, Undo
from sixgun.agents.human.lines import Lines
from sixgun.agents.human.prompt import Display
from sixgun.agents.human.table import Table
from sixgun.agents.human.terminal import is_a_screen
from sixgun.agents.lineup import Casting, line_up
from sixgun.agents.presentation.audience import Audience
from sixgun.agents.presentation.posse import Posse
from sixgun.agents.signals import held_back
from sixgun.arena.logfile import log_file
from sixgun.arena.matches.going_back import UndoRation
from sixgun.arena.matches.match import Match
from sixgun.arena.matches.playthrough import Past
from sixgun.engine import Portrait, Result, Scenario
from sixgun.engine.errors import Stopped
from sixgun.engine.log.files import writing
from sixgun.engine.log.journal import Journal
from sixgun.engine.log.names import reserve_beside
from sixgun.engine.log.reader import Log
from sixgun.engine.narration import Passage
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.words import counted


class Left(Enum):
    """How the table was left."""

    FINISHED = "finished"
    QUIT = "quit"
    INTERRUPTED = "interrupted"  # By a signal or the end of input, even after the fight is over.


@attrs.frozen
class SessionResult:
    result: Result  # Its reason is "interrupted" unless the fight was finished.
    combatants: Sequence[Portrait]  # As the fight leaves them.
    left: Left
    log: Path | None  # None only if logs/ could not be written.

    @property
    def is_over(self) -> bool:
        return self.result.reason != "interrupted"


def play_fight(
    scenario: Scenario,
    seed: int,
    casting: Casting,
    terms: Terms = DEFAULT_TERMS,
    log: Path | None = None,
    *,
    carry_on: Log | None = None,
    from_round: int | None = None,
    keep_posse: bool = True,
    ask_all: bool = False,
    pauses: bool = True,
    as_json: bool = False,
    notices: Sequence[str] = (),
    introduction: str = "",
    undo_ration: UndoRation | None = None,
) -> SessionResult:
    """Play one fight with the people whom `casting` seats as "human", and tell its story.

    A terminal gets the full-screen table, and anything else plain lines; with `as_json` both go to
    standard error. `quit`, Ctrl-C and the end of input raise nothing: see `SessionResult`.

    `log` is where to write, by default a new file under logs/. `undo` keeps that path, and leaves
    the abandoned log beside it. `carry_on` is an old log of this scenario and seed: its answers
    are played first, up to `from_round` if that is given, and it is never overwritten. With
    `keep_posse`, the player's allies are seated as he left them there: played, or under orders.
    `notices` are warnings, which the full-screen table repeats since it covers them. The
    `introduction` follows the description of a new fight.
    """
    past = Past.of(carry_on, from_round) if carry_on else Past()
    notices = list(notices)
    if carry_on and log and log.exists() and log.samefile(carry_on.path):
        with writing(log):
            log = reserve_beside(log, "continued")
        notices.append(f"{carry_on.path} is kept as it is; the new log is {log}")
    with (
        line_up(scenario, casting, debuggable=terms.deadline == 0) as lineup,
        log_file(log, scenario, seed, notices.append) as file,
        ExitStack() as stack,
    ):
        for notice in notices:
            warn(f"sixgun: {notice}")
        people = [sheet for sheet in scenario.combatants if lineup[sheet.name].is_person]
        out = sys.stderr if as_json else sys.stdout
        on_screen = people and is_a_screen(out)
        display: Display = Lines(out)
        if on_screen:
            from .screen import Screen  # prompt_toolkit is slow to import.

            display = Screen(out, scenario.name, pauses=pauses)
        table = Table(display, ask_all=ask_all, introduction=introduction)
        person = Person(table)
        seated = {name: person if agent.is_person else agent for name, agent in lineup.items()}
        posse = table.posse = Posse(scenario, seated, person)
        if carry_on and keep_posse:
            posse.restore(carry_on.header)
        journal = stack.enter_context(closing(Journal(file))) if file else None
        path = journal.name if journal else None
        try:
            with held_back(signal.SIGINT):  # Ctrl-C waits for the log to hold every old answer.
                match = Match(scenario, seed, posse, terms, journal, past, [table.follow])
                match.save()
        except KeyboardInterrupt:
            return SessionResult(match.interrupt(), match.combatants, Left.INTERRUPTED, path)
        match.undo_ration = undo_ration or UndoRation()
        session = _TableSession(match, posse, table, path)
        return session.play(notices if on_screen else (), is_new=past == Past())


def sign_off(session: SessionResult, casting: Casting, *, as_json: bool = False) -> None:
    """Say where the log is and how to carry on. If he was interrupted, raise `Stopped` after."""
    write = Lines(sys.stderr if as_json else sys.stdout).write
    log = session.log
    if log and log.is_file() and session.is_over:
        write(f"Seed {session.result.seed}. Read it again: sixgun replay {shlex.quote(str(log))}")
    elif log and log.is_file():
        command = ["sixgun", "play", "--from", str(log)]
        # A log never brings code back itself, and another entry may take a seat from that code.
        if any(isinstance(agent, str) and is_code(agent) for agent in casting.values()):
            for who, agent in casting.items():
                command += ["--agent", f"{who}={agent}"]
        write(f"Saved. Carry on with: {shlex.join(command)}")
    if session.left is Left.INTERRUPTED:
        raise Stopped


def _how_left(play: Callable[[], object]) -> Left:
    try:
        play()
    except Restage:
        raise
    except Quit:
        return Left.QUIT
    except (Stopped, KeyboardInterrupt):
        return Left.INTERRUPTED
    return Left.FINISHED


@attrs.define
class _TableSession:
    """A match at the table. An `undo` or an order stops the arbiter, which then starts again."""

    match: Match
    posse: Posse
    table: Table
    log: Path | None

    def play(self, notices: Sequence[str], is_new: bool) -> SessionResult:
        self.table.why_no_undo = self._why_no_undo
        try:
            with self.table.display.opened():
                left = self._play_until_he_leaves(notices, is_new)
        finally:
            with held_back(signal.SIGINT):
                result = self.match.interrupt()
        return SessionResult(result, self.match.combatants, left, self.log)

    def _why_no_undo(self) -> str:
        if self.match.undo_ration.left == 0:
            return "You have no undos left on this ride."
        return "" if self.match.can_undo else "There is nothing to undo."

    def _play_until_he_leaves(self, notices: Sequence[str], is_new: bool) -> Left:
        restage: Callable[[], None] | None = None
        while True:
            try:
                left = _how_left(partial(self._play_on, restage, notices, is_new))
                is_over = self.match.result and left is not Left.INTERRUPTED
                return self._conclude() if is_over else left
            except Undo as undo:
                restage = partial(self.match.undo, undo.seq, play_on=False)
                notices = ["Undone. The dice will fall the same way."]
                if undos := self.match.undo_ration.left:
                    notices.append(f"That leaves {counted(undos - 1, 'undo')} for this ride.")
                self.table.forget_answers_ahead()
            except Regroup as regroup:
                restage, notices = partial(self.match.regroup, play_on=False), [regroup.notice]
            self.table.insist, is_new = True, False
            self.table.clear()

    def _play_on(
        self, restage: Callable[[], None] | None, notices: Sequence[str], is_new: bool
    ) -> None:
        """Unless the fight is new, what went before is recalled, and not told again."""
        if restage:
            with held_back(signal.SIGINT):
                restage()
        table, people = self.table, self.posse.people
        table.audience = Audience.at(self.match.scenario, people, people)
        table.display.orders = self.posse.orders
        if is_new:
            for event in self.match.events:
                table.follow(event)
        else:
            table.audience.catch_up(self.match.events)
            table.recall()
        unsaved = [] if self.log else ["This fight is not being saved: logs/ can't be written."]
        table.display.tell([Passage(each, tone="fault") for each in (*notices, *unsaved)])
        trio.run(self.match.play_on_async)

    def _conclude(self) -> Left:
        review = partial(self.match.look_back, quick=not self.table.display.is_attended)
        left = _how_left(partial(trio.run, self.table.conclude, self.match.combatants, review))
        return Left.FINISHED if left is Left.QUIT else left  # That leaves only the table.
