"""The host's end of the protocol: from a `request` message back to a real `Request`."""

from random import Random
from typing import TypeVar

import msgspec

from sixgun.engine import Portrait, Request, View
from sixgun.engine.events import ANY_EVENT, Event
from sixgun.engine.game import Source
from sixgun.engine.model.readonly import ReadOnly
from sixgun.engine.model.set_piece import NO_COVER, Effects, Prop
from sixgun.engine.records import replace

from .protocol import Asked

SomeEffects = TypeVar("SomeEffects", bound=Effects)


_decode_events = msgspec.json.Decoder(tuple[ANY_EVENT, ...]).decode
_decode_view = msgspec.json.Decoder(View).decode


class _Received(Source, msgspec.Struct, eq=False):
    """The source of a rebuilt request."""

    asked: Asked
    random: Random
    reasons: list[str] | None
    snapshot: View | None = None

    def view(self) -> View:
        if self.snapshot is None:
            self.snapshot = _view(_decode_view(self.asked.view))
        return self.snapshot

    def events(self) -> tuple[Event, ...]:
        return _decode_events(self.asked.events)

    def rng(self) -> Random:
        return self.random

    def notes(self) -> list[str] | None:
        return self.reasons


def rebuild(asked: Asked, rng: Random, notes: list[str] | None) -> Request:
    options, source = asked.options, _Received(asked, rng, notes)
    return Request(asked.actor, asked.kind, options, options[asked.default], asked.deadline, source)


def _view(sent: View) -> View:
    return replace(
        sent,
        me=_portrait(sent.me),
        allies=tuple([_portrait(each) for each in sent.allies]),
        enemies=tuple([_portrait(each) for each in sent.enemies]),
        turn=sent.turn and replace(sent.turn, ammo=ReadOnly(sent.turn.ammo)),
        weapons=ReadOnly(sent.weapons),
        props=tuple([_prop(each) for each in sent.props]),
        triggers=tuple([_effects(each) for each in sent.triggers]),
    )


def _prop(sent: Prop) -> Prop:
    return replace(
        sent, use=sent.use and _effects(sent.use), shot=sent.shot and _effects(sent.shot)
    )


def _effects(sent: SomeEffects) -> SomeEffects:
    return replace(sent, cover=ReadOnly(sent.cover) or NO_COVER)


def _portrait(sent: Portrait) -> Portrait:
    return replace(sent, skills=ReadOnly(sent.skills), ammo=ReadOnly(sent.ammo))
