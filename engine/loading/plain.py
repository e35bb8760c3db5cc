"""NumPy's numbers and arrays as Python's own, without importing NumPy."""

from collections.abc import Mapping
from typing import Any

_MAX_DEPTH = 8  # More than any scenario has. What is deeper is left for the loader to refuse.


def plain(value: Any, depth: int = _MAX_DEPTH) -> Any:
    """The value, with anything of NumPy's in it converted."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return value.tolist()
    if depth and type(value) in (list, tuple):
        return type(value)(plain(each, depth - 1) for each in value)
    if depth and isinstance(value, Mapping):
        return {key: plain(each, depth - 1) for key, each in value.items()}
    return value


def exact_number(value: object) -> object:
    """Compiled code refuses NumPy's 2, or 2.0, for an `int`. Anything else is left as it is."""
    number = plain(value, depth=0)
    return int(number) if isinstance(number, float) and number.is_integer() else number
