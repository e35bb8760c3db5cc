"""Two processes that play the same fights, each telling the other the answers that it decides."""

import pickle
import socket
from typing import Any

from sixgun.engine import Option, Request
from sixgun.engine.agent import Agent
from sixgun.engine.errors import AgentError, Stopped
from sixgun.engine.game import notes_on
from sixgun.engine.player import Place, Player
from sixgun.engine.records import replace
from sixgun.engine.seat import index_of


class Peer:
    """The other process."""

    def __init__(self, descriptor: int) -> None:
        with socket.socket(fileno=descriptor) as link:
            self._inbox, self._outbox = link.makefile("rb"), link.makefile("wb")

    def tell(self, request: Request, answer: int | AgentError) -> None:
        """It goes when we next wait, since waking a process costs more than several decisions."""
        self._outbox.write(pickle.dumps((_fingerprint(request), answer, notes_on(request))))

    def flush(self) -> None:
        self._outbox.flush()

    def ask(self, request: Request) -> Option:
        self.flush()
        fingerprint, answer, notes = pickle.load(self._inbox)
        if fingerprint != _fingerprint(request):  # A bot has tampered with its copy of the fight.
            raise Stopped
        for note in notes:
            request.note(note)
        if isinstance(answer, AgentError):
            raise answer
        option: Option = request.options[answer]
        return option


def _fingerprint(request: Request) -> tuple[str, str, int]:
    return request.actor, request.kind, len(request.options)


class DecidedHere(Agent):
    def __init__(self, agent: Agent, peer: Peer) -> None:
        super().__init__(agent.name)
        self._agent, self._peer, self.tactics = agent, peer, agent.tactics

    def sit(self, place: Place) -> Player:
        player = self._agent.sit(place)
        ask: Any = player.decide

        def decide(request: Request) -> Option:
            try:
                index = index_of(ask(request), request)
            except AgentError as error:
                self._peer.tell(request, error)
                raise
            self._peer.tell(request, index)
            return request.options[index]

        return replace(player, decide=decide)


class DecidedThere(Agent):
    def __init__(self, name: str, peer: Peer) -> None:
        super().__init__(name)
        self._player = Player(peer.ask, trusted=True)

    def sit(self, place: Place) -> Player:
        return self._player
