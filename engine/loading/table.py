"""Reading a TOML table as people write one, and gathering all of a file's problems at once.

A getter that meets a bad value records the problem and gives the default, so that reading can go
on. `Problems.check` then raises them together, along with every key that nothing asked for.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from inspect import get_annotations
from typing import Any, NoReturn, TypeVar

import msgspec

from ..errors import InputError
from ..records import replace
from ..words import find, fold_term, shown, unknown

Record = TypeVar("Record", bound=msgspec.Struct)

MAX_NAME_LENGTH = 100
MAX_LIST_LENGTH = 10_000
_MOST_REPORTED = 50
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,18}")
_SURROGATE = re.compile("[\ud800-\udfff]")  # What bytes that aren't UTF-8 become in an argument.
FLAGS = {"true": True, "yes": True, "false": False, "no": False}


class Problems:
    def __init__(self, source: str) -> None:
        self.source = source
        self.messages: list[str] = []
        self.tables: list[TomlTable] = []

    def add(self, place: str, message: str) -> None:
        line = ": ".join(part for part in (self.source, place, message) if part)
        if line not in self.messages:
            self.messages.append(line)
        if len(self.messages) >= _MOST_REPORTED:
            self.messages.append(f"{self.source}: and perhaps more")
            self.stop()

    def stop(self) -> NoReturn:
        """Give up on the file with the problems found so far."""
        raise InputError("\n".join(self.messages))

    def check(self) -> None:
        for table in self.tables:
            table.report_strays()
        if self.messages:
            self.stop()


class TomlTable:
    def __init__(
        self,
        entries: Mapping[str, Any],
        problems: Problems,
        place: str = "",
        *,
        noun: str = "key",
        owner: str = "",
    ) -> None:
        self.problems, self.place = problems, place
        self.noun = noun  # What its keys are, as in "unknown skill".
        self.owner = owner  # Whose table it is, to help a reader find it.
        self._asked: dict[str, str] = {}
        self._homes: dict[str, str] = {}
        self._entries: dict[str, tuple[str, Any]] = {}
        for key, value in entries.items():
            if value is None:  # TOML has no null, so from Python or JSON it means "left out".
                continue
            if twin := self._entries.get(fold_term(key)):
                self.complain(
                    "", f"{shown(twin[0])} and {shown(key)} are one key; keep one of them"
                )
            self._entries[fold_term(key)] = key, value
        problems.tables.append(self)

    def __contains__(self, key: str) -> bool:
        return fold_term(key) in self._entries

    def written_keys(self) -> list[str]:
        return [key for key, _ in self._entries.values()]

    def _place_of(self, key: str) -> str:
        return ".".join(part for part in (self.place, key) if part)

    def complain(self, key: str, message: str) -> None:
        self.problems.add(
            self._place_of(key), f"{message} (in {self.owner})" if self.owner else message
        )

    def redirect(self, keys: Iterable[str], home: str) -> None:
        """Say where these keys belong, should any turn up here."""
        self._homes |= dict.fromkeys(map(fold_term, keys), home)

    def report_strays(self) -> None:
        for identity, (key, _) in self._entries.items():
            if identity in self._asked:
                continue
            if home := self._homes.get(identity):
                self.complain("", f"unknown {self.noun} {shown(key)}; it belongs {home}")
            else:
                self.complain("", unknown(self.noun, key, self._asked.values()))

    def raw(self, key: str) -> Any:
        """The value as it was written, or None."""
        self._asked[fold_term(key)] = key
        return self._entries.get(fold_term(key), (key, None))[1]

    def require(self, key: str, example: str) -> None:
        if key not in self:
            self.complain("", f"{key!r} is missing; add something like {key} = {example}")

    def items(self, key: str, most: int = MAX_LIST_LENGTH) -> list[Any]:
        """A list. One value stands for a list of one."""
        value = self.raw(key)
        if not isinstance(value, list | tuple):
            return [] if value is None else [value]
        if len(value) > most:
            self.complain(key, f"{len(value)} items are more than the limit of {most}")
            return []
        return list(value)

    def table(self, key: str, noun: str = "key") -> "TomlTable":
        return self.as_table(key, self.raw(key), noun)

    def tables(self, key: str, most: int = MAX_LIST_LENGTH) -> list["TomlTable"]:
        items = self.items(key, most)
        return [self.as_table(f"{key}[{index}]", each) for index, each in enumerate(items)]

    def as_table(self, key: str, value: object, noun: str = "key") -> "TomlTable":
        if value is not None and not isinstance(value, dict):
            self.complain(key, f"expected a table of keys and values, not {shown(value)}")
        entries = value if isinstance(value, dict) else {}
        return TomlTable(entries, self.problems, self._place_of(key), noun=noun, owner=self.owner)

    def text(self, key: str, default: str = "") -> str:
        value = self.raw(key)
        text = None if value is None else self._as_text(key, value, "text")
        return default if text is None else re.sub(r"\r\n?", "\n", text).strip()

    def _as_text(self, key: str, value: object, what: str) -> str | None:
        if not isinstance(value, str):
            self.complain(key, f"expected {what} in quotes, not {shown(value)}")
        elif _SURROGATE.search(value):
            self.complain(key, f"{shown(value)} is not UTF-8")
        else:
            return value
        return None

    def name(self, key: str, default: str = "") -> str:
        value = self.raw(key)
        return default if value is None else self.as_name(key, value) or default

    def names(self, key: str, most: int = MAX_LIST_LENGTH) -> list[str]:
        return [name for value in self.items(key, most) if (name := self.as_name(key, value))]

    def as_name(self, key: str, value: object) -> str:
        text = self._as_text(key, value, "a name")
        if text is None:
            return ""
        name = tidy(text)
        if not fold_term(name) or len(name) > MAX_NAME_LENGTH:
            self.complain(
                key, f"a name has 1 to {MAX_NAME_LENGTH} characters, unlike {shown(value)}"
            )
            return ""
        return name

    def word(self, key: str, known: Collection[str], what: str, default: str = "") -> str:
        """One of the `known` words, however it is spelled."""
        value = self.raw(key)
        return default if value is None else self.as_word(key, value, known, what) or default

    def words(
        self, key: str, known: Collection[str], what: str, most: int = MAX_LIST_LENGTH
    ) -> list[str]:
        items = self.items(key, most)
        return [word for each in items if (word := self.as_word(key, each, known, what))]

    def as_word(self, key: str, value: object, known: Collection[str], what: str) -> str:
        typed = self.as_name(key, value)
        if typed in known or not typed:
            return typed
        word = find(typed, known)
        if word is None:
            self.complain(key, unknown(what, typed, known))
        return word or ""

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key)
        if isinstance(value, str):
            value = FLAGS.get(value.strip().lower(), value)
        if value is not None and not isinstance(value, bool):
            self.complain(key, f"expected true or false, not {shown(value)}")
        return value if isinstance(value, bool) else default

    def number(self, key: str, low: int, high: int, default: int = 0) -> int:
        number = self.optional_number(key, low, high)
        return default if number is None else number

    def optional_number(self, key: str, low: int, high: int) -> int | None:
        value = self.raw(key)
        return None if value is None else self.as_number(key, value, low, high)

    def numbers(self, key: str, low: int, high: int) -> tuple[int, ...]:
        numbers = [self.as_number(key, value, low, high) for value in self.items(key)]
        return tuple(number for number in numbers if number is not None)

    def as_number(self, key: str, value: object, low: int, high: int) -> int | None:
        number = whole_number(value)
        if number is None or not low <= number <= high:
            self.complain(key, f"expected a whole number from {low} to {high}, not {shown(value)}")
            return None
        return number

    def numbers_of(self, defaults: Record) -> Record:
        """A record with this table's values for its flags, and for its numbers that have ranges."""
        changes: dict[str, int] = {}
        for key, annotation in _annotations(type(defaults)).items():
            if annotation is bool:
                changes[key] = self.flag(key, getattr(defaults, key))
            for limits in getattr(annotation, "__metadata__", ()):
                changes[key] = self.number(key, limits.ge, limits.le, getattr(defaults, key))
        return replace(defaults, **changes)


@cache
def _annotations(kind: type) -> dict[str, Any]:
    return get_annotations(kind, eval_str=True)


def tidy(name: str) -> str:
    """A name without stray spaces, and with its accents composed however they were typed."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def whole_number(value: object) -> int | None:
    """3, 3.0 and "+3" are all 3. 2.5 and true are not whole numbers."""
    if isinstance(value, str):
        typed = value.strip().replace("\u2212", "-")
        return int(typed) if _WHOLE_NUMBER.fullmatch(typed) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return value if isinstance(value, int) and not isinstance(value, bool) else None
