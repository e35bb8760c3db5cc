"""A supervised process, from its owner's side."""

import atexit
import os
import pickle
import re
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from threading import Lock, Thread
from typing import Any, BinaryIO

from sixgun.engine.errors import SystemFailure

from . import CAN_START_PROCESSES, OnStderr, check_named_bots_can_run
from .launch import (
    ENDED,
    INTERRUPT,
    PRELOAD_BYTES,
    STARTED,
    STOP_NOW,
    STOP_SOON,
    Launch,
    runtime_environment,
)

CHUNK_BYTES = 65_536
_LAST_WORDS_SECONDS = 3.0  # Longer than the supervisor takes, unless a pipe has got away from it.
_SERVER_CODE = f"from {__package__}.forkserver import main; main()"


class Process:
    """It has a session of its own, so Ctrl-C is for us alone and never looks like its crash."""

    def __init__(
        self, launch: Launch, on_stderr: OnStderr, *extra_descriptors: int, preload: Sequence[str]
    ) -> None:
        """`on_stderr` is called from another thread. The modules to `preload` are imported once."""
        check_named_bots_can_run()
        self._on_stderr, self._exit_seconds = on_stderr, launch.exit_seconds
        self._is_confined = launch.sandbox is not None
        self.has_started = False  # Its own code has begun.
        self.failure: str | None = None  # Why it never began, or how its sandbox has failed since.
        self.ending: str | None = None  # Set once it and its descendants are gone.
        self.is_stopped = False
        try:
            with ExitStack() as theirs, ExitStack() as ours:
                self._connect(theirs, ours, extra_descriptors, preload)
                with suppress(OSError):  # The listener finds out why.
                    self._supervisor.sendall(pickle.dumps(launch), _NO_SIGPIPE)
                self._relay = Thread(target=self._relay_stderr, name="child's stderr", daemon=True)
                self._relay.start()
                self._listener = Thread(target=self._listen, name="child's ending", daemon=True)
                self._listener.start()
                ours.pop_all()
        except (OSError, RuntimeError) as error:
            raise _cannot_start(getattr(error, "strerror", error)) from None

    def _connect(
        self, theirs: ExitStack, ours: ExitStack, extras: tuple[int, ...], preload: Sequence[str]
    ) -> None:
        self._supervisor, far_end = socket.socketpair()
        ours.enter_context(self._supervisor)
        descriptors, files = [theirs.enter_context(far_end).fileno()], []
        for mode in ("wb", "rb", "rb"):
            reading, writing = os.pipe()
            near, far = (writing, reading) if mode == "wb" else (reading, writing)
            theirs.callback(os.close, far)
            descriptors.append(far)
            files.append(ours.enter_context(os.fdopen(near, mode, buffering=0)))
        self.stdin, self.stdout, self._stderr = files
        _server.fork(preload, [*descriptors, *extras])

    def _relay_stderr(self) -> None:
        with self._stderr, suppress(OSError, ValueError):
            while chunk := self._stderr.read(CHUNK_BYTES):
                with suppress(OSError, ValueError):  # If ours is full, still drain its.
                    self._on_stderr(chunk)

    def _listen(self) -> None:
        with self._supervisor.makefile("rb") as news:
            line = _next_line(news)
            if line == STARTED:
                self.has_started = True
                line = _next_line(news)
        words = line.removeprefix(ENDED).decode(errors="replace").strip()
        if not self.has_started:
            self.failure = words or _server.last_words()
        elif self._is_confined and not line.startswith(ENDED):  # It can't have done that itself.
            self.failure = words or "its supervisor was killed"
        self._relay.join()
        self.ending = words or "is gone"

    def raise_if_failed(self) -> None:
        """What goes wrong before its own code begins, or with its sandbox, is our failure."""
        if self.failure and self.has_started:
            raise SystemFailure(f"a bot's sandbox has failed: {self.failure}")
        if self.failure:
            raise _cannot_start(self.failure)

    def send_object(self, value: object) -> None:
        """This and `receive_object` are for our own code, never for a stranger's."""
        with open(self.stdin.fileno(), "wb", closefd=False) as pipe:
            pickle.dump(value, pipe)

    def receive_object(self) -> Any:
        with open(self.stdout.fileno(), "rb", closefd=False) as pipe:
            return pickle.load(pipe)

    def interrupt(self) -> None:
        self._order(INTERRUPT)

    def stop(self, patiently: bool = False) -> None:
        """Have it killed: at once, or if it doesn't soon exit by itself. Any thread may."""
        if not self.is_stopped:
            self.is_stopped = True
            self._order(STOP_SOON if patiently else STOP_NOW)

    def _order(self, order: bytes) -> None:
        with suppress(OSError):
            self._supervisor.send(order, _NO_SIGPIPE)

    def close(self) -> None:
        """End its input, and wait until it is gone."""
        self.stop()
        self.stdin.close()
        self._listener.join(self._exit_seconds + _LAST_WORDS_SECONDS)
        self.stdout.close()
        self._supervisor.close()


_NO_SIGPIPE = getattr(socket, "MSG_NOSIGNAL", 0)


def _next_line(news: BinaryIO) -> bytes:
    with suppress(OSError):  # A supervisor that dies with our orders unread resets the connection.
        return news.readline()
    return b""


def _cannot_start(reason: object) -> SystemFailure:
    return SystemFailure(f"can't start a process: {reason}")


class _ForkServer:
    """This process's fork server. It starts when first needed, and ends when we do."""

    def __init__(self) -> None:
        self._forget()
        atexit.register(self._stop)
        if CAN_START_PROCESSES:
            os.register_at_fork(after_in_child=self._forget)

    def _forget(self) -> None:
        self._lock = Lock()
        self._server: subprocess.Popen[bytes] | None = None
        self._env: dict[str, str] = {}

    def fork(self, preload: Sequence[str], descriptors: list[int]) -> None:
        with self._lock:
            env = runtime_environment()
            if self._server is None or self._server.poll() is not None or env != self._env:
                self._stop()
                self._start(env)
            message = " ".join(preload).encode().ljust(PRELOAD_BYTES)
            socket.send_fds(self._socket, [message], descriptors)

    def _start(self, env: dict[str, str]) -> None:
        self._socket, far_end = socket.socketpair()
        with far_end:
            self._env = env
            self._server = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVER_CODE],
                env=env,
                cwd=os.sep,
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )

    def last_words(self) -> str:
        """Why it has died, if it has."""
        with self._lock, suppress(subprocess.TimeoutExpired, IndexError):
            if self._server:
                printed = self._server.communicate(timeout=1)[1].decode(errors="replace")
                return re.sub(r"^\w+Error: ", "", printed.splitlines()[-1])
        return "it was killed"

    def _stop(self) -> None:
        if self._server:
            with self._server, self._socket, suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)  # A fork of ours may hold a copy.
            self._server = None


_server = _ForkServer()
