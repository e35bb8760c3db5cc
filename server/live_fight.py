"""A live fight is a match whose people sit at browsers. It runs under the arbiter."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

import attrs
import trio

from sixgun.agents.console import warn
from sixgun.agents.presentation.standing_orders import StandingOrder
from sixgun.arena import Match
from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.encounter import Listener
from sixgun.engine.events import Event, Fault

from .browser_agent import BrowserAgent
from .store import HOST, Arrangement, Role
from .viewpoint import PutQuestion, Viewpoint

Refuse = Callable[[InputError], None]


class MatchOpener(Protocol):
    """`Match.start` or `Match.resume`, with all but these arguments given."""

    def __call__(self, *, person: Agent, listeners: Sequence[Listener], play_on: bool) -> Match: ...


@attrs.frozen
class _OnEachStep:
    """A listener that calls `flush` once each step, or each sealed answer, is in the log.

    A bot's error may quote its secrets, so it goes to the host's terminal.
    """

    flush: Callable[[], None]

    def __call__(self, event: Event) -> None:
        if isinstance(event, Fault) and event.cause != "timeout":
            warn(f"sixgun: {event.actor} ({event.cause}): {event.detail}")


@attrs.frozen
class _Change:
    """An undo, an order or a change of seats. The arbiter is stopped for it, and started again."""

    make: Callable[[], None]
    refuse: Refuse


class LiveFight:
    def __init__(
        self,
        open_match: MatchOpener,
        arrangement: Arrangement,
        on_change: Callable[[], None],
        on_all_come: Callable[[], None] = lambda: None,
    ) -> None:
        self.arrangement, self.undos = arrangement, 0
        self.agent = BrowserAgent(on_change)
        self.match = open_match(
            person=self.agent, listeners=[_OnEachStep(on_change)], play_on=False
        )
        self._on_change, self._on_all_come = on_change, on_all_come
        self._viewpoints: dict[Role, Viewpoint] = {}
        self._have_come: set[Role] = set()
        self._send_change, self._changes = trio.open_memory_channel[_Change](1)

    async def play(self) -> None:
        """It goes on until it is cancelled, since even a fight that is over may be undone."""
        while True:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self.match.play_on_async)
                change = await self._changes.receive()
                nursery.cancel_scope.cancel()
            told = self.match.events[1:]  # The header changes with the seats.
            try:
                change.make()
            except InputError as error:
                change.refuse(error)
            if self.match.events[1 : len(told) + 1] != told:
                self._viewpoints.clear()  # It has gone back, so every page is told it afresh.
            self._time_questions()
            self._on_change()

    @property
    def is_waiting(self) -> bool:
        """Whether nothing more will happen until a person acts."""
        return bool(self.agent.questions or self.match.result)

    @property
    def has_guests(self) -> bool:
        return bool(self.arrangement.guests)

    def seats_of(self, role: Role) -> list[str]:
        """Those that he answers for now."""
        played, guests = self.match.seats, self.arrangement.guests
        if role.kind == "guest":
            return [seat for seat in guests[role.guest].seats if seat in played]
        given_out = {seat for guest in guests for seat in guest.seats}
        return [seat for seat in played if seat not in given_out] if role == HOST else []

    def viewpoint_of(self, role: Role) -> Viewpoint:
        """A guest keeps his side's viewpoint while an NPC has his seat."""
        if role not in self._viewpoints:
            players = [sheet.name for sheet in self.match.scenario.players]
            seats: Sequence[str] = sorted(self.seats_of(role), key=lambda it: it not in players)
            if role.kind == "guest":
                seats = self.arrangement.guests[role.guest].seats
            is_alone = role == HOST and not self.has_guests
            self._viewpoints[role] = Viewpoint(self.match, seats, is_alone=is_alone)
        return self._viewpoints[role]

    def question_for(self, role: Role) -> PutQuestion | None:
        """One who has several seats is asked for one at a time."""
        for seat in self.seats_of(role):
            if question := self.agent.questions.get(seat):
                return self.viewpoint_of(role).put(question)
        return None

    def note_who_is_here(self, here: Counter[Role]) -> None:
        self._have_come.update(+here)
        self._time_questions()

    def _time_questions(self) -> None:
        """The countdown waits until everybody who has a seat has opened his link."""
        come = {seat for role in self._have_come for seat in self.seats_of(role)}
        arrangement = self.arrangement
        if not arrangement.countdown:
            return
        if come.issuperset(self.match.seats) and not arrangement.have_all_come:
            arrangement.have_all_come = True
            self._on_all_come()
        if arrangement.have_all_come:
            self.agent.start_countdowns(arrangement.countdown)

    def undo(self, seq: int | None, refuse: Refuse) -> None:
        self._ask_for(_Change(partial(self.match.undo, seq, play_on=False), refuse))
        self.undos += 1

    def order(self, who: str, order: StandingOrder, refuse: Refuse) -> None:
        self._ask_for(_Change(partial(self.match.order, who, order, play_on=False), refuse))

    def reseat(self, seats: Sequence[str], by_hand: bool, refuse: Refuse) -> None:
        def change_hands() -> None:
            for seat in seats:
                (self.match.take_over if by_hand else self.match.hand_over)(seat, play_on=False)

        self._ask_for(_Change(change_hands, refuse))

    def _ask_for(self, change: _Change) -> None:
        if not self.is_waiting or self._changes.statistics().current_buffer_used:
            raise InputError("The fight is moving on. Try again in a moment.")
        self._send_change.send_nowait(change)
