"""A batch: some seeds of one scenario with one seating, which is what a worker is handed.

Its agents are loaded for it and let go after it, so nothing carries over from batch to batch.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from time import perf_counter
from typing import Generic, TypeVar

import attrs

from sixgun.engine import InputError, Result, Scenario, StrictFault
from sixgun.engine.agent import Agent
from sixgun.engine.drivers import run_in_bulk, run_with_actors
from sixgun.engine.encounter import Encounter, Listener, Terms
from sixgun.engine.events import Event, Fault

from .hands import Hand, Seating

Value = TypeVar("Value")

_MOST_PRINTED = 300_000  # Bytes: more than is ever passed on.
# How a fault begins to say that a program never got as far as playing.
_FALSE_STARTS = ("before it said ready", '{"type": "ready"} within', "couldn't be started")


@attrs.frozen
class Batch:
    scenario: Scenario
    seating: Seating
    seeds: Sequence[int]
    terms: Terms
    title: str  # What its logs are called.
    actors: bool = False
    keep_logs: bool = False
    reports_back: bool = False  # What programs print, and which of them failed to start.


@attrs.frozen
class PackedLog:
    seed: int
    packed: bytes

    @classmethod
    def of(cls, seed: int, events: Sequence[Event]) -> "PackedLog":
        from sixgun.engine.log.writer import LogWriter  # structlog is slow to import.

        file = BytesIO()
        write = LogWriter(file)
        for event in events:
            write(event)
        return cls(seed, zlib.compress(file.getvalue(), 1))

    def save(self, path: Path) -> None:
        try:
            path.write_bytes(zlib.decompress(self.packed))
        except OSError as error:
            raise InputError(f"{path}: can't write the log: {error.strerror}") from None


class Session:
    """A batch being played."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.logs: list[PackedLog] = []
        self.strict_fault: str | None = None
        self.printed: defaultdict[str, bytes] = defaultdict(bytes)  # By agent.
        self.false_starts: dict[str, str] = {}  # By combatant, what went wrong.
        self._run = run_with_actors if batch.actors else run_in_bulk
        self._lineup: dict[str, Agent] = {}

    @contextmanager
    def seated(
        self, on_stderr: Mapping[str, Callable[[bytes], None]] | None = None
    ) -> Iterator[list[Agent]]:
        """Load the agents. `on_stderr`, by combatant, takes what that seat's program prints."""
        agents: dict[Hand, Agent] = {}
        with ExitStack() as stack:
            for name, hand in self.batch.seating.items():
                if hand not in agents:
                    keep = partial(self._keep, hand) if self.batch.reports_back else None
                    hear = (on_stderr or {}).get(name, keep)
                    agents[hand] = stack.enter_context(hand.at_work(hear))
                self._lineup[name] = agents[hand]
            yield list(dict.fromkeys(agents.values()))

    def _keep(self, hand: Hand, printed: bytes) -> None:
        if len(self.printed[hand.reference]) < _MOST_PRINTED:
            self.printed[hand.reference] += printed

    def _note_false_start(self, event: Event) -> None:
        if isinstance(event, Fault):
            headline = event.detail.partition("\n")[0]
            if any(words in headline for words in _FALSE_STARTS):
                self.false_starts.setdefault(event.actor, event.detail)

    def fight(self, seed: int, events: list[Event] | None = None) -> Result | None:
        """Play one seed, adding what happens to `events`. None if a strict fault stopped it."""
        batch = self.batch
        if events is None and batch.keep_logs:
            events = []
        listeners: list[Listener] = [] if events is None else [events.append]
        if batch.reports_back:
            listeners.append(self._note_false_start)
        result = None
        try:
            result = self._run(
                Encounter(batch.scenario, seed, self._lineup, batch.terms, listeners)
            )
        except StrictFault as fault:
            self.strict_fault = f"{fault}\nin {batch.scenario.name}, with --seed {seed}"
        if events and batch.keep_logs:
            self.logs.append(PackedLog.of(seed, events))
        return result

    def fights(self) -> Iterator[Result]:
        for seed in self.batch.seeds:
            result = self.fight(seed)
            if result is None:
                return
            yield result


Work = Callable[[Session], Value]


@attrs.frozen
class Played(Generic[Value]):
    value: Value
    logs: list[PackedLog]
    strict_fault: str | None
    printed: Mapping[str, bytes]
    false_starts: Mapping[str, str]
    seconds: float


def play(work: Work[Value], batch: Batch) -> Played[Value]:
    started, session = perf_counter(), Session(batch)
    value = work(session)
    seconds = perf_counter() - started
    return Played(
        value, session.logs, session.strict_fault, session.printed, session.false_starts, seconds
    )
