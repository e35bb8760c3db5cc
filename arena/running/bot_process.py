"""Playing a whole batch in the processes of its Python bots, which spares them the protocol.

Those processes are watched from outside. If a bot is ever late, or dies, nothing of the attempt is
kept: the batch is played again request by request, where each of those is an ordinary fault.
The same goes for word that a bot's code has changed, which there stops the run.
"""

import os
import pickle
import socket
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from math import inf
from typing import TypeVar

import attrs

from sixgun.agents.bot_files.source import PythonSource
from sixgun.agents.child.launching import launch_for
from sixgun.agents.child.program import READY_SECONDS
from sixgun.agents.process import OnStderr
from sixgun.agents.process.process import Process
from sixgun.agents.process.waiting import Wait
from sixgun.engine.deadline import Deadline

from .batch import Batch, Played, Work
from .bot_session import COUNTER_BYTES, Share, counter_in, serve_batch
from .specs import AgentSpec

Value = TypeVar("Value")

# The quick built-ins too, so that no batch pays for importing them.
PRELOAD = (__name__, "sixgun.arena.tally", "sixgun.agents.gunslinger", "sixgun.agents.tactician")
_LOOK_SECONDS = 0.1


def shares_of(batch: Batch) -> list[Share]:
    """One for each side of each bot. None, unless all are Python's and there are one or two."""
    bots: dict[tuple[AgentSpec, str], set[str]] = {}
    built_ins = set()
    for sheet in batch.scenario.combatants:
        spec = batch.seating[sheet.name]
        if spec.code and isinstance(spec.code.source, PythonSource):
            bots.setdefault((spec, sheet.side), set()).add(sheet.name)
        elif spec.code or spec.live:
            return []
        else:
            built_ins.add(sheet.name)
    shares = [
        Share(spec, frozenset(seats if place else seats | built_ins))
        for place, ((spec, _), seats) in enumerate(bots.items())
    ]
    return shares if len(shares) <= 2 else []


def play_in_bot_processes(
    work: Work[Value], batch: Batch, on_stderr: OnStderr, on_start: Callable[[Process], object]
) -> Played[Value] | None:
    """None if the batch has to be played in the usual way."""
    shares, hosts = shares_of(batch), []
    with ExitStack() as stack:
        with _links(len(shares)) as links:
            for share, link in zip(shares, links, strict=True):
                hosts.append(stack.enter_context(_started(batch, share, link, on_stderr)))
                on_start(hosts[-1].process)
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            for host, share in zip(hosts, shares, strict=True):
                host.process.send_object((work, batch, share))
            results: list[Played[Value]] = []
            for host in hosts:
                while not Wait(host.look_seconds, host.process.stdout.fileno()).block():
                    if any(each.is_late() for each in hosts):
                        return None
                try:
                    results.append(host.process.receive_object())
                finally:
                    host.process.stop(patiently=True)  # Even if it gave up, its exit hooks run.
            return results[0]
    return None


@contextmanager
def _links(processes: int) -> Iterator[Sequence[list[int]]]:
    """For each process, the descriptor that leads to the other, if there is one."""
    if processes == 1:
        yield [[]]
        return
    one, other = socket.socketpair()
    with one, other:
        yield [one.fileno()], [other.fileno()]


class _WatchedProcess:
    def __init__(self, process: Process, counter: "memoryview[int]", seconds: float) -> None:
        self.process, self._counter, self._seconds = process, counter, seconds
        self.look_seconds = min(seconds, _LOOK_SECONDS)
        self._count = 0
        self._deadline: Deadline | None = None

    def is_late(self) -> bool:
        if (count := self._counter[0]) != self._count:
            allowed = READY_SECONDS if count == 1 else self._seconds
            self._count = count
            self._deadline = Deadline(allowed) if count % 2 and allowed < inf else None
        return self._deadline is not None and self._deadline.has_passed


@contextmanager
def _started(
    batch: Batch, share: Share, link: list[int], on_stderr: OnStderr
) -> Iterator[_WatchedProcess]:
    assert share.bot.code
    bot, seconds = batch.bot_for(share.bot.code), batch.terms.deadline_for(is_person=False) or inf
    with launch_for(bot) as (launch, root), tempfile.TemporaryFile() as shared:
        shared.truncate(COUNTER_BYTES)
        process = Process(
            attrs.evolve(launch, target=serve_batch),
            lambda printed: on_stderr(printed.replace(os.fsencode(root), b"")),
            shared.fileno(),
            *link,
            preload=PRELOAD,
        )
        with closing(process):
            yield _WatchedProcess(process, counter_in(shared.fileno()), seconds)
