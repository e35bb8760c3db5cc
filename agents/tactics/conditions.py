"""Conditions, such as "vigour < 50%" or "not bleeding and ammo = 0 or distance >= 2".

`and` binds tighter than `or`. There are no brackets, and nothing is ever evaluated as code.
"""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from math import inf
from typing import Any

import attrs

from sixgun.engine import InputError
from sixgun.engine.loading.table import FLAGS
from sixgun.engine.words import find, fold, shown, spaced, unknown

from .context import Context, Play
from .facts import FACTS, Fact
from .synonyms import FOR_FACTS

MAX_LENGTH = 300
_DIGITS_COMPARED = 9  # So that a chance of one half is never a hair short of 50%.

_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_SPELLINGS = {
    "==": "=",
    "is": "=",
    "is not": "!=",
    "<>": "!=",
    "\u2260": "!=",
    "=<": "<=",
    "\u2264": "<=",
    "=>": ">=",
    "\u2265": ">=",
}
_COMPARISON = re.compile(
    r"(?P<not>not )?(?P<fact>.*?)"
    r"(?: ?(?P<sign>[<>=!\u2260\u2264\u2265]+|\bis(?: not)?\b) ?(?P<value>.*))?"
)
_NUMBER = re.compile(r"(?P<number>[+-]?(?:[0-9]{1,9}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})) ?(?P<pc>%)?")


@attrs.frozen
class FactTest:
    fact: Fact
    compare: Callable[[Any, Any], bool]
    value: float | bool | str
    negated: bool
    text: str = attrs.field(eq=False)

    def accepts(self, reading: Any) -> bool:
        if type(reading) is float and reading != inf:
            reading = round(reading, _DIGITS_COMPARED)
        return self.compare(reading, self.value) != self.negated

    def report(self, reading: Any) -> str:
        """The fact as it stands, such as "vigour 70%"."""
        name, unit = self.fact.name, self.fact.unit
        if unit == "flag":
            return name if reading else f"not {name}"
        if unit == "word":
            return f"{name} {spaced(reading)}"
        if unit == "share":
            # 29.6% mustn't be shown as the 30% that it fell short of.
            misleads = self.accepts(round(reading, 2)) != self.accepts(reading)
            return f"{name} {reading:.{2 if misleads else 0}%}"
        return f"no {name}" if reading == inf else f"{name} {round(reading, 2):g}"


@attrs.frozen
class Condition:
    """True if all the comparisons of any one alternative are."""

    alternatives: tuple[tuple[FactTest, ...], ...]

    def __iter__(self) -> Iterator[FactTest]:
        for alternative in self.alternatives:
            yield from alternative

    def holds(self, context: Context, play: Play) -> bool:
        for alternative in self.alternatives:
            for comparison in alternative:
                if not comparison.accepts(comparison.fact.read(context, play)):
                    break
            else:
                return True
        return False

    def shortfall(self, context: Context, play: Play) -> str:
        """The facts that make it false."""
        readings = [(each, each.fact.read(context, play)) for each in self]
        reports = [each.report(reading) for each, reading in readings if not each.accepts(reading)]
        return ", ".join(dict.fromkeys(reports))


def parse_condition(text: str, facts: Mapping[str, Fact] = FACTS) -> Condition:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a condition is longer than the limit of {MAX_LENGTH} characters")
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    plain = re.sub("[\u2212\u2013]", "-", plain)
    alternatives = [
        tuple(_parse_comparison(part, facts) for part in alternative.split(" and "))
        for alternative in plain.split(" or ")
    ]
    return Condition(tuple(alternatives))


def _parse_comparison(text: str, facts: Mapping[str, Fact]) -> FactTest:
    parts = _COMPARISON.fullmatch(text)
    if parts is None or not re.fullmatch(r"[^\W\d][\w \-]*", parts["fact"]):
        raise InputError(f'{shown(text)} is not a condition, which is like "vigour < 50%"')
    name = find(parts["fact"], facts)
    if name is None:
        raise InputError(unknown("fact", parts["fact"], facts, FOR_FACTS))
    fact, negated = facts[name], bool(parts["not"])
    if parts["sign"] is None:
        if fact.unit != "flag":
            raise InputError(f"{shown(text)} needs a comparison, as in {_example(fact)}")
        return FactTest(fact, operator.eq, True, negated, text)
    sign = _SPELLINGS.get(parts["sign"], parts["sign"])
    signs = ("=", "!=") if fact.unit in ("flag", "word") else tuple(_SIGNS)
    if sign not in signs:
        raise InputError(f"{shown(text)}: {name} is compared with one of {' '.join(signs)}")
    return FactTest(fact, _SIGNS[sign], _parse_value(fact, parts["value"], text), negated, text)


def _parse_value(fact: Fact, typed: str, text: str) -> float | bool | str:
    if fact.unit == "word" and (name := fold(typed.strip("'\""))):
        word = find(name, fact.words) if fact.words else name
        if word is None:
            raise InputError(unknown(fact.name, typed, fact.words))
        return word
    if fact.unit == "flag" and typed in FLAGS:
        return FLAGS[typed]
    found = _NUMBER.fullmatch(typed)
    if found is None or fact.unit in ("flag", "word"):
        raise InputError(f"{shown(text)}: expected something like {_example(fact)}")
    number = float(found["number"])
    if fact.unit != "share" and found["pc"]:
        raise InputError(f"{shown(text)}: {fact.name} is a number, not a percentage")
    if fact.unit == "share" and not found["pc"] and number > 1:
        raise InputError(f"{shown(text)}: {fact.name} is a percentage; write {typed}%")
    return round(number / 100, _DIGITS_COMPARED) if found["pc"] else number


def _example(fact: Fact) -> str:
    endings = {"flag": "", "share": " < 50%", "word": f" = {next(iter(fact.words), 'NAME')}"}
    return f'"{fact.name}{endings.get(fact.unit, " >= 2")}"'
