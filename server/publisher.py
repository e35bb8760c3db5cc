"""Keeping one page up to date. It is sent how things stand, so a slow page builds up no queue."""

import trio

from .addresses import Addresses
from .controls import controls_for, introduction_for
from .live_fight import LiveFight
from .rooms import Room
from .store import Role
from .updates import Controls, FightUpdate, RideUpdate, ShownQuestion
from .viewpoint import PutQuestion, Viewpoint

_LONGEST_HOLD = 0.25  # Seconds for which NPCs' play is gathered into one update.


class Publisher:
    def __init__(self, room: Room, role: Role, addresses: Addresses) -> None:
        self._room, self._role, self._addresses = room, role, addresses
        self._viewpoint: Viewpoint | None = None
        self._frames_sent = 0
        self._state_sent: tuple[PutQuestion | None, bool, Controls] | None = None
        self._page_sent: RideUpdate | None = None

    async def next_update(self) -> FightUpdate | RideUpdate | None:
        """Wait until there is news for this page. Gives None once the room has closed."""
        room = self._room
        while not room.closed.is_set():
            with trio.move_on_after(_LONGEST_HOLD):
                while room.fight and not room.fight.is_waiting:
                    await room.changed.wait()
            changed = room.changed
            if update := self._fight_update(room.fight) if room.fight else self._ride_update():
                return update
            if not room.closed.is_set():
                await changed.wait()
        return None

    def _ride_update(self) -> RideUpdate | None:
        page, sent = self._room.page, self._page_sent
        self._page_sent = page
        return page if page is not sent else None

    def _fight_update(self, fight: LiveFight) -> FightUpdate | None:
        """An update with no news would tell him that something secret had happened."""
        room, role = self._room, self._role
        viewpoint, introduction = fight.viewpoint_of(role), None
        viewpoint.catch_up()
        if viewpoint is not self._viewpoint:
            self._viewpoint, self._frames_sent = viewpoint, 0
            introduction = introduction_for(role, room, fight, self._addresses)
        frames, self._frames_sent = viewpoint.frames[self._frames_sent :], len(viewpoint.frames)
        question, controls = fight.question_for(role), controls_for(role, room, fight)
        is_timed = question is not None and question.open.seconds_left is not None
        if not frames and (question, is_timed, controls) == self._state_sent:
            return None
        self._state_sent = question, is_timed, controls
        return FightUpdate(introduction, frames, _shown(question) if question else None, controls)


def _shown(question: PutQuestion) -> ShownQuestion:
    request, view = question.open.request, question.briefing.shown.view
    return ShownQuestion(
        id=question.id,
        actor=request.actor,
        side=view.me.side,
        kind=request.kind,
        frame=question.frame,
        menu=question.menu,
        seconds_left=question.open.seconds_left,
    )
