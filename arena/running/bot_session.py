"""A batch as a Python bot's own process plays it."""

import mmap
import pickle
from contextlib import suppress
from time import perf_counter
from typing import Any, BinaryIO

import attrs

from sixgun.agents.bot_files.snapshot import Snapshot, check_room
from sixgun.agents.child.hosted import (
    choose,
    claim_streams,
    load_bot,
    seed_globals,
    unwinding_when_terminated,
)
from sixgun.agents.child.protocol import start_seed
from sixgun.agents.process import OnStderr
from sixgun.engine import Option, Request
from sixgun.engine.agent import Agent
from sixgun.engine.errors import AgentError, Stopped
from sixgun.engine.player import Place, Player

from .batch import Batch, Session, play
from .lockstep import DecidedHere, DecidedThere, Peer
from .specs import AgentSpec, Code

COUNTER_BYTES = 8


@attrs.frozen
class Share:
    """What one process decides: its bot's seats and, if it is the first, all the built-ins'."""

    bot: AgentSpec
    seats: frozenset[str]


def counter_in(descriptor: int) -> "memoryview[int]":
    """It is odd while the bot is importing or deciding."""
    return memoryview(mmap.mmap(descriptor, COUNTER_BYTES)).cast("Q")


def serve_batch(shared: int, link: int | None = None) -> None:
    inbox, outbox = claim_streams()
    # Whatever goes wrong here will go wrong again in the usual way, which knows whom to blame.
    with unwinding_when_terminated(), suppress(Exception), inbox, outbox:
        work, batch, share = pickle.load(inbox)
        peer = None if link is None else Peer(link)
        played = play(work, _BotSession(batch, share, counter_in(shared), peer, outbox))
        if peer:
            peer.flush()
        pickle.dump(played, outbox)


class _BotSession(Session):
    def __init__(
        self,
        batch: Batch,
        share: Share,
        counter: "memoryview[int]",
        peer: Peer | None,
        outbox: BinaryIO,
    ) -> None:
        super().__init__(batch)
        self._share, self._counter, self._peer, self._outbox = share, counter, peer, outbox

    def _load_code(self, spec: AgentSpec, code: Code, on_stderr: OnStderr | None) -> Agent:
        if spec is not self._share.bot:
            return Agent(spec.reference)
        bot = self.batch.bot_for(code)
        self._counter[0] += 1
        agent = load_bot(bot, self._outbox)
        self._counter[0] += 1
        return _WatchedBot(agent, str(bot.root) if isinstance(bot, Snapshot) else "", self._counter)

    def _in_seat(self, name: str, agent: Agent) -> Agent:
        if self._peer is None:
            return agent
        if name in self._share.seats:
            return DecidedHere(agent, self._peer)
        return DecidedThere(agent.name, self._peer)


class _WatchedBot(Agent):
    def __init__(self, bot: Agent, root: str, counter: "memoryview[int]") -> None:
        super().__init__(bot.name)
        self._bot, self._root, self._counter = bot, root, counter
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
