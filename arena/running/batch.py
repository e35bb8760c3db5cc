"""A batch: some seeds of one scenario with one seating, which is what a worker is handed.

Its agents are loaded for it and let go after it, so nothing carries over from batch to batch.
"""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Generic, TypeVar

import attrs

from sixgun.agents.bot_files.in_place import InPlace
from sixgun.agents.bot_files.snapshot import GIVE_IT_A_FOLDER, Snapshot
from sixgun.agents.process import OnStderr
from sixgun.engine import InputError, Result, Scenario, StrictFault
from sixgun.engine.agent import Agent
from sixgun.engine.branching import BranchPoint
from sixgun.engine.drivers import run_in_bulk, run_with_actors
from sixgun.engine.encounter import Encounter, Listener
from sixgun.engine.events import Event, Fault
from sixgun.engine.log.encoding import LineEncoder
from sixgun.engine.log.files import save_log
from sixgun.engine.terms import Terms

from .hangs import Attendance
from .specs import AgentSpec, Code, Seating

Value = TypeVar("Value")


@attrs.frozen
class Batch:
    scenario: Scenario
    seating: Seating
    seeds: Sequence[int]
    terms: Terms
    title: str  # What its logs are called.
    among_rivals: bool = False  # No bot may see the dice, and one that can't load just faults.
    stops_for_hangs: bool = False
    actors: bool = False
    keep_logs: bool = False
    start: BranchPoint | None = None  # In a logged fight of the scenario.
    snapshots: Mapping[Code, Snapshot] = attrs.Factory(dict)
    in_place: Mapping[Code, InPlace] = attrs.Factory(dict)  # The bots that have no snapshot.

    def bot_for(self, code: Code) -> InPlace | Snapshot:
        """The bot's files, with this code's own numbers."""
        return attrs.evolve(self.snapshots.get(code) or self.in_place[code], source=code.source)


@attrs.frozen
class PackedLog:
    seed: int
    packed: bytes

    @classmethod
    def of(cls, seed: int, events: Sequence[Event]) -> "PackedLog":
        return cls(seed, zlib.compress(b"".join(map(LineEncoder().line, events)), 1))

    def save(self, path: Path) -> None:
        save_log(path, zlib.decompress(self.packed))


class Session:
    """A batch being played. `on_stderr` takes what its bots print, if that is not for our own."""

    def __init__(self, batch: Batch, on_stderr: OnStderr | None = None) -> None:
        self.batch, self._on_stderr = batch, on_stderr
        self.logs: list[PackedLog] = []
        self.attendance = Attendance(batch.seating)
        self._run = run_with_actors if batch.actors else run_in_bulk
        self._lineup: dict[str, Agent] = {}
        self._checks_for_edits: list[Callable[[], None]] = []

    @contextmanager
    def seated(
        self, on_stderr: Mapping[AgentSpec, OnStderr] | None = None
    ) -> Iterator[list[Agent]]:
        """Load the agents, remembering nothing of any earlier time."""
        specs = dict.fromkeys(self.batch.seating.values())
        agents: dict[AgentSpec, Agent] = {}
        with ExitStack() as stack:
            # Code comes last: in its own process, its helpers may hide the libraries that ours use.
            for spec in sorted(specs, key=lambda spec: spec.code is not None):
                if spec.live:
                    agents[spec] = spec.live
                    continue
                if spec.code:
                    stderr = (on_stderr or {}).get(spec, self._on_stderr)
                    agent = self._load_code(spec, spec.code, stderr)
                else:
                    agent = spec.load_built_in()
                agents[spec] = stack.enter_context(closing(agent))
            self._lineup = {
                name: self._in_seat(name, agents[spec]) for name, spec in self.batch.seating.items()
            }
            yield list(agents.values())
            while self._checks_for_edits:
                self._checks_for_edits.pop()()

    def _in_seat(self, name: str, agent: Agent) -> Agent:
        return agent

    def _load_code(self, spec: AgentSpec, code: Code, on_stderr: OnStderr | None) -> Agent:
        from sixgun.agents.child.agent import ChildAgent

        agent = ChildAgent(spec.reference, lambda: self.batch.bot_for(code), on_stderr)
        if not self.batch.among_rivals:
            agent.check_import()
            self._checks_for_edits.append(agent.check_unchanged)
        return agent

    def fight(self, seed: int, events: list[Event] | None = None) -> Result:
        """Play one seed, adding what happens to `events`."""
        batch = self.batch
        if events is None and batch.keep_logs:
            events = []
        listeners: list[Listener] = [] if events is None else [events.append]
        encounter = Encounter(
            batch.scenario, seed, self._lineup, batch.terms, listeners, self._on_fault, batch.start
        )
        try:
            return self._run(encounter)
        except StrictFault as fault:
            raise StrictFault(f"{fault}\nin {batch.scenario.name}, with --seed {seed}") from None
        finally:
            self.attendance.add_fight(encounter)
            if events and batch.keep_logs:
                self.logs.append(PackedLog.of(seed, events))

    def _on_fault(self, encounter: Encounter, fault: Fault) -> None:
        """Stop for a bot that only hangs, or that lacks on a cluster what it has at home."""
        batch, spec = self.batch, self.batch.seating[fault.actor]
        if batch.stops_for_hangs:
            self.attendance.add_fault(encounter, fault)
        snapshot = spec.code and batch.snapshots.get(spec.code)
        if snapshot and not batch.among_rivals and snapshot.needs_a_folder([fault.detail]):
            raise InputError(
                f"{spec.reference} has failed to find a file on the cluster:\n"
                f"{fault.detail.rstrip()}\n{GIVE_IT_A_FOLDER}"
            )


Work = Callable[[Session], Value]


@attrs.frozen
class Played(Generic[Value]):
    outcome: Value | StrictFault  # A fault is carried, so that its log can be written first.
    logs: list[PackedLog]
    seconds: float
    is_second_attempt: bool = False  # The first, in its bot's own process, came to nothing.


def play(work: Work[Value], session: Session) -> Played[Value]:
    started = perf_counter()
    try:
        outcome: Value | StrictFault = work(session)
    except StrictFault as fault:
        outcome = fault
    return Played(outcome, session.logs, perf_counter() - started)


class WorkerLost(Exception):
    """The process that was playing a batch has died."""
