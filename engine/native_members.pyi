"""The compiled build makes this module from `compiling/native_members.c`."""

from collections.abc import Callable
from typing import Any

def let_hold(field: object, /) -> None:
    """Make a record's field heed `start_holding`."""

def start_holding(record: object, /) -> object:
    """From now on, the record keeps alive each value that is read from it.

    mypyc stores a number bare, and makes an object of it at each read. msgspec lets go of what it
    has read before it sorts and writes it, counting on the record to own it.
    """

def set_dict_property(kind: type, value: property, /) -> None:
    """Set what instances have for `__dict__`, which `setattr` refuses to do."""

class CompiledFunction:
    """A function that runs as compiled code, and has all the attributes of its source.

    After a `TypeError`, `retry` gets the same arguments. The error stands if that gives
    `NotImplemented`.
    """

    _find_source: Callable[[], object]

    def __init__(self, compiled: object, retry: object = None, /) -> None: ...
    def __call__(self, *arguments: Any, **keywords: Any) -> Any: ...
