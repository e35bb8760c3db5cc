"""`human`: a person at standard input, in any seat."""

import sys
from collections import Counter

import attrs

from sixgun.engine import InputError, Request
from sixgun.engine.agent import Agent
from sixgun.engine.narration import Narrator, Passage
from sixgun.engine.player import Place, Player
from sixgun.engine.records import asdict, replace

from ..built_ins import HUMAN
from ..presentation.audience import Telling
from .lines import Lines
from .table import Table


class Person(Agent):
    """Somebody at a table whose story is told by whoever runs the fight."""

    is_person = True

    def __init__(self, table: Table) -> None:
        super().__init__(HUMAN)
        self._table = table

    def sit(self, place: Place) -> Player:
        return self._table.seat(place.name, place.side)


class LonePerson(Agent):
    """Somebody with no table laid for him: he gets plain lines, told from his own requests."""

    is_person = True

    def __init__(self) -> None:
        super().__init__(HUMAN)
        self._fight: _Fight | None = None

    def sit(self, place: Place) -> Player:
        fight = self._fight = self._fight or _Fight(Table(Lines(sys.stdout)))
        player = fight.table.seat(place.name, place.side)
        return replace(player, get_ready=fight.get_ready, leave=self._leave)

    def _leave(self, winner: str | None) -> None:
        if self._fight and winner:
            self._fight.table.display.tell([Passage(f"Winner: {winner}.", tone="result")])
        self._fight = None


@attrs.define
class _Fight:
    table: Table
    narrators: dict[str, Narrator] = attrs.Factory(dict)
    heard: Counter[str] = attrs.Factory(Counter)  # Events, by seat.
    told: Counter[str] = attrs.Factory(Counter)  # By side, so that allies don't hear them twice.

    async def get_ready(self, request: Request) -> None:
        side, events = request.view.me.side, request.events
        narrator = self.narrators.setdefault(side, Narrator())
        narrator.take_rules(asdict(request.view.rules))
        for event in events[self.told[side] - self.heard[request.actor] :]:
            self.table.tell(self.table.audience.hear(Telling(event, narrator.tell(event))))
        self.heard[request.actor] += len(events)
        self.told[side] = self.heard[request.actor]
        await self.table.get_ready(request)


def human_agent(name: str = HUMAN) -> Agent:
    """A person at standard input. Raises `InputError` if anything follows the name."""
    if name != HUMAN:
        raise InputError(f"the agent {HUMAN!r} takes nothing after its name")
    return LonePerson()
