"""Our end of the protocol, with one process. What it does wrong comes out as an `AgentError`."""

import json
from contextlib import ExitStack, suppress
from typing import Any

import msgspec

from sixgun.engine import Option, Request
from sixgun.engine.deadline import Deadline
from sixgun.engine.errors import AgentError, Cause, SystemFailure
from sixgun.engine.seat import no_answer
from sixgun.engine.words import shown

from ..bot_files.in_place import InPlace, code_changed
from ..bot_files.snapshot import Snapshot
from ..bot_files.source import PythonSource
from ..process import OnStderr
from ..process.process import Process
from ..process.waiting import POLL_SECONDS, Wait, Waiting
from .launching import HOST, RESTRICTIONS, launch_for
from .pipes import MAX_LINE_BYTES, LineTooLong, Pipes
from .protocol import PROTOCOL, AnswerMessage, Changed, End, Hello, Message, Ready, Start, as_line
from .requests import RequestWriter
from .stderr import as_text

READY_SECONDS = 10.0
_UNWINDING_SECONDS = 0.5  # For a late Python bot to give up its request, or be killed.
_STARTING_SECONDS, _DYING_SECONDS = 60.0, 8.0
_TAIL_BYTES = 2000

_TOO_LONG = f"it sent a line longer than the limit of {MAX_LINE_BYTES // 10**6} MB"
_FLUSH = "end each answer with a newline, and flush standard output"
_UNREADABLE = (ValueError, RecursionError)
_CHANGED = b'{"type":"changed",'


class _Greeting(msgspec.Struct):
    type: str
    detail: Any = ""


class NeverReady(AgentError):
    """The program used up its time for starting."""


