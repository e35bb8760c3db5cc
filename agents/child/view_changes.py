"""A view as what has changed since the last one that the same process was sent."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, final, get_type_hints

import msgspec

from sixgun.engine import Portrait, View
from sixgun.engine.decoding import decode_record
from sixgun.engine.model.readonly import ReadOnly
from sixgun.engine.model.set_piece import NO_COVER, Effects, Prop
from sixgun.engine.records import field_names, replace
from sixgun.engine.rules.outlook import TurnSoFar

Encoded = dict[str, msgspec.Raw]  # By field.

_PORTRAIT_FIELDS = field_names(Portrait)
_OTHER_FIELDS = tuple(it for it in field_names(View) if it not in ("me", "allies", "enemies"))
_VIEW_FIELDS = ("me", "allies", "enemies", *_OTHER_FIELDS)
_PORTRAIT_VALUES: Callable[[Portrait], tuple[object, ...]] = attrgetter(*_PORTRAIT_FIELDS)
_OTHER_VALUES: Callable[[View], tuple[object, ...]] = attrgetter(*_OTHER_FIELDS)
_DECODE_VIEW = msgspec.json.Decoder(Encoded).decode
_DECODE_PORTRAITS = msgspec.json.Decoder(dict[str, Encoded]).decode


@final
class ChangeWriter:
    def __init__(self) -> None:
        self._view: tuple[object, ...] = ()
        self._portraits: dict[str, tuple[object, ...]] = {}

    def changes_in(self, view: View) -> dict[str, object]:
        """With names in place of portraits, whose own changes are under `portraits`."""
        allies, enemies = [it.name for it in view.allies], [it.name for it in view.enemies]
        before, self._view = self._view, (view.me.name, allies, enemies, *_OTHER_VALUES(view))
        changes = _changed(_VIEW_FIELDS, before, self._view)
        portraits = changes["portraits"] = {}
        for who in view.everybody:
            before, now = self._portraits.get(who.name, ()), _PORTRAIT_VALUES(who)
            if changed := _changed(_PORTRAIT_FIELDS, before, now):
                portraits[who.name], self._portraits[who.name] = changed, now
        return changes


def _changed(
    names: tuple[str, ...], before: tuple[object, ...], now: tuple[object, ...]
) -> dict[str, object]:
    changes = {}
    for index, value in enumerate(now):
        if not before or _differs(before[index], value):
            changes[names[index]] = value
    return changes


def _differs(old: object, new: object) -> bool:
    """Equal mappings may be in another order, which a bot could go by."""
    return old is not new and (isinstance(new, dict) or old != new)


@final
class ChangeReader:
    """It decodes nothing until a view is read, and then only what has changed."""

    def __init__(self) -> None:
        self._unread: Encoded = {}
        self._unread_portraits: dict[str, Encoded] = {}
        self._fields: dict[str, Any] = {}
        self._portraits: dict[str, Portrait] = {}

    def add(self, changes: msgspec.Raw) -> None:
        self._unread.update(_DECODE_VIEW(changes))
        for name, fields in _DECODE_PORTRAITS(self._unread.pop("portraits")).items():
            self._unread_portraits.setdefault(name, {}).update(fields)

    def view(self) -> View:
        self._fields.update(_decoded(View, self._unread))
        for name, encoded in self._unread_portraits.items():
            old, new = self._portraits.get(name), _decoded(Portrait, encoded)
            self._portraits[name] = replace(old, **new) if old else Portrait(**new)
        self._unread, self._unread_portraits = {}, {}
        fields = dict(self._fields)
        fields["me"] = self._portraits[fields["me"]]
        for group in ("allies", "enemies"):
            fields[group] = tuple(self._portraits[name] for name in fields[group])
        return View(**fields)


def _decoded(record: type, encoded: Encoded) -> dict[str, Any]:
    decoders = _decoders(record)
    return {name: _read_only(decoders[name](text)) for name, text in encoded.items()}


@cache
def _decoders(record: type) -> dict[str, Callable[[msgspec.Raw], object]]:
    types = get_type_hints(record) | {"me": str, "allies": list[str], "enemies": list[str]}
    return {
        name: msgspec.json.Decoder(kind, dec_hook=decode_record).decode
        for name, kind in types.items()
    }


def _read_only(value: object) -> object:
    """With every mapping in it made so."""
    if isinstance(value, dict):
        return ReadOnly(value)
    if isinstance(value, TurnSoFar):
        return replace(value, ammo=ReadOnly(value.ammo))
    if isinstance(value, Effects):
        return replace(value, cover=ReadOnly(value.cover) or NO_COVER)
    if isinstance(value, Prop):
        return replace(value, use=_read_only(value.use), shot=_read_only(value.shot))
    if isinstance(value, tuple) and value and isinstance(value[0], Prop | Effects):
        return tuple(map(_read_only, value))
    return value
