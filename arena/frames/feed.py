"""A feed turns a fight's events into frames for one audience.

All that it puts in a frame comes through that `Audience`, so a frame holds no secret from them.
"""

from collections.abc import Mapping, Sequence

import attrs

from sixgun.agents.presentation.audience import Audience
from sixgun.agents.presentation.board import (
    NO_ORDERS,
    Figure,
    Orders,
    cast_in,
    figure_of,
    from_no_seat,
    initiative_name,
)
from sixgun.engine import Portrait, View, events, replace
from sixgun.engine.events import Declared, Event
from sixgun.engine.rules.actions import ACTIONS
from sixgun.engine.words import spaced

from .cards import cards_in
from .dice import rolls_in
from .focus import Focus, focus_of
from .frame import Frame, Stage, changes
from .layers import layers_of, with_every_way
from .openings import ShownOpening, opening_after
from .scenery import objectives_in, props_in, triggers_in


@attrs.frozen
class _Drawn:
    """A figure, and all that it was drawn from."""

    figure: Figure
    portrait: Portrait
    circumstances: object


@attrs.frozen
class _Picture:
    view: View
    stage: Stage
    figures: Mapping[str, _Drawn]


class Feed:
    def __init__(self, audience: Audience, *, has_a_seat: bool) -> None:
        self.audience = audience
        self.orders: Orders = NO_ORDERS
        self._has_a_seat = has_a_seat
        self._shown: _Picture | None = None
        self._focus = Focus()
        self._opening: ShownOpening | None = None
        self._winner: str | None = None
        self._how_out: dict[str, str] = {}
        self._carried_out: set[tuple[str, type[Event]]] = set()  # This round, by whom and as what.
        self._reached: set[tuple[str, str]] = set()  # This round, who has moved to which zone.

    def follow(self, event: Event) -> Frame | None:
        """Take the fight's next event. One that has no words shows in the next frame."""
        if (telling := self.audience.follow(event)) is None:
            return None
        self._note(telling.event)
        if not telling.passages:
            return None
        props = self._shown.view.props if self._shown else ()
        self._focus = focus_of(telling.event, self._focus, props)
        frame = self.catch_up()
        frame.words, frame.focus = telling.passages, self._focus
        frame.rolls = rolls_in(telling.event)
        return frame

    def catch_up(self) -> Frame:
        """A frame with no words, for whatever has changed since the last."""
        street = self.audience.street()
        assert street, "the header comes first"
        picture = self._picture(street if self._has_a_seat else from_no_seat(street))
        frame, self._shown = self._frame_to(picture), picture
        return frame

    def glimpse(self, view: View) -> Frame:
        """A frame from the last one to a request's view. The next frame doesn't follow from it."""
        return self._frame_to(self._picture(view))

    def _note(self, event: Event) -> None:
        self._opening = opening_after(self._opening, event)
        match event:
            case events.RoundStarted():
                self._carried_out.clear()
                self._reached.clear()
            case events.Moved():
                self._reached.add((event.actor, event.zone))
            case events.TakenOut():
                self._how_out[event.actor] = spaced(event.how)
            case events.EncounterEnded() if event.reason != "interrupted":
                self._winner = event.winner or ""
            case Declared() | events.Attack(manner="watch"):
                pass
            case _ if actor := getattr(event, "actor", ""):
                self._carried_out.add((actor, type(event)))

    def _is_to_come(self, declared: Declared) -> bool:
        action = ACTIONS.get(declared.action.kind)
        endings = (events.Lost, events.ShotWasted, action.event if action else events.Acted)
        is_done = any((declared.actor, ending) in self._carried_out for ending in endings)
        if events.Moved in endings:
            is_done = is_done or (declared.actor, declared.action.zone) in self._reached
        return not is_done and self._winner is None

    def _picture(self, view: View) -> _Picture:
        view = replace(view, declared=tuple(filter(self._is_to_come, view.declared)))
        declared: dict[str, list[Declared]] = {}
        for each in view.declared:
            declared.setdefault(each.actor, []).append(each)
        common = (view.me.name, view.standpoint, view.round, view.order, view.watches, view.props)
        figures = {}
        for who in cast_in(view):
            circumstances = (common, declared.get(who.name), self.orders.get(who.name))
            figures[who.name] = self._drawn(view, who, circumstances)
        return _Picture(view, self._stage(view, list(figures)), figures)

    def _drawn(self, view: View, who: Portrait, circumstances: object) -> _Drawn:
        """In a crowd, most figures are as they were."""
        old = self._shown.figures.get(who.name) if self._shown else None
        if old and old.portrait is who and old.circumstances == circumstances:
            return old
        figure = figure_of(view, who, self.orders)
        if how := self._how_out.get(who.name):
            figure = attrs.evolve(figure, absence=how)
        return _Drawn(figure, who, circumstances)

    def _stage(self, view: View, cast: Sequence[str]) -> Stage:
        old = self._shown
        is_same_cast = old and old.figures.keys() == set(cast)
        return Stage(
            round=view.round,
            initiative_name=initiative_name(view),
            order=view.order,
            layers=old.stage.layers if old else layers_of(with_every_way(view)),
            zones=view.zones,
            objectives=objectives_in(view),
            props=props_in(view),
            triggers=triggers_in(view),
            opening=self._opening,
            cards=old.stage.cards if old and is_same_cast else cards_in(view, self.audience.habits),
            winner=self._winner,
        )

    def _frame_to(self, picture: _Picture) -> Frame:
        old = self._shown
        frame = Frame(stage=changes(old and old.stage, picture.stage))
        for name, drawn in picture.figures.items():
            before = old.figures.get(name) if old else None
            if before is not drawn and (changed := changes(before and before.figure, drawn.figure)):
                frame.figures.append({"name": name, **changed})
        return frame