class Program:
    def __init__(self, bot: InPlace | Snapshot, on_stderr: OnStderr, keyboard: int | None) -> None:
        """`keyboard` becomes a Python bot's standard input, for a debugger."""
        self._source, self._on_stderr, self._tail = bot.source, on_stderr, b""
        # Under our host, the protocol is our business and not its author's.
        self._hosted = isinstance(bot.source, PythonSource)
        self._is_watched = self._hosted and isinstance(bot, InPlace)
        extras = [keyboard] if self._hosted and keyboard is not None else []
        self._ready_by = None if extras else Deadline(READY_SECONDS)
        preload = [HOST, RESTRICTIONS] if isinstance(bot, Snapshot) and bot.confined else [HOST]
        with ExitStack() as stack:
            launch, self._root = stack.enter_context(launch_for(bot))
            self._process = Process(launch, self._hear, *extras, preload=preload)
            stack.callback(self._process.close)
            self.close = stack.pop_all().close
        self._pipes = Pipes(self._process)
        self.is_ready = False
        self.side = ""  # The one that it last played.
        self._writer = RequestWriter(Ready())
        self._asked = self._answered = 0  # The highest ids.
        self._has_rng: set[str] = set()
        self._tell(Hello(PROTOCOL))

    @property
    def is_dismissed(self) -> bool:
        return self._process.is_stopped

    @property
    def is_running(self) -> bool:
        return not self.is_dismissed and self._process.ending is None

    @property
    def _is_listening(self) -> bool:
        """Whether, as far as can be told, it is doing nothing but wait for the next message."""
        up_to_date = self._answered == self._asked and not self._pipes.backed_up
        return self.is_running and self.is_ready and up_to_date

    def _hear(self, printed: bytes) -> None:
        printed = printed.replace(self._root.encode(errors="surrogateescape"), b"")
        self._tail = (self._tail + printed)[-_TAIL_BYTES:]
        self._on_stderr(printed)

    def _tell(self, message: Message) -> None:
        self._pipes.send(as_line(message))

    def _receive(self, deadline: Deadline | None) -> Waiting[bytes]:
        """Only a bot that runs in place can stop the run, so no tournament's entrant can."""
        line = yield from self._pipes.receive(deadline)
        if self._is_watched and line.startswith(_CHANGED):
            self.dismiss(patiently=True)
            raise code_changed(msgspec.json.decode(line, type=Changed).file)
        return line

    def dismiss(self, patiently: bool = False) -> None:
        self._process.stop(patiently or self._is_listening)
        self._process.stdin.close()

    def gone(self) -> Waiting[None]:
        """After `dismiss`, wait for it to end."""
        deadline = Deadline(_DYING_SECONDS)
        while self._process.ending is None and not deadline.has_passed:
            yield Wait(POLL_SECONDS)

    def start_fight(self, start: Start) -> None:
        self._has_rng.clear()
        self._tell(start)

    def end_fight(self, winner: str | None) -> None:
        """One that is stuck or behind would spoil the next fight too, so it is let go."""
        if self._is_listening:
            self._tell(End(winner))
        else:
            self.dismiss()

    def await_ready(self) -> Waiting[None]:
        """Runtimes and libraries print banners, so whatever comes before `ready` is passed over."""
        if not self._process.has_started:
            yield from self._await_start()
        other = None
        while True:
            try:
                line = yield from self._receive(self._ready_by)
            except LineTooLong:
                other = other or _TOO_LONG
                continue
            except EOFError:
                raise (yield from self._death(" before it said ready")) from None
            except TimeoutError:
                self._process.raise_if_failed()
                raise self._never_ready(other) from None
            with suppress(*_UNREADABLE):
                said = _parse_json(line)
                greeting = msgspec.convert(said, _Greeting)
                if greeting.type == "failed":
                    self.dismiss(patiently=True)
                    raise AgentError("crash", str(greeting.detail).replace(self._root, ""))
                if greeting.type == "ready":
                    self._writer, self.is_ready = RequestWriter(self._wanted(said)), True
                    return
            other = other or f"it sent {_quoted(line)}"

    def _await_start(self) -> Waiting[None]:
        """The time that it takes us to start its process is not the bot's."""
        deadline = Deadline(_STARTING_SECONDS)
        while not self._process.has_started:
            self._process.raise_if_failed()
            if deadline.has_passed:
                raise SystemFailure(f"can't start a process within {_STARTING_SECONDS:g} s")
            yield Wait(POLL_SECONDS)
        if self._ready_by:
            self._ready_by = Deadline(READY_SECONDS)

    def _wanted(self, ready: object) -> Ready:
        try:
            return msgspec.convert(ready, Ready)
        except msgspec.ValidationError as error:
            choices = '`view` is "whole", "changes" or "none"; `events` and `chances` are booleans'
            problem = f"its `ready` is wrong ({str(error)[:200]}): {choices}"
            raise NeverReady("illegal", self._with_tail(problem)) from None

    def _never_ready(self, other: str | None) -> NeverReady:
        problem = (
            f'it didn\'t say {{"type": "ready"}} within {READY_SECONDS:g} s; {other or _FLUSH}'
        )
        if self._hosted:
            problem = f"{self._source.reference}: still importing after {READY_SECONDS:g} s"
        return NeverReady("illegal" if other else "timeout", self._with_tail(problem))

    def put(self, request: Request) -> Waiting[Option]:
        """Send a request, and wait for its answer until its deadline."""
        self._process.raise_if_failed()
        self._asked += 1
        message = self._writer.message(self._asked, request)
        if self._hosted and request.actor not in self._has_rng:
            self._has_rng.add(request.actor)
            message.rng = request.rng.getstate()
        if not self._pipes.send(as_line(message)):
            self._writer.start_afresh()
        answered, repeated = self._answered, None
        deadline = Deadline(request.deadline) if request.deadline else None
        try:
            while (reply := self._parse((yield from self._receive(deadline)))).id != message.id:
                if reply.id <= answered:
                    repeated = reply.id
        except LineTooLong:
            raise self._fault("illegal", _TOO_LONG) from None
        except EOFError:
            raise (yield from self._death()) from None
        except TimeoutError:
            self._process.raise_if_failed()
            if self._hosted:
                raise (yield from self._interrupt(request)) from None
            raise self._silence(request, repeated) from None
        return self._choice(reply, request)

    def _parse(self, line: bytes) -> AnswerMessage:
        """An answer to the latest request or an earlier one."""
        wanted = self._asked
        try:
            reply = msgspec.convert(_parse_json(line), AnswerMessage)
        except _UNREADABLE as error:
            problem = (
                f'it sent {_quoted(line)}, which is not an answer like {{"id": {wanted}, '
                f'"choice": 0}} ({str(error)[:200]}); print anything else to standard error'
            )
        else:
            if 0 < reply.id <= wanted:
                self._answered = max(self._answered, reply.id)
                return reply
            problem = f"it answered with the id {shown(reply.id)}, and the request's is {wanted}"
        self._pipes.forget_lines()  # What came with it is part of the same fault.
        raise self._fault("illegal", problem)

    def _choice(self, reply: AnswerMessage, request: Request) -> Option:
        if reply.why is not None:
            for reason in reply.why if isinstance(reply.why, list) else [reply.why]:
                request.note(reason if isinstance(reason, str) else shown(reason))
        if reply.fault:
            raise AgentError(reply.fault.cause, reply.fault.detail.replace(self._root, ""))
        options = request.options
        if type(reply.choice) is int and 0 <= reply.choice < len(options):
            return options[reply.choice]
        choice = "missing" if reply.choice is None else shown(reply.choice)
        problem = f"its choice is {choice}, and must be an index from 0 to {len(options) - 1}"
        raise self._fault("illegal", problem)

    def _interrupt(self, request: Request) -> Waiting[AgentError]:
        """A bot that gives up its request keeps its process, and with that its memory."""
        self._process.interrupt()
        try:
            line = yield from self._receive(Deadline(_UNWINDING_SECONDS))
            fault = self._parse(line).fault
        except (EOFError, LineTooLong, TimeoutError, AgentError):
            self.dismiss()
            return AgentError("timeout", f"{no_answer(request)}; its process had to be killed")
        frames = fault.had_got_to.replace(self._root, "") if fault else ""
        return AgentError(
            "timeout", no_answer(request) + (frames and f"; it had got to:\n{frames}")
        )

    def _silence(self, request: Request, repeated: int | None) -> AgentError:
        if self._pipes.skipping:
            return self._fault("illegal", _TOO_LONG)
        problem = no_answer(request)
        if repeated:
            problem += f"; it answered request {repeated} again, not {self._asked}"
        elif self._pipes.backed_up:
            problem += "; it is not reading its standard input"
        elif not self._answered:
            problem += f"; {_FLUSH}"
        return self._fault("timeout", problem)

    def _death(self, when: str = "") -> Waiting[AgentError]:
        self.dismiss(patiently=True)
        yield from self.gone()
        self._process.raise_if_failed()
        ending = self._process.ending or "is gone"
        return self._fault("crash", f"its output ended{when}, and the program {ending}")

    def _fault(self, cause: Cause, problem: str) -> AgentError:
        return AgentError(cause, self._with_tail(problem))

    def _with_tail(self, problem: str) -> str:
        # Spelling out control characters can make it too long for a fault to keep its first line.
        tail = as_text(self._tail.decode(errors="backslashreplace")).strip()[-_TAIL_BYTES:]
        return f"{problem}\nThe end of its standard error:\n{tail}" if tail else problem


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


_decode_json = json.JSONDecoder(parse_float=_number).decode


def _parse_json(line: bytes) -> object:
    """As other languages write it: with 6.0 for 6, or a string cut in the middle of an emoji."""
    return _decode_json(line.decode(errors="replace").removeprefix("\ufeff"))


def _quoted(line: bytes) -> str:
    return shown(line[:200].decode(errors="replace").strip())
