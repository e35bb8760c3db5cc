"""The host's end of the protocol: from a `request` message back to a real `Request`."""

from functools import lru_cache
from random import Random
from typing import final

import msgspec

from sixgun.engine import Option, Request, View
from sixgun.engine.decoding import decode_record
from sixgun.engine.events import ANY_EVENT, Event
from sixgun.engine.game import ANSWERED, Source

from .protocol import Asked
from .view_changes import ChangeReader

_DECODE_EVENTS = msgspec.json.Decoder(tuple[ANY_EVENT, ...], dec_hook=decode_record).decode


class _Received(Source, msgspec.Struct, eq=False):
    """The source of a rebuilt request. Its view and events are decoded only if they are read."""

    views: ChangeReader | None  # Until the next request comes.
    encoded_events: msgspec.Raw
    random: Random
    reasons: list[str] | None
    snapshot: View | None = None

    def __repr__(self) -> str:
        return "<source>"

    def view(self) -> View:
        if self.snapshot is None:
            if self.views is None:
                raise RuntimeError(ANSWERED)
            self.snapshot = self.views.view()
        return self.snapshot

    def events(self) -> tuple[Event, ...]:
        return _DECODE_EVENTS(self.encoded_events)

    def rng(self) -> Random:
        return self.random

    def notes(self) -> list[str] | None:
        return self.reasons


@final
class RequestReader:
    def __init__(self) -> None:
        self._views = ChangeReader()
        self._last: _Received | None = None

    def request(self, asked: Asked, rng: Random, notes: list[str] | None) -> Request:
        if self._last:
            self._last.views = None
        self._views.add(asked.view)
        source = self._last = _Received(self._views, asked.events, rng, notes)
        options = tuple(_option(bytes(each)) for each in asked.options)
        default = options[asked.default]
        return Request(asked.actor, asked.kind, options, default, asked.deadline, source)


@lru_cache(maxsize=16_384)
def _option(text: bytes) -> Option:
    return msgspec.json.decode(text, type=Option, dec_hook=decode_record)
