"""Finishing a compiled class as it is imported, so that it acts as its source does.

Only the compiled build calls these. `compiling/rewriting.py` writes the calls.
"""

import dataclasses
from collections.abc import Callable
from functools import wraps
from inspect import isroutine
from types import GetSetDescriptorType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, NoReturn, TypeVar

from .loading.plain import plain

Value = TypeVar("Value")
Fields = dict[str, dataclasses.Field[Any]]


def complete_record(
    kind: Any,
    annotations: dict[str, str],
    defaults: dict[str, object],
    frozen: bool = False,
    omit_defaults: bool = False,
) -> None:
    """msgspec reads and writes it as a dataclass, since it can no longer be a Struct."""
    twin: Any = type(kind.__name__, (), {"__annotations__": annotations, **defaults})
    dataclasses.dataclass(twin, init=False, repr=False, eq=False)
    fields = getattr(kind, "__dataclass_fields__", {}) | twin.__dataclass_fields__
    kind.__annotations__, kind.__struct_fields__ = annotations, tuple(fields)
    kind.__dataclass_fields__ = _FieldsInUse(fields) if omit_defaults else fields
    kind.__dataclass_params__ = twin.__dataclass_params__
    kind.__replace__, kind.__reduce__ = _replace, _reduce
    if kind.__repr__ is object.__repr__:
        kind.__repr__ = _repr
    if frozen:
        kind.__setattr__ = kind.__delattr__ = _refuse


class _FieldsInUse:
    """All the fields, for the class; and for a record, those that are not at their defaults."""

    def __init__(self, fields: Fields) -> None:
        self._all = fields
        self._subsets: dict[int, Fields] = {}

    def __get__(self, record: Any, kind: object = None) -> Fields:
        if record is None:
            return self._all
        bits = record._fields_in_use()
        if bits not in self._subsets:
            numbered = enumerate(self._all.items())
            self._subsets[bits] = dict(item for bit, item in numbered if bits >> bit & 1)
        return self._subsets[bits]


def _replace(record: Any, /, **changes: object) -> object:
    changed, fields = record.__copy__(), type(record).__dataclass_fields__
    for name, value in changes.items():
        if name not in fields:
            raise TypeError(f"`{type(record).__name__}` has no field {name!r}")
        try:
            object.__setattr__(changed, name, value)
        except TypeError:
            object.__setattr__(changed, name, _exact(value))
    return changed


def _reduce(record: Any) -> tuple[type, tuple[object, ...]]:
    return type(record), tuple([getattr(record, name) for name in record.__struct_fields__])


def _repr(record: Any) -> str:
    fields = [f"{name}={getattr(record, name)!r}" for name in record.__dataclass_fields__]
    return f"{type(record).__name__}({', '.join(fields)})"


def _refuse(record: object, *arguments: object) -> NoReturn:
    raise AttributeError(f"immutable type: {type(record).__name__!r}")


def remember(cache: dict[object, Value], most: int, key: object, value: Value) -> Value:
    if len(cache) >= most:
        cache.clear()
    cache[key] = value
    return value


def export_class(kind: type, text: str | None, members: dict[str, str | None]) -> None:
    """Wrap its public members, which are given with their docstrings."""
    kind.__doc__ = text
    for name, docstring in members.items():
        member = vars(kind)[name]
        if isinstance(member, MethodDescriptorType | WrapperDescriptorType):
            setattr(kind, name, exported(member, docstring))
        elif isinstance(member, GetSetDescriptorType) and docstring:
            setattr(kind, name, property(member.__get__, doc=docstring))
        elif isroutine(member):
            setattr(kind, name, staticmethod(exported(getattr(kind, name), docstring)))


def exported(function: Callable[..., object], docstring: str | None) -> Callable[..., object]:
    """Compiled code has no docstring, and refuses NumPy's 2, or 2.0, for an `int`.

    Compiled callers go straight to the function, and don't pay for the wrapper.
    """

    @wraps(function)
    def call(*arguments: object, **keywords: object) -> object:
        try:
            return function(*arguments, **keywords)
        except TypeError:
            if all(_exact(each) is each for each in (*arguments, *keywords.values())):
                raise
        keywords = {name: _exact(value) for name, value in keywords.items()}
        return function(*map(_exact, arguments), **keywords)

    call.__doc__ = docstring
    return call


def _exact(value: object) -> object:
    number = plain(value, depth=0)
    return int(number) if isinstance(number, float) and number.is_integer() else number
