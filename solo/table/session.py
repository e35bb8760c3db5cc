"""One fight at the table, for any command that seats a person: `play`, `run` and `trail`."""

import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from pathlib import Path
from typing import BinaryIO

import attrs
import trio

from sixgun.agents.built_ins import is_code
from sixgun.agents.console import warn
from sixgun.agents.human.agent import Person
from sixgun.agents.human.commands import Quit, Regroup, Restage, Undo
from sixgun.agents.human.last_prompt import Review
from sixgun.agents.human.lines import Lines
from sixgun.agents.human.posse import Posse
from sixgun.agents.human.prompt import Display
from sixgun.agents.human.table import Table
from sixgun.agents.human.terminal import is_a_screen
from sixgun.agents.lineup import Casting, line_up
from sixgun.arena.logfile import log_file
from sixgun.engine import Portrait, Result, Scenario
from sixgun.engine.drivers import run_with_actors
from sixgun.engine.encounter import Answer, Encounter, Listener
from sixgun.engine.errors import Stopped
from sixgun.engine.events import Decided, Event
from sixgun.engine.file_errors import file_errors
from sixgun.engine.log.branch_points import BranchPoints
from sixgun.engine.log.files import writing
from sixgun.engine.log.names import reserve_beside
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import answers_in, fast_forward, remind, verify
from sixgun.engine.log.writer import LogWriter
from sixgun.engine.narration import Passage
from sixgun.engine.terms import DEFAULT_TERMS, Terms

from .story_feed import StoryFeed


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
    went_back: int = 0  # Times, in this sitting: by `undo`, or from the review.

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
) -> SessionResult:
    """Play one fight with the people whom `casting` seats as "human", and tell its story.

    A terminal gets the full-screen table, and anything else plain lines; with `as_json` both go to
    standard error. `quit`, Ctrl-C and the end of input raise nothing: see `SessionResult`.

    `log` is where to write, by default a new file under logs/. `undo` keeps that path, and leaves
    the abandoned log beside it. `carry_on` is an old log of this scenario and seed: its answers
    are played first, up to `from_round` if that is given, and it is never overwritten. With
    `keep_posse`, the player's allies are seated as he left them there: played, or under orders.
    `notices` are warnings, which the full-screen table repeats since it covers them.
    """
    answers = _answers_to_keep(carry_on, from_round) if carry_on else []
    notices = list(notices)
    if carry_on and log and log.exists() and log.samefile(carry_on.path):
        with writing(log):
            log = reserve_beside(log, "continued")
        notices.append(f"{carry_on.path} is kept as it is; the new log is {log}")
    with (
        line_up(scenario, casting, debuggable=terms.deadline == 0) as lineup,
        log_file(log, scenario, seed, notices.append) as file,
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
        table = Table(display, ask_all=ask_all)
        posse = table.posse = Posse(scenario, lineup, Person(table))
        if carry_on and keep_posse:
            posse.restore(carry_on.header)
        session = _TableSession(scenario, seed, posse, terms, table, file)
        return session.play(answers, notices if on_screen else ())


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


def _answers_to_keep(log: Log, from_round: int | None) -> list[Answer]:
    verify(log)
    point = BranchPoints(log).at_round(from_round)
    kept = sum(len(step.choices) for step in point.course[: point.steps])
    return answers_in(log.events)[:kept]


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
    """A fight and its restarts: each `undo` or order stages it again from its answers."""

    scenario: Scenario
    seed: int
    posse: Posse
    terms: Terms
    table: Table
    file: BinaryIO | None
    _events: list[Event] = attrs.Factory(list)
    _last_decision: int | None = None  # Where a person's last real one is among the events.
    _live: bool = False
    _went_back: int = 0

    def play(self, answers: Sequence[Answer], notices: Sequence[str]) -> SessionResult:
        with self.table.display.opened():
            while True:
                try:
                    return self._attempt(answers, notices)
                except Undo as undo:
                    # Answers given at the same moment as his go too: `retrace` plays whole steps.
                    answers = answers_in(self._events[: undo.seq or self._last_decision])
                    notices = ["Undone. The dice will fall the same way."]
                    self._went_back += 1
                    self.table.forget_answers_ahead()
                    self._keep_undone_log()
                except Regroup as regroup:
                    answers, notices = answers_in(self._events), [regroup.notice]
                self.table.insist = True
                for agent in dict.fromkeys(self.posse.lineup.values()):
                    agent.restart()  # It must forget what was undone, and is then reminded.

    @property
    def log(self) -> Path | None:
        return Path(self.file.name) if self.file else None

    def _attempt(self, answers: Sequence[Answer], notices: Sequence[str]) -> SessionResult:
        encounter = self._stage(answers)
        left = _how_left(partial(self._play_on, encounter, answers, notices))
        combatants = encounter.game.combatants()
        if not encounter.game.pending and left is not Left.INTERRUPTED:
            left = _how_left(partial(trio.run, self.table.conclude, combatants, self._review))
            if left is Left.QUIT:  # That leaves only the table, and a ride goes on.
                left = Left.FINISHED
        return SessionResult(encounter.result(), combatants, left, self.log, self._went_back)

    def _review(self) -> Review:
        from .fight_review import EFFORT, PIPED_EFFORT, review_of  # NumPy is slow to import.

        effort = EFFORT if self.table.display.is_attended else PIPED_EFFORT
        return review_of(self._events, self.posse.people, effort)

    def _stage(self, answers: Sequence[Answer]) -> Encounter:
        feed = StoryFeed(self.table, self.scenario, self.posse.people)
        self.table.display.orders = self.posse.orders
        self._live = not (answers or self._events)
        self._events, self._last_decision = [], None
        listeners: list[Listener] = [LogWriter(self.file)] if self.file else []
        listeners.append(partial(self._on_event, feed))
        return Encounter(self.scenario, self.seed, dict(self.posse.lineup), self.terms, listeners)

    def _play_on(
        self, encounter: Encounter, answers: Sequence[Answer], notices: Sequence[str]
    ) -> None:
        """Go on from these answers. What went before is recalled, and not told again."""
        try:
            trio.run(self._restore, encounter, answers)
            if not self._live:
                self.table.recall()
                self._live = True
            unsaved = [] if self.log else ["This fight is not being saved: logs/ can't be written."]
            self.table.display.tell([Passage(each, tone="fault") for each in (*notices, *unsaved)])
            if encounter.game.pending:
                remind(encounter, answers)
        except KeyboardInterrupt:
            if not self._events:  # It came before trio could hold it back.
                trio.run(self._restore, encounter, answers)
            with encounter:  # The log ends as any interrupted fight's does.
                raise
        run_with_actors(encounter)

    @trio.lowlevel.enable_ki_protection  # Ctrl-C waits for the log to hold every old answer.
    async def _restore(self, encounter: Encounter, answers: Sequence[Answer]) -> None:
        if self.file and self.log and self.log.is_file():
            with writing(self.log):
                self.file.truncate(0)
        fast_forward(encounter, answers)

    def _on_event(self, feed: StoryFeed, event: Event) -> None:
        # An answer that was given for him, or by an agent before he took the seat, has notes.
        if isinstance(event, Decided) and event.actor in self.posse.people and not event.notes:
            self._last_decision, self.table.may_undo = len(self._events), True
        self._events.append(event)
        feed.add(event, aloud=self._live)

    def _keep_undone_log(self) -> None:
        if self.log and self.log.is_file():
            with file_errors(f"{self.log}: can't keep the undone log"):
                shutil.copyfile(self.log, reserve_beside(self.log, "undone"))
