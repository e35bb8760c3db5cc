"""Finding the `tunable` calls in a bot's file, which is parsed and never run."""

import ast
import warnings
from collections.abc import Mapping
from math import isfinite
from pathlib import Path

import attrs

from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.words import find, shown, unknown

EXAMPLE = 'tunable("nerve", 0.25, 0.0, 1.0)'
_PARAMETERS = ("name", "value", "low", "high")


@attrs.frozen
class Declaration:
    name: str
    value: float
    low: float
    high: float
    written: ast.expr  # Where the value stands in the file.

    @property
    def is_whole(self) -> bool:
        return all(isinstance(each, int) for each in (self.value, self.low, self.high))

    def read(self, typed: str) -> float:
        """Raises `ValueError` unless it is a value that this number may have."""
        value = float(typed)
        if not self.low <= value <= self.high or (self.is_whole and not value.is_integer()):
            raise ValueError
        return int(value) if self.is_whole else value


def declarations_in(code: bytes, source: str) -> dict[str, Declaration]:
    """By name, in the order in which they are written."""
    try:
        with warnings.catch_warnings(action="ignore"):  # The bot's own process will give them.
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise InputError(f"{source}: this is not valid Python: {error}") from None
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and _is_tunable(node)]
    found: dict[str, Declaration] = {}
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        place = f"{source}, line {call.lineno}"
        declared = _declaration(call, place)
        if find(declared.name, found):
            raise InputError(f"{place}: {shown(declared.name)} is declared twice; rename one")
        found[declared.name] = declared
    return found


def _is_tunable(call: ast.Call) -> bool:
    return "tunable" in (getattr(call.func, "id", None), getattr(call.func, "attr", None))


def _declaration(call: ast.Call, place: str) -> Declaration:
    arguments = dict(zip(_PARAMETERS, call.args, strict=False))
    arguments |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    try:
        name, value, low, high = [ast.literal_eval(arguments[each]) for each in _PARAMETERS]
        if not all(type(each) in (int, float) and isfinite(each) for each in (value, low, high)):
            raise ValueError
    except (KeyError, ValueError, TypeError, OverflowError):
        raise InputError(
            f"{place}: write out the name, the value, the lowest and the highest, as in {EXAMPLE}"
        ) from None
    if not (isinstance(name, str) and name.isidentifier()):
        raise InputError(f"{place}: a number's name is one word, as in {EXAMPLE}")
    if not low <= value <= high or low == high:
        raise InputError(f"{place}: {name} needs a range, lowest first, with {value} in it")
    return Declaration(name, value, low, high, arguments["value"])


def read_numbers(typed: Mapping[str, str], file: Path, source: str) -> dict[str, float]:
    """The values that were typed for a bot's numbers, checked against its declarations."""
    with file_errors(source):
        declarations = declarations_in(file.read_bytes(), source)
    if not declarations:
        raise InputError(f"{source}: it declares no numbers, as {EXAMPLE} would")
    numbers = {}
    for typed_name, text in typed.items():
        name = find(typed_name, declarations)
        if name is None:
            raise InputError(f"{source}: {unknown('number', typed_name, declarations)}")
        declared = declarations[name]
        try:
            numbers[name] = declared.read(text)
        except ValueError:
            raise InputError(
                f"{source}: {name} must be a {'whole number' if declared.is_whole else 'number'} "
                f"from {declared.low} to {declared.high}, not {shown(text)}"
            ) from None
    return numbers
