"""Putting requests into messages, with as much in each as one program has asked for."""

from functools import lru_cache
from typing import final

import msgspec

from sixgun.engine import Option, Request
from sixgun.engine.rules.actions import WITH_ODDS, rolls_to_hit

from .protocol import Ask, Ready
from .view_changes import ChangeWriter


@final
class RequestWriter:
    def __init__(self, wanted: Ready) -> None:
        self._view, self._events, self._chances = wanted.view, wanted.events, wanted.chances
        self._changes = ChangeWriter()

    def message(self, number: int, request: Request) -> Ask:
        options = request.options
        chances = [_chance_of(request, it) if self._chances else None for it in options]
        message = Ask(
            number,
            request.kind,
            request.actor,
            request.deadline,
            options.index(request.default),
            [_encoded(option, chances[index]) for index, option in enumerate(options)],
        )
        if self._events:
            message.events = request.events
        if self._view == "whole":
            message.view = request.view
        elif self._view == "changes":
            message.view = self._changes.changes_in(request.view)
        return message

    def start_afresh(self) -> None:
        """The last message was never sent, so the next must tell everything."""
        self._changes = ChangeWriter()


def _chance_of(request: Request, option: Option) -> float | None:
    if rolls_to_hit(option) and not option.prop:
        return request.view.chance(option)
    if option.kind in WITH_ODDS:  # It only sometimes rolls: a charge, say.
        return request.view.chance(option) or None
    return None


@lru_cache(maxsize=16_384)
def _encoded(option: Option, chance: float | None) -> msgspec.Raw:
    fields = msgspec.to_builtins(option) | ({} if chance is None else {"chance": chance})
    return msgspec.Raw(msgspec.json.encode(fields))
