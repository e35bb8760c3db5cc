"""A viewpoint is a fight as one link's holder may know it. All his tabs share one."""

from collections.abc import Sequence
from functools import cached_property

import attrs

from sixgun.agents.presentation.audience import Audience
from sixgun.agents.presentation.briefing import Briefing
from sixgun.agents.presentation.look_back import LookBack
from sixgun.agents.presentation.posse import orders_in
from sixgun.arena import Match
from sixgun.arena.frames.feed import Feed
from sixgun.arena.frames.frame import Frame, Reason
from sixgun.arena.frames.reasons import reason_for
from sixgun.engine import View, replace
from sixgun.engine.events import Decided, Event, Fault

from .browser_agent import OpenQuestion
from .menus import ShownMenu, shown_menu


@attrs.define(eq=False, slots=False)
class PutQuestion:
    """An open question, as it is put to the person who must answer it."""

    open: OpenQuestion
    id: str
    briefing: Briefing
    frame: Frame

    @cached_property
    def menu(self) -> ShownMenu:
        return shown_menu(self.briefing.menu, self.briefing.shown.view)


class Viewpoint:
    def __init__(self, match: Match, seats: Sequence[str], *, is_alone: bool) -> None:
        """One who `is_alone` has no other person to keep anything from.

        A spectator has no seats. He knows all if he is alone, and else what every side does.
        """
        self.seats, self.frames = seats, list[Frame]()
        self.knows_all = is_alone and not seats
        self.review: LookBack | None = None
        self._match, self._is_alone = match, is_alone
        everybody = [sheet.name for sheet in match.scenario.combatants]
        audience = Audience.at(match.scenario, seats or everybody, match.seats)
        if self.knows_all:
            audience = Audience.knowing_all(match.scenario)
        self.sides = audience.sides if seats else []
        self._feed = Feed(audience, has_a_seat=len(self.sides) == 1)
        self._followed = 0
        self._reasons: list[Reason] = []  # Those given since the last frame.
        self._question: PutQuestion | None = None
        self.catch_up()

    def catch_up(self) -> None:
        if self._is_alone and len(self.sides) == 1:
            self._feed.orders = orders_in(self._match.lineup)
        for event in self._match.events[self._followed :]:
            self._follow(event)
            self._followed += 1

    def street(self) -> View:
        street = self._feed.audience.street()
        assert street, "it has caught up with the header"
        return street

    def put(self, question: OpenQuestion) -> PutQuestion:
        if self._question is None or self._question.open is not question:
            self.catch_up()
            request, match = question.request, self._match
            briefing = self._feed.audience.briefing(request, match.lineup)
            frame = self._feed.glimpse(briefing.shown.view)
            self._question = PutQuestion(question, match.id_of(request), briefing, frame)
        return self._question

    def _follow(self, event: Event) -> None:
        if isinstance(event, Decided) and self.knows_all:
            self._reasons.append(reason_for(event))
        if isinstance(event, Fault) and not self._is_alone:
            event = replace(event, detail="")  # A bot's error may quote its secrets, or its files.
        if frame := self._feed.follow(event):
            frame.reasons, self._reasons = tuple(self._reasons), []
            self.frames.append(frame)
