"""Our end of the protocol, with one process. Whatever goes wrong comes out as an `AgentError`."""

from codecs import BOM_UTF8
from contextlib import suppress

import msgspec
import trio

from sixgun.engine import Option, Request
from sixgun.engine.clocks import on_the_clock
from sixgun.engine.errors import AgentError, Cause
from sixgun.engine.words import shown

from .pipes import MAX_LINE_BYTES, LineTooLong, Pipes
from .protocol import PROTOCOL, Ask, End, Hello, Message, Reply, as_line

READY_SECONDS = 10.0

_TOO_LONG = f"it sent a line longer than the limit of {MAX_LINE_BYTES // 10**6} MB"
_FLUSH = "end each answer with a newline, and flush standard output"
_UNREADABLE = (ValueError, RecursionError)


class _Greeting(msgspec.Struct):
    type: str


_decode_greeting = msgspec.json.Decoder(_Greeting).decode
_decode_reply = msgspec.json.Decoder(Reply).decode


class NeverReady(AgentError):
    """The program used up its time for starting."""


class Program:
    def __init__(self, pipes: Pipes, hosted: bool) -> None:
        self.pipes = pipes
        self._hosted = hosted  # Then the protocol is our host's business, not its author's.
        self.is_ready = False
        self.next_id = 1
        self._answered = 0  # The highest id that it has answered.
        self.tell(Hello(PROTOCOL))

    @property
    def is_running(self) -> bool:
        return not self.pipes.dismissed and self.pipes.ending is None

    @property
    def is_listening(self) -> bool:
        """Whether, as far as can be told, it is doing nothing but wait for the next message."""
        up_to_date = self._answered == self.next_id - 1 and not self.pipes.backed_up
        return self.is_running and self.is_ready and up_to_date

    def tell(self, message: Message) -> None:
        self.pipes.send(as_line(message))

    def dismiss(self) -> None:
        self.pipes.dismiss(patiently=self.is_listening)

    def end_fight(self, winner: str | None) -> None:
        """One that is stuck or behind would spoil the next fight too, so it is let go."""
        if self.is_listening:
            self.tell(End(winner))
        else:
            self.dismiss()

    async def await_ready(self) -> None:
        """Runtimes and libraries print banners, so whatever comes before `ready` is passed over."""
        other = None
        with on_the_clock(READY_SECONDS):
            while True:
                try:
                    line = (await self.pipes.receive()).removeprefix(BOM_UTF8)
                except LineTooLong:
                    other = other or _TOO_LONG
                    continue
                except EOFError:
                    raise await self._death(" before it said ready") from None
                with suppress(*_UNREADABLE):
                    if _decode_greeting(line).type == "ready":
                        self.is_ready = True
                        return
                other = other or f"it sent {_quoted(line)}"
        self.dismiss()
        problem = f'it didn\'t say {{"type": "ready"}} within {READY_SECONDS:g} s; '
        cause: Cause = "illegal" if other else "timeout"
        raise NeverReady(cause, self._with_tail(problem + (other or _FLUSH)))

    async def put(self, ask: Ask, request: Request) -> Option:
        """Send a request, and wait for its answer until the seat's clock runs out."""
        pipes, answered = self.pipes, self._answered
        self.next_id += 1
        self.tell(ask)
        repeated = None
        try:
            while (reply := self._parse(await pipes.receive(), ask.id)).id != ask.id:
                if reply.id <= answered:
                    repeated = reply.id
        except LineTooLong:
            raise self._fault("illegal", _TOO_LONG) from None
        except EOFError:
            raise await self._death() from None
        except trio.Cancelled:
            # The seat would log a bare timeout. A wider cancellation comes again later.
            raise self._silence(request, repeated) from None
        return self._choice(reply, request)

    def _parse(self, line: bytes, wanted: int) -> Reply:
        """An answer to this request or an earlier one."""
        try:
            reply = _decode_reply(line)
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
        self.pipes.forget_lines()  # What came with it is part of the same fault.
        raise self._fault("illegal", problem)

    def _choice(self, reply: Reply, request: Request) -> Option:
        if reply.why is not None:
            for reason in reply.why if isinstance(reply.why, list) else [reply.why]:
                request.note(reason if isinstance(reason, str) else shown(reason))
        if reply.fault:
            raise AgentError(reply.fault.cause, reply.fault.detail)
        options = request.options
        if type(reply.choice) is int and 0 <= reply.choice < len(options):
            return options[reply.choice]
        choice = "missing" if reply.choice is None else shown(reply.choice)
        problem = f"its choice is {choice}, and must be an index from 0 to {len(options) - 1}"
        raise self._fault("illegal", problem)

    def _silence(self, request: Request, repeated: int | None) -> AgentError:
        if self.pipes.skipping:
            return self._fault("illegal", _TOO_LONG)
        problem = f"no answer within {request.deadline or 0:g} s"
        if repeated:
            problem += f"; it answered request {repeated} again, not {self.next_id - 1}"
        elif self.pipes.backed_up:
            problem += "; it is not reading its standard input"
        elif not (self._answered or self._hosted):
            problem += f"; {_FLUSH}"
        return self._fault("timeout", problem)

    async def _death(self, when: str = "") -> AgentError:
        self.pipes.dismiss(patiently=True)
        with trio.CancelScope(shield=True):  # It is a crash, even with no time left on the clock.
            await self.pipes.gone()
        ending = self.pipes.ending or "is gone"
        return self._fault("crash", f"its output ended{when}, and the program {ending}")

    def _fault(self, cause: Cause, problem: str) -> AgentError:
        return AgentError(cause, self._with_tail(problem))

    def _with_tail(self, problem: str) -> str:
        # Spelling out control characters can make it too long for a fault to keep its first line.
        tail = self.pipes.tail[-2000:]
        return f"{problem}\nThe end of its standard error:\n{tail}" if tail else problem


def _quoted(line: bytes) -> str:
    return shown(line[:200].decode(errors="replace").strip())
