"""Finishing a compiled class as it is imported, so that it acts as its source does.

Only the compiled build calls these. `compiling/rewriting.py` writes the calls.
"""

import dataclasses
from collections.abc import Callable
from functools import partial, wraps
from inspect import isroutine
from types import GetSetDescriptorType, MethodDescriptorType
from typing import Any, NoReturn

from .loading.plain import exact_number

Fields = dict[str, dataclasses.Field[Any]]
ALL_BITS = -1


def complete_record(
    kind: Any,
    annotations: dict[str, str],
    defaults: dict[str, object],
    frozen: bool = False,
    omit_defaults: bool = False,
    kw_only: bool = False,
) -> None:
    """msgspec encodes it as a dataclass, and decodes it through `decoding.decode_record`."""
    kind.__annotations__ = annotations
    kind.__struct_fields__ = (*getattr(kind, "__struct_fields__", ()), *annotations)
    kind.__field_defaults__ = getattr(kind, "__field_defaults__", {}) | defaults
    kind.__dataclass_fields__ = _FieldsToEncode(kind.__struct_fields__, omit_defaults)
    kind.__replace__ = _replace
    if not kw_only:
        setattr(kind, "__match_args__", kind.__struct_fields__)  # noqa: B010 (mypy forbids it)
    if "__reduce__" not in vars(kind):
        kind.__reduce__ = _reduce
    if kind.__repr__ is object.__repr__:
        kind.__repr__ = _repr
    if frozen:
        kind.__setattr__ = kind.__delattr__ = _refuse


class _FieldsToEncode:
    """A record's fields. Its class has none, or msgspec would decode into a half-built object."""

    def __init__(self, names: tuple[str, ...], omit_defaults: bool) -> None:
        self._names, self._omit_defaults = names, omit_defaults
        self._subsets: dict[int, Fields] = {}

    def __get__(self, record: Any, kind: object = None) -> Fields:
        if record is None:
            raise AttributeError("__dataclass_fields__")
        bits = record._fields_in_use() if self._omit_defaults else ALL_BITS
        if bits not in self._subsets:
            names = [name for bit, name in enumerate(self._names) if bits >> bit & 1]
            twin: Any = dataclasses.make_dataclass("Twin", names, init=False, repr=False, eq=False)
            self._subsets[bits] = twin.__dataclass_fields__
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
        if isinstance(member, MethodDescriptorType):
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
