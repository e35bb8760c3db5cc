"""The host's end of the protocol: requests in, a Python bot's answers out."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from time import perf_counter
from types import FrameType
from typing import BinaryIO

import msgspec

from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.errors import AgentError
from sixgun.engine.game import stream
from sixgun.engine.player import Place, Player
from sixgun.engine.seat import MAX_DETAIL_LENGTH, agent_frames, no_answer
from sixgun.engine.words import storable

from ..process.supervisor import INTERRUPT_SIGNAL
from ..signals import as_ctrl_c
from .hosted import choose, claim_streams, seed_globals, unwinding_when_terminated
from .protocol import AnswerMessage, Asked, End, Failed, Failure, Hello, Ready, Start, as_line
from .rebuild import RequestReader

_FRAMES_SHOWN = 10
_OURS = str(Path(__file__).parent)  # The frames of the signal handler.
_decode = msgspec.json.Decoder(Hello | Start | Asked | End).decode


class Host:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._players: dict[str, Player] = {}
        self._rngs: dict[str, Random] = {}
        self._may_be_late_at = inf
        self._reader = RequestReader()

    def serve(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The bot's lines, in answer to ours."""
        for line in lines:
            match message := _decode(line):
                case Hello():
                    yield as_line(Ready(view="changes", chances=False))
                case Start():
                    start, self._players = message, {}
                    seed_globals(start.seed)
                case Asked():
                    yield as_line(self._answer(start, message))
                case End():
                    for player in self._players.values():
                        if player.leave:
                            player.leave(message.winner)

    def interrupt_if_late(self, number: int, frame: FrameType | None) -> None:
        if perf_counter() > self._may_be_late_at:  # Or this was meant for the request before.
            as_ctrl_c(number, frame)

    def _answer(self, start: Start, asked: Asked) -> AnswerMessage:
        if asked.actor not in self._players:
            self._take_seat(start, asked)
        notes: list[str] | None = [] if start.logged else None
        request = self._reader.request(asked, self._rngs[asked.actor], notes)
        try:
            try:
                self._may_be_late_at = perf_counter() + (asked.deadline or inf) / 2
                return AnswerMessage(asked.id, choose(self._players[asked.actor], request), notes)
            finally:
                self._may_be_late_at = inf
        except KeyboardInterrupt:
            fault = Failure("timeout", no_answer(request))
        except AgentError as error:
            fault = Failure(error.cause, error.detail)
            if isinstance(error.__cause__, KeyboardInterrupt):
                frames = [each for each in agent_frames(error.__cause__) if _OURS not in each]
                fault.had_got_to = storable("".join(frames[-_FRAMES_SHOWN:]))
        fault.detail = storable(fault.detail[-MAX_DETAIL_LENGTH:])
        return AnswerMessage(asked.id, why=notes, fault=fault)

    def _take_seat(self, start: Start, asked: Asked) -> None:
        name = asked.actor
        self._rngs[name] = stream(start.seed, f"seat/{name}")
        if asked.rng:
            self._rngs[name].setstate(asked.rng)
        place = Place(name, start.side, partial(stream, start.seed), start)
        self._players[name] = self._agent.sit(place)


def host(load: Callable[[BinaryIO], Agent], keyboard: int | None = None) -> None:
    """The whole life of a Python bot's process. `load` is given the pipe for its replies."""
    requests, replies = claim_streams(keyboard)
    with unwinding_when_terminated(), suppress(BrokenPipeError), requests, replies:
        try:
            server = Host(load(replies))
        except InputError as error:
            replies.write(as_line(Failed(storable(str(error)))))
            return
        signal.signal(INTERRUPT_SIGNAL, server.interrupt_if_late)
        for line in server.serve(requests):
            replies.write(line)
            replies.flush()
