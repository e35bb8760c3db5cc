"""Only the compiled build uses this: it tells msgspec which of a record's fields to encode.

mypyc stores a number bare, and makes an object of it at each read. Under `order="sorted"`, msgspec
lets go of what it has read before it writes it. So a record that is encoded keeps those objects.
"""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any, final

Fields = dict[str, Any]
ALL_BITS = -1
MAY_BE_BARE = (int, float, tuple)
_SAMPLE: Any = dataclasses.fields(dataclasses.make_dataclass("Sample", ["field"]))[0]


@final
class FieldsToEncode:
    """A record's fields. Its class has none, or msgspec would decode into a half-built object."""

    def __init__(self, names: tuple[str, ...], omit_defaults: bool) -> None:
        self._names, self._omit_defaults = names, omit_defaults
        self._subsets: dict[int, tuple[Fields, list[str]]] = {}

    def __get__(self, record: Any, kind: object = None) -> Fields:
        if record is None:
            raise AttributeError("__dataclass_fields__")
        bits: int = record._fields_in_use() if self._omit_defaults else ALL_BITS
        if bits not in self._subsets:
            names = [name for bit, name in enumerate(self._names) if bits >> bit & 1]
            bare = [name for name in names if type(getattr(record, name)) in MAY_BE_BARE]
            self._subsets[bits] = {name: _field_called(name) for name in names}, bare
        fields, bare = self._subsets[bits]
        for name in bare:
            if getattr(record, name) is not getattr(record, name):
                _start_keeping(record, name)
        return fields


def _field_called(name: str) -> object:
    """No bytecode may run here. It could raise a Ctrl-C, which msgspec would swallow."""
    field = object.__new__(type(_SAMPLE))
    for slot in _SAMPLE.__slots__:
        setattr(field, slot, name if slot == "name" else getattr(_SAMPLE, slot))
    return field


def _start_keeping(record: Any, name: str) -> None:
    """The field is slower to read from now on, so this waits until it is needed."""
    field = getattr(type(record), name)
    if not isinstance(field, property):
        read = partial(_read_and_keep, field.__get__)
        setattr(type(record), name, property(read, field.__set__, doc=""))
    if record._kept is None:
        object.__setattr__(record, "_kept", {})


def _read_and_keep(read: Callable[[Any], object], record: Any) -> object:
    value, kept = read(record), record._kept
    if kept is None:
        return value
    return kept.setdefault(repr(value), value)  # `==` would confuse 0.0 with -0.0, and miss NaN.
