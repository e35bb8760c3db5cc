"""Finishing a compiled class as it is imported, so that it acts as its source does.

Only the compiled build calls these. `compiling/completion.py` writes the calls.
"""

import inspect
from collections.abc import Callable
from functools import partial
from operator import attrgetter, call
from typing import Any, NoReturn

from .native_source import source_class

ALLOCATOR = "__internal_mypyc_setup"  # It crashes Python if anything but C calls it.


def complete_class(kind: Any, docstring: str | None, annotations: dict[str, str]) -> None:
    kind.__doc__, kind.__annotations__ = docstring, annotations
    if hasattr(kind, "_fields"):  # A named tuple, whose types mypyc has erased.
        kind.__signature__ = _FromSource(inspect.signature)
        kind.__doc__ = docstring or _FromSource(attrgetter("__doc__"))
    if ALLOCATOR in vars(kind):
        delattr(kind, ALLOCATOR)


class _FromSource:
    """A class's attribute that is seldom read, and is taken from its source when it is."""

    def __init__(self, read: Callable[[Any], object]) -> None:
        self._read = read

    def __get__(self, instance: object, kind: type) -> object:
        return self._read(source_class(kind))


def complete_ordinary_class(kind: Any, is_open: bool) -> None:
    """It is no record, so in pure Python it has a `__dict__`, and is copied and pickled by that."""
    kind.__reduce_ex__ = _reduce_at_any_protocol
    if is_open:
        compiled_state = kind.__getstate__
        kind.__getstate__ = lambda self: compiled_state(self) | _state_of_subclass(self)


def _reduce_at_any_protocol(instance: object, protocol: int) -> object:
    """Python's way for protocols 0 and 1 refuses an extension's class. The later way suits all."""
    for value in vars(instance).values():
        if ALLOCATOR in vars(type(value)) and type(value).__module__.startswith("sixgun."):
            _complete_generated_class(type(value))
    return object.__reduce_ex__(instance, max(protocol, 2))


def _complete_generated_class(kind: Any) -> None:
    """mypyc makes a class of each lambda and generator, which has no name to find it by.

    As in pure Python, neither can be pickled, and a function is its own copy.
    """
    kind.__getstate__ = _refuse_to_pickle
    if "__call__" in vars(kind):
        kind.__deepcopy__ = lambda function, memo: function


def _refuse_to_pickle(instance: object) -> NoReturn:
    raise TypeError(f"cannot pickle a {'local function' if callable(instance) else 'generator'}")


def _state_of_subclass(instance: object) -> dict[str, object]:
    state: Any = object.__getstate__(instance)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    return {**(in_dict or {}), **in_slots}


def complete_record(
    kind: Any,
    defaults: dict[str, object],
    frozen: bool = False,
    omit_defaults: bool = False,
    kw_only: bool = False,
) -> None:
    """msgspec encodes it as a dataclass, and decodes it through `decoding.decode_record`."""
    from .native_fields import FieldsToEncode  # It is compiled, and so imports this module.

    fields = (*getattr(kind, "__struct_fields__", ()), *kind.__annotations__)
    kind.__struct_fields__ = fields
    kind.__field_defaults__ = getattr(kind, "__field_defaults__", {}) | defaults
    kind.__dataclass_fields__ = FieldsToEncode(fields, omit_defaults)
    setattr(kind, "__match_args__", () if kw_only else fields)  # noqa: B010 (mypy forbids it)
    kind.__signature__ = _FromSource(inspect.signature)
    for name in ("__struct_config__", "__struct_defaults__", "__struct_encode_fields__"):
        setattr(kind, name, _FromSource(attrgetter(name)))
    kind.__replace__ = _replace
    kind.__rich_repr__ = _fields_to_show
    del kind.__getstate__, kind.__setstate__  # mypyc's own would write to a frozen record.
    if "__reduce__" not in vars(kind):
        kind.__reduce__ = _reduce_by_keyword if kw_only else _reduce
    if kind.__repr__ is object.__repr__:
        kind.__repr__ = _repr
    if frozen:
        kind.__setattr__ = kind.__delattr__ = _refuse


def _values(record: Any) -> dict[str, object]:
    return {name: getattr(record, name) for name in record.__struct_fields__}


def _replace(record: object, /, **changes: object) -> object:
    return type(record)(**_values(record) | changes)


def _reduce(record: object) -> tuple[object, ...]:
    return type(record), tuple(_values(record).values())


def _reduce_by_keyword(record: object) -> tuple[object, ...]:
    """`deepcopy` copies the arguments, and not the callable, so the values go among those."""
    return call, (partial(type(record), **_values(record)),)


def _fields_to_show(record: Any) -> list[tuple[str, object]]:
    return [(name, getattr(record, name)) for name in record.__dataclass_fields__]


def _repr(record: object) -> str:
    fields = [f"{name}={value!r}" for name, value in _fields_to_show(record)]
    return f"{type(record).__name__}({', '.join(fields)})"


def _refuse(record: object, *arguments: object) -> NoReturn:
    raise AttributeError(f"immutable type: {type(record).__name__!r}")
