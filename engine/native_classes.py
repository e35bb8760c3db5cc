"""Finishing a compiled class as it is imported, so that it acts as its source does.

Only the compiled build calls these. `compiling/rewriting.py` writes the calls.
"""

import dataclasses
from collections.abc import Callable
from functools import partial, wraps
from inspect import isroutine
from types import GetSetDescriptorType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, NoReturn

from .loading.plain import exact_number

Fields = dict[str, dataclasses.Field[Any]]


def complete_record(
    kind: Any,
    annotations: dict[str, str],
    defaults: dict[str, object],
    frozen: bool = False,
    omit_defaults: bool = False,
) -> None:
    """msgspec reads and writes it as a dataclass, since it can no longer be a Struct."""
    specs = {name: _field_with(default) for name, default in defaults.items()}
    twin: Any = type(kind.__name__, (), {"__annotations__": annotations, **specs})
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


def _field_with(default: object) -> object:
    if isinstance(default, dict):  # dataclasses can't tell that it is read-only.
        return dataclasses.field(default_factory=lambda: default)
    return dataclasses.field(default=default)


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


def _values(record: Any) -> dict[str, object]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def _replace(record: object, /, **changes: object) -> object:
    return type(record)(**_values(record) | changes)


def _reduce(record: object) -> tuple[object, ...]:
    return partial(type(record), **_values(record)), ()


def _repr(record: Any) -> str:
    fields = [f"{name}={value!r}" for name, value in _values(record).items()]
    return f"{type(record).__name__}({', '.join(fields)})"


def _refuse(record: object, *arguments: object) -> NoReturn:
    raise AttributeError(f"immutable type: {type(record).__name__!r}")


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
    """A compiled function with its docstring, taking the numbers that its source would take.

    Compiled callers go straight to the function, and don't pay for the wrapper.
    """

    @wraps(function)
    def call(*arguments: object, **keywords: object) -> object:
        try:
            return function(*arguments, **keywords)
        except TypeError:
            if all(exact_number(each) is each for each in (*arguments, *keywords.values())):
                raise
        keywords = {name: exact_number(value) for name, value in keywords.items()}
        return function(*map(exact_number, arguments), **keywords)

    call.__doc__ = docstring
    return call
