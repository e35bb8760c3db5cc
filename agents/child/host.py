"""The host: a program that speaks the protocol on behalf of a Python bot.

python -m sixgun.agents.child.host bot.py
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import BinaryIO

import msgspec

from sixgun.engine import InputError, Option, Request
from sixgun.engine.agent import Agent, Place
from sixgun.engine.game import stream
from sixgun.engine.seat import Mishap, Seat
from sixgun.engine.unix.alarm import alarm

from ..catalogue import load_agent
from .protocol import End, Failure, Hello, Ready, Reply, Start, as_line
from .rebuild import Asked, rebuild

_decode = msgspec.json.Decoder(Hello | Start | Asked | End).decode


class Side:
    """The bot's seats in one fight. They ask and judge it just as they would in process."""

    def __init__(self, agent: Agent, start: Start) -> None:
        self._agent, self._start = agent, start
        self._seats: dict[str, Seat] = {}
        self._rngs: dict[str, Random] = {}
        self._mishaps: dict[str, Mishap] = {}

    def answer(self, asked: Asked) -> Reply:
        if asked.actor not in self._seats:
            self._take_seat(asked)
        notes: list[str] | None = [] if self._start.logged else None
        request = rebuild(asked, self._rngs[asked.actor], notes)
        choice = _ask(self._seats[asked.actor], request)
        mishap = self._mishaps.pop(asked.actor, None)
        if mishap is None:
            return Reply(asked.id, request.options.index(choice), notes)
        if mishap.cause == "timeout":  # The fight has moved on, and won't read the reply.
            print(f"{asked.actor}: {mishap.detail}", file=sys.stderr)
        return Reply(asked.id, why=notes, fault=Failure(mishap.cause, mishap.detail))

    def leave(self, winner: str | None) -> None:
        for seat in self._seats.values():
            if seat.player.leave:
                seat.player.leave(winner)

    def _take_seat(self, asked: Asked) -> None:
        name, seed = asked.actor, self._start.seed
        self._rngs[name] = stream(seed, f"seat/{name}")
        if asked.rng:
            self._rngs[name].setstate(asked.rng)
        place = Place(name, self._start.side, partial(stream, seed, f"own/{name}"))
        self._seats[name] = Seat(name, self._agent.sit(place), self._mishaps)


def _ask(seat: Seat, request: Request) -> Option:
    if not seat.player.waits:
        return seat.ask(request)
    import trio  # Slow to import, and few bots need it.

    from sixgun.engine.arbiter import await_answer

    return trio.run(await_answer, seat, request)


def serve(agent: Agent, lines: Iterable[bytes]) -> Iterator[bytes]:
    """The bot's lines, in answer to ours."""
    for line in lines:
        match message := _decode(line):
            case Hello():
                yield as_line(Ready())
            case Start():
                side = Side(agent, message)
            case Asked():
                yield as_line(side.answer(message))
            case End():
                side.leave(message.winner)


def _claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep standard input and output for the protocol, whatever the bot reads or prints."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def main(arguments: list[str]) -> str | None:
    """Serve until the end of input. Returns what went wrong, if anything did."""
    if len(arguments) != 1:
        return "usage: python -m sixgun.agents.child.host BOT"
    requests, replies = _claim_streams()
    try:
        agent = load_agent(arguments[0])
    except InputError as error:
        return str(error)
    with suppress(BrokenPipeError), alarm.installed(), requests, replies:
        for line in serve(agent, requests):
            replies.write(line)
            replies.flush()
    agent.close()
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
