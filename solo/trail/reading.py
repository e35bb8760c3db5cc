"""Reading the story's parts: conditions, beats and choices."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, cast

import attrs

from sixgun.engine.loading.table import TomlTable
from sixgun.engine.model.sheet import SEVERITIES, Severity
from sixgun.engine.words import find, fold, unknown

from .conditions import MEASURES, Bound, RideCondition
from .model import Beat, Choice, Story
from .ride import TALLIES

MAX_DAYS = 3650
MAX_DOLLARS = 10_000
MAX_BEATS = 50
MAX_CHOICES = 20
_MAX_MEASURE = 1_000_000
_MAX_DEPTH = 16
_FIGHT_KEYS = ("set", "bring", "without", "no_fight")

Cast = Collection[str] | None  # Who is in the fight that a beat leads to; None if it leads to none.


@attrs.frozen
class _Mention:
    table: TomlTable
    key: str
    what: str
    name: str


@attrs.define
class StoryReader:
    """Names may be used before they are brought in, so `check_names` looks them all up last."""

    weapons: Collection[str]
    memories: list[str] = attrs.Factory(list)
    _mentions: list[_Mention] = attrs.Factory(list)

    def check_names(
        self, people: list[str] | None, stops: list[str], characters: list[str], levels: list[str]
    ) -> None:
        known = {
            "memory": self.memories,
            "person": people,
            "stop": stops,
            "character": characters,
            "difficulty": levels,
        }
        for mention in self._mentions:
            names = known[mention.what]
            if names is not None and not find(mention.name, names):
                mention.table.complain(mention.key, unknown(mention.what, mention.name, names))

    def _names(self, table: TomlTable, key: str, what: str) -> tuple[str, ...]:
        names = table.names(key)
        self._mentions += [_Mention(table, key, what, name) for name in names]
        return tuple(names)

    def condition(self, table: TomlTable) -> RideCondition:
        bounds = []
        for measure in MEASURES:
            low = table.optional_number(f"min_{measure}", -_MAX_MEASURE, _MAX_MEASURE)
            high = table.optional_number(f"max_{measure}", -_MAX_MEASURE, _MAX_MEASURE)
            if low is not None and high is not None and low > high:
                table.complain("", f"min_{measure} is above max_{measure}, so this can never hold")
            if low is not None or high is not None:
                bounds.append(Bound(measure, low, high))
        completed = table.flag("completed")
        return RideCondition(
            bounds=tuple(bounds),
            characters=self._names(table, "character", "character"),
            difficulties=self._names(table, "difficulty", "difficulty"),
            did=self._names(table, "did", "memory"),
            did_not=self._names(table, "did_not", "memory"),
            dead=self._names(table, "dead", "person"),
            alive=self._names(table, "alive", "person"),
            won=self._names(table, "won", "stop"),
            lost=self._names(table, "lost", "stop"),
            completed=completed if "completed" in table else None,
        )

    def story(self, table: TomlTable, key: str, fighters: Cast = None) -> Story:
        """A text, a beat, or a list of both."""
        return tuple(
            self._text_or_beat(table, f"{key}[{index}]", value, fighters)
            for index, value in enumerate(at_most(MAX_BEATS, table, key))
        )

    def _text_or_beat(self, table: TomlTable, key: str, value: object, fighters: Cast) -> Beat:
        entries = {"text": value} if isinstance(value, str) else value
        return self._beat(table.as_table(key, entries), fighters)

    def _beat(self, table: TomlTable, fighters: Cast) -> Beat:
        gains = {name: table.number(name, -100, 100) for name in TALLIES}
        beat = Beat(
            when=self.condition(table.table("when")),
            text=table.text("text"),
            gains={name: gain for name, gain in gains.items() if gain},
            days=table.number("days", 0, MAX_DAYS),
            dollars=table.number("dollars", -MAX_DOLLARS, MAX_DOLLARS),
            remember=tuple(table.names("remember")),
            kill=self._names(table, "kill", "person"),
            wound=_severities(table, "wound"),
            heal=_severities(table, "heal"),
            weapons=tuple(table.words("weapons", self.weapons, "weapon")),
            aspects=tuple(table.names("aspects")),
            end=table.flag("end"),
        )
        self.memories += beat.remember
        if fighters is not None:
            return _with_staging(beat, table, fighters)
        for key in _FIGHT_KEYS:
            if table.raw(key) is not None:
                table.complain(key, "no fight follows this; move it to a stop's story or choices")
        return beat

    def choices(self, table: TomlTable, key: str, fighters: Cast = None) -> tuple[Choice, ...]:
        return tuple(
            self._choice(table.as_table(f"{key}[{index}]", value), fighters)
            for index, value in enumerate(at_most(MAX_CHOICES, table, key))
        )

    def _choice(self, table: TomlTable, fighters: Cast) -> Choice:
        table.require("label", '"Call him out"')
        beat = self._beat(table, fighters)
        prices = [
            Bound(name, low=-gain)
            for name, gain in {**beat.gains, "dollars": beat.dollars}.items()
            if gain < 0 and name in ("fate_points", "jokers", "dollars")
        ]
        when = attrs.evolve(beat.when, bounds=(*beat.when.bounds, *prices))
        challenge = self.condition(table.table("challenge"))
        refused = self._text_or_beat(table, "refused", table.raw("refused"), fighters)
        if "refused" in table:
            table.require("challenge", "{ min_honor = 2 }")
        return Choice(
            label=table.name("label"),
            hint=table.text("hint"),
            beat=attrs.evolve(beat, when=when),
            challenge=challenge if "challenge" in table else None,
            refused=refused,
        )


def at_most(limit: int, table: TomlTable, key: str) -> list[Any]:
    items = table.items(key)
    if len(items) > limit:
        table.complain(key, f"{len(items)} are more than the limit of {limit}")
        table.problems.stop()
    return items


def named_tables(root: TomlTable, key: str, limit: int) -> list[TomlTable]:
    at_most(limit, root, key)
    tables = root.tables(key)
    for table in tables:
        table.require("name", '"Dry Fork"')
        table.owner = table.name("name")
    check_distinct(root, key, [table.owner for table in tables])
    return tables


def check_distinct(root: TomlTable, key: str, names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in filter(None, names):
        if fold(name) in seen:
            root.complain(key, f"two are called {name!r}; rename one")
        seen.add(fold(name))


def _severities(table: TomlTable, key: str) -> tuple[Severity, ...]:
    return cast(tuple[Severity, ...], tuple(table.words(key, SEVERITIES, "severity")))


def _with_staging(beat: Beat, table: TomlTable, fighters: Collection[str]) -> Beat:
    def named(key: str) -> tuple[str, ...]:
        # With no names to go by, the fight itself was unreadable, and that has been reported.
        return tuple(table.words(key, fighters, "combatant") if fighters else table.names(key))

    return attrs.evolve(
        beat,
        changes=changes_in(table),
        bring=named("bring"),
        without=named("without"),
        no_fight=table.flag("no_fight"),
    )


def changes_in(table: TomlTable) -> dict[str, Any]:
    """Read its `set`."""
    changes = table.raw("set") or {}
    if not isinstance(changes, dict):
        table.complain("set", 'expected a table, as in set = { opening.kind = "duel" }')
        return {}
    return dict(_flattened(changes))


def _flattened(changes: Mapping[str, Any], depth: int = 0) -> Iterator[tuple[str, Any]]:
    """TOML reads a dotted key as nested tables. This puts the dots back."""
    for key, value in changes.items():
        if isinstance(value, dict) and value and depth < _MAX_DEPTH:
            for rest, leaf in _flattened(value, depth + 1):
                yield f"{key}.{rest}", leaf
        else:
            yield key, value
