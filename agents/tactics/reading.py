"""Reading the text of a tactics file, and gathering all of its problems at once."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sixgun.engine.game import MAX_SEED
from sixgun.engine.loading.files import parse_toml
from sixgun.engine.loading.setting import read_blocks
from sixgun.engine.loading.table import Problems, TomlTable
from sixgun.engine.model.ruleset import MAX_ROUNDS
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.words import fold, shown

from .answers import ANSWERS
from .model import Expectation, FileTest, Rule, Tactics
from .rules import read_rule

MOST_RULES = 200  # For one kind of request.
MOST_TRIALS = 200
MOST_KEPT = 100  # Scramble.
_TOP_KEYS = ("name", "description", "fallback", "keep_scramble", "turn")


def read_tactics(text: str, source: str, vet_fallback: Callable[[str], str | None]) -> Tactics:
    """`vet_fallback` says what is wrong with a fallback, if anything is."""
    problems = Problems(source)
    root = TomlTable(parse_toml(text, source), problems)
    if "combatants" in root:
        root.complain("", "this is a scenario, and not a tactics file")
        problems.stop()
    fallback = root.text("fallback", "gunslinger")
    if problem := vet_fallback(fallback):
        root.complain("fallback", problem)
    tactics = Tactics(
        source=source,
        name=root.name("name", Path(source).stem),
        description=root.text("description"),
        fallback=fallback,
        keep_scramble=root.number("keep_scramble", 0, MOST_KEPT),
        rules=_read_all_rules(root),
        trials=tuple(map(_read_trial, read_blocks(root, "test", MOST_TRIALS))),
        embedded=tuple((it.text("name"), it.text("text")) for it in _embedded(root)),
    )
    _redirect_strays(root)
    problems.check()
    return tactics


def _redirect_strays(root: TomlTable) -> None:
    """TOML gives a key to the last [heading] above it, which is seldom what its writer meant."""
    for table in root.problems.tables:
        table.redirect(_TOP_KEYS, "at the top of the file, above the first [heading]")
    root.redirect(ANSWERS, "under [answers]")
    root.redirect(
        ("rules", "rule", "tactics", "actions", "if", "do"),
        """under the key 'turn', as in turn = [{ if = "ammo = 0", do = "reload" }] or [[turn]]""",
    )


def _embedded(root: TomlTable) -> list[TomlTable]:
    return root.tables("embedded") if "embedded" in root else []  # Never suggested for a typo.


def _read_all_rules(root: TomlTable) -> dict[RequestKind, tuple[Rule, ...]]:
    answers = root.table("answers", "kind of request")
    tables: dict[RequestKind, list[TomlTable]] = {"turn": read_blocks(root, "turn", MOST_RULES)}
    for kind in ANSWERS:
        tables[kind] = _answer_tables(answers, kind)
    rules: dict[RequestKind, tuple[Rule, ...]] = {}
    names: set[str] = set()
    for kind, listed in tables.items():
        for number, table in enumerate(listed, 1):
            if rule := read_rule(table, kind, number):
                rules[kind] = (*rules.get(kind, ()), rule)
            if rule and rule.is_counted:
                if fold(rule.name) in names:
                    table.complain("name", "another rule has this name; rename one")
                names.add(fold(rule.name))
    return rules


def _answer_tables(answers: TomlTable, kind: str) -> list[TomlTable]:
    """A bare word stands for a rule with nothing but its `do`."""
    items = answers.items(kind, MOST_RULES)
    return [
        answers.as_table(
            f"{kind}[{index}]" if len(items) > 1 else kind,
            item if isinstance(item, dict) else {"do": item},
        )
        for index, item in enumerate(items)
    ]


def _read_trial(table: TomlTable) -> FileTest:
    table.require("scenario", '"main-street"')
    inline, expect, after = table.raw("scenario"), table.table("expect"), table.table("after")
    if not expect.written_keys():
        table.complain("", 'it expects nothing; add something like expect = { rustler = "reload" }')
    settings = table.raw("set")
    if not isinstance(settings, dict | None):
        table.complain("set", f'expected {{ "rustler.zone" = "jail" }}, not {shown(settings)}')
    return FileTest(
        place=table.place,
        name=table.name("name"),
        scenario=inline if isinstance(inline, dict) else table.text("scenario"),
        settings=dict(_flattened(settings)) if isinstance(settings, dict) else {},
        after={who: after.names(who) for who in after.written_keys()},
        request=table.word("request", ["turn", *ANSWERS], "kind of request"),
        round=table.optional_number("round", 0, MAX_ROUNDS),
        seed=table.optional_number("seed", -MAX_SEED, MAX_SEED),
        expectations=tuple(_read_expectations(expect)),
    )


def _read_expectations(expect: TomlTable) -> Iterator[Expectation]:
    for who in expect.written_keys():
        if not expect.items(who):
            expect.complain(who, 'expected an action or a rule, such as "reload"')
        for what in expect.names(who):
            yield Expectation(who, what)


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Without its quotes, TOML makes a key like rustler.zone a table, which must mean the same."""
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
