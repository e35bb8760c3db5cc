"""A Python bot as its own process holds it, whether it is sent requests or whole fights."""

import io
import os
import random
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, BinaryIO

from sixgun.engine import Request
from sixgun.engine.agent import Agent
from sixgun.engine.errors import AgentError, Stopped
from sixgun.engine.player import Player
from sixgun.engine.seat import index_of, innermost, traceback_of
from sixgun.engine.words import storable

from ..bot_files.in_place import InPlace
from ..bot_files.snapshot import Snapshot
from ..bot_files.source import PythonSource
from ..signals import as_ctrl_c
from .importing import import_bot
from .protocol import Changed, as_line

_terminated = threading.Event()


def load_bot(bot: InPlace | Snapshot, outbox: BinaryIO) -> Agent:
    """Import a Python bot. One that runs in place is stopped before it runs any edited code."""

    def stop(file: str) -> None:
        # The report goes first, since the bot may catch whatever is raised in it.
        with suppress(OSError, ValueError):  # Its fights are over, and its exit hooks may go on.
            os.write(outbox.fileno(), as_line(Changed(storable(file))))
        signal.raise_signal(signal.SIGTERM)

    source = bot.source
    assert isinstance(source, PythonSource)
    seed_globals(0)
    if isinstance(bot, Snapshot):
        return import_bot(source, bot.copy_of(source.folder))
    bot.watch_imports(stop)
    return import_bot(source, source.folder)


def claim_streams(keyboard: int | None = None) -> tuple[BinaryIO, BinaryIO]:
    """Keep standard input and output for ourselves, whatever the bot reads or prints."""
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for_the_bot = os.open(os.devnull, os.O_RDONLY) if keyboard is None else keyboard
    os.dup2(for_the_bot, 0)
    os.close(for_the_bot)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell may have had it ignored.
    assert isinstance(sys.stderr, io.TextIOWrapper)
    sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.stdout = sys.stderr
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    return inbox, outbox


@contextmanager
def unwinding_when_terminated() -> Iterator[None]:
    """SIGTERM ends the block, so that the bot's files are flushed and its exit hooks run."""
    is_exiting, main_thread = False, threading.main_thread()

    def stop(number: int, frame: FrameType | None) -> None:
        _terminated.set()
        if not is_exiting:
            as_ctrl_c(number, frame)
        elif any(not each.daemon for each in set(threading.enumerate()) - {main_thread}):
            raise SystemExit("a thread of the bot's is still running")  # Python is waiting for it.

    signal.signal(signal.SIGTERM, stop)
    os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
    with suppress(Stopped, KeyboardInterrupt):
        try:
            yield
        finally:
            is_exiting = True


def seed_globals(seed: int) -> None:
    random.seed(seed)
    if numpy_random := getattr(sys.modules.get("numpy"), "random", None):
        numpy_random.seed(seed)


def choose(player: Player, request: Request) -> int:
    """The index of the bot's answer. It is never called in an event loop, so it may run its own."""
    decide: Any = player.decide
    try:
        if player.waits:
            import trio  # Slow to import, and few bots need it.

            choice = trio.run(decide, request)
        else:
            choice = decide(request)
    except BaseException as error:
        if _terminated.is_set():
            raise Stopped from None
        if isinstance(cause := innermost(error), AgentError):
            raise cause from None
        raise AgentError("crash", traceback_of(cause)) from cause
    return index_of(choice, request)
