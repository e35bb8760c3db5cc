"""Playing a whole batch in the process of its one Python bot, which spares it the protocol.

That process is watched from outside. If the bot is ever late, or dies, nothing of the attempt is
kept: the batch is played again request by request, where each of those is an ordinary fault.
"""

import mmap
import pickle
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any, TypeVar

import attrs

from sixgun.agents.bot_files.snapshot import check_room
from sixgun.agents.bot_files.source import PythonSource
from sixgun.agents.child.hosted import (
    choose,
    claim_streams,
    load_copy,
    seed_globals,
    unwinding_when_terminated,
)
from sixgun.agents.child.launching import launch_for
from sixgun.agents.child.program import READY_SECONDS
from sixgun.agents.child.protocol import start_seed
from sixgun.agents.process import OnStderr
from sixgun.agents.process.process import Process
from sixgun.agents.process.waiting import Wait
from sixgun.engine import Option, Request
from sixgun.engine.agent import Agent
from sixgun.engine.deadline import Deadline
from sixgun.engine.errors import AgentError, Stopped
from sixgun.engine.player import Place, Player

from .batch import Batch, Played, Session, Work, play
from .specs import AgentSpec, Code

Value = TypeVar("Value")

# The built-in agents too, so that no batch pays for importing them.
PRELOAD = (__name__, "sixgun.arena.tally", "sixgun.agents.gunslinger", "sixgun.agents.search")
_COUNTER_BYTES = 8
_LOOK_SECONDS = 0.1


def play_in_bot_process(
    work: Work[Value], batch: Batch, on_stderr: OnStderr, on_start: Callable[[Process], object]
) -> Played[Value] | None:
    """None if the batch has to be played in the usual way."""
    (snapshot,) = batch.snapshots.values()
    root = bytes(snapshot.root)
    with launch_for(snapshot) as (launch, _), tempfile.TemporaryFile() as shared:
        shared.truncate(_COUNTER_BYTES)
        process = Process(
            attrs.evolve(launch, target=_serve_batch),
            lambda printed: on_stderr(printed.replace(root, b"")),
            shared.fileno(),
            preload=PRELOAD,
        )
        with closing(process):
            on_start(process)
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                process.send_object((work, batch))
                if _finishes(process, _counter_in(shared.fileno()), batch):
                    played: Played[Value] = process.receive_object()
                    process.stop(patiently=True)
                    return played
    return None


def _counter_in(descriptor: int) -> "memoryview[int]":
    """It is odd while the bot is importing or deciding."""
    return memoryview(mmap.mmap(descriptor, _COUNTER_BYTES)).cast("Q")


def _finishes(process: Process, counter: "memoryview[int]", batch: Batch) -> bool:
    seconds = batch.terms.deadline_for(is_person=False) or inf
    count, deadline = 0, None
    while not Wait(min(seconds, _LOOK_SECONDS), process.stdout.fileno()).block():
        if counter[0] != count:
            count = counter[0]
            allowed = READY_SECONDS if count == 1 else seconds
            deadline = Deadline(allowed) if count % 2 and allowed < inf else None
        elif deadline and deadline.has_passed:
            return False
    return True


# The rest runs in the bot's process.


def _serve_batch(shared: int) -> None:
    inbox, outbox = claim_streams()
    # Whatever goes wrong here will go wrong again in the usual way, which knows whom to blame.
    with unwinding_when_terminated(), suppress(Exception), inbox, outbox:
        work, batch = pickle.load(inbox)
        pickle.dump(play(work, _BotSession(batch, _counter_in(shared))), outbox)


class _BotSession(Session):
    def __init__(self, batch: Batch, counter: "memoryview[int]") -> None:
        super().__init__(batch)
        self._counter = counter

    def _load_code(self, spec: AgentSpec, code: Code, on_stderr: OnStderr | None) -> Agent:
        assert isinstance(code.source, PythonSource)
        root = self.batch.snapshots[code].root
        self._counter[0] += 1
        bot = load_copy(code.source, root)
        self._counter[0] += 1
        return _WatchedBot(bot, root, self._counter)


class _WatchedBot(Agent):
    def __init__(self, bot: Agent, root: Path, counter: "memoryview[int]") -> None:
        super().__init__(bot.name)
        self._bot, self._root, self._counter = bot, str(root), counter
        self._fight: Any = None

    def sit(self, place: Place) -> Player:
        player, counter = self._bot.sit(place), self._counter

        def decide(request: Request) -> Option:
            if self._fight is not place.fight:
                self._fight = place.fight
                seed_globals(start_seed(place))
            counter[0] += 1
            started = perf_counter()
            try:
                return request.options[choose(player, request)]
            except AgentError as error:
                if error.cause == "crash":
                    check_room()
                raise AgentError(error.cause, error.detail.replace(self._root, "")) from None
            finally:
                counter[0] += 1
                if request.deadline and perf_counter() - started > request.deadline:
                    raise Stopped

        return Player(decide, False, trusted=True, leave=player.leave)
