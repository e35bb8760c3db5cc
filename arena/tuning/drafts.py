"""A variant of a tactics file: just the parts of it that `tune` may change."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from sixgun.agents.tactics.model import Rule, Tactics
from sixgun.engine.words import find


@attrs.frozen
class RuleDraft:
    kind: str
    index: int  # Among the file's rules of its kind.
    rule: Rule  # As the file has it.
    conditions: tuple[str, ...]
    target: tuple[str, ...]
    buy: tuple[str, ...]
    shots: object
    is_dropped: bool = False

    @property
    def label(self) -> str:
        return self.rule.name if self.rule.is_counted else f"{self.kind}: {self.rule.name}"

    @property
    def entries(self) -> dict[str, object]:
        """By the file's keys."""
        return {"if": self.conditions, "target": self.target, "buy": self.buy, "shots": self.shots}


@attrs.frozen
class Draft:
    keep_scramble: int
    rules: tuple[RuleDraft, ...]  # Those of one kind are together, in the order that they are read.

    def of_kind(self, kind: str) -> list[RuleDraft]:
        return [each for each in self.rules if each.kind == kind]

    def kept(self, kind: str) -> list[RuleDraft]:
        return [each for each in self.of_kind(kind) if not each.is_dropped]

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(each.kind for each in self.rules))

    def edits_to(self, changed: RuleDraft) -> dict[str, object]:
        """The entries of a rule that differ from those that it has here."""
        own = next(each for each in self.rules if each.rule is changed.rule)
        return {key: value for key, value in changed.entries.items() if value != own.entries[key]}


def spelling(table: Mapping[str, Any], key: str) -> str:
    return find(key, table) or key


def holder_of(document: Any, kind: str) -> Any:
    """The table that has the rules of this kind."""
    return document if kind == "turn" else document[spelling(document, "answers")]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def written_rules(document: Mapping[str, Any], kind: str) -> list[dict[str, Any]]:
    holder = holder_of(document, kind)
    items = as_list(holder[spelling(holder, kind)])
    return [item if isinstance(item, dict) else {"do": item} for item in items]


def first_draft(document: Mapping[str, Any], tactics: Tactics) -> Draft:
    drafts = []
    for kind, rules in tactics.rules.items():
        tables = written_rules(document, kind)
        for index, (rule, table) in enumerate(zip(rules, tables, strict=True)):
            conditions, target, buy = [
                tuple(as_list(table.get(spelling(table, key)))) for key in ("if", "target", "buy")
            ]
            shots = table.get(spelling(table, "shots"))
            drafts.append(RuleDraft(kind, index, rule, conditions, target, buy, shots))
    return Draft(tactics.keep_scramble, tuple(drafts))


def differences(old: Draft, new: Draft) -> Iterator[str]:
    """In words."""
    if new.keep_scramble != old.keep_scramble:
        yield f"keep_scramble: {old.keep_scramble} -> {new.keep_scramble}"
    for was in old.rules:
        now = next(each for each in new.rules if each.rule is was.rule)
        if now.is_dropped != was.is_dropped:
            yield f"{now.label}: {'dropped' if now.is_dropped else 'brought back'}"
        for key, value in {} if now.is_dropped else old.edits_to(now).items():
            yield f"{now.label}: {key} {_in_words(was.entries[key])} -> {_in_words(value)}"
    for kind in old.kinds:
        before, after = ([each.rule for each in draft.kept(kind)] for draft in (old, new))
        if [it for it in before if it in after] != [it for it in after if it in before]:
            yield f"order of {kind} rules: {', '.join(rule.name for rule in after)}"


def _in_words(value: object) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, tuple) else str(value or "unset")
