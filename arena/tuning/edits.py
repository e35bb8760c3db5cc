"""Every single change that may be made to a draft."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from attrs import evolve

from sixgun.agents.tactics.aims import TARGETS, Preference
from sixgun.agents.tactics.conditions import MAX_LENGTH, parse_condition
from sixgun.agents.tactics.facts import Fact
from sixgun.agents.tactics.model import Rule
from sixgun.agents.tactics.reading import MOST_KEPT
from sixgun.agents.tactics.rules import MOST_ITEMS
from sixgun.engine import InputError
from sixgun.engine.words import find, spaced

from .drafts import Draft, RuleDraft

KEEP_SCRAMBLE = "keep_scramble"
_COMPARISONS = re.compile(r"(\s+(?:and|or)\s+)", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"[+\-\u2212\u2013]?[\d.]+(?=\s*%?\s*$)")
_STEPS = {"share": (0.05, 0.15, 0.3, 0.6), "amount": (0.25, 0.5, 1, 2), "count": (1, 2, 4)}
_PREFERENCES = [word for word, target in TARGETS.items() if isinstance(target, Preference)]
_MOST_STEADIES = 3
_LONGEST_NUMBER = 20


class Edit(NamedTuple):
    """It is the same edit in any draft, so what is learned of it can be carried over."""

    rule: Rule | None
    part: str
    value: object


def edits_of(draft: Draft, pinned: Collection[Rule | str]) -> Iterator[tuple[Edit, Draft]]:
    if KEEP_SCRAMBLE not in pinned:
        kept = draft.keep_scramble
        near = [max(kept - 1, 0), min(kept + 1, MOST_KEPT), min(kept + 3, MOST_KEPT)]
        for keep in sorted({0, 1, 3, *near} - {kept}):
            yield Edit(None, KEEP_SCRAMBLE, keep), evolve(draft, keep_scramble=keep)
    for own in draft.rules:
        if own.rule in pinned:
            continue
        toggled = evolve(own, is_dropped=not own.is_dropped)
        yield Edit(own.rule, "dropped", toggled.is_dropped), _with(draft, toggled)
        restored = evolve(own, is_dropped=False)  # A dropped rule may be good with one change.
        for part, value, changed in (*_numbers(restored), *_choices(restored)):
            if changed != restored:
                yield Edit(own.rule, part, value), _with(draft, changed)
        if not own.is_dropped:
            yield from _reorderings(draft, own, pinned)


def _with(draft: Draft, changed: RuleDraft) -> Draft:
    rules = [changed if each.rule is changed.rule else each for each in draft.rules]
    return evolve(draft, rules=tuple(rules))


def _reorderings(
    draft: Draft, own: RuleDraft, pinned: Collection[Rule | str]
) -> Iterator[tuple[Edit, Draft]]:
    """Up or down past any number of rules, but never past one that is pinned."""
    peers = draft.kept(own.kind)
    place = peers.index(own)
    rest = [each for each in draft.rules if each is not own]
    # Going down one place is the next rule's going up one.
    for passed, is_down in ((peers[:place][::-1], False), (peers[place + 1 :], True)):
        for distance, other in enumerate(passed, 1):
            if other.rule in pinned:
                break
            if not (is_down and distance == 1):
                at = rest.index(other) + is_down
                rules = (*rest[:at], own, *rest[at:])
                yield Edit(own.rule, "place", (other.rule, is_down)), evolve(draft, rules=rules)


def _numbers(own: RuleDraft) -> Iterator[tuple[str, object, RuleDraft]]:
    for index, condition in enumerate(own.conditions):
        if len(condition) > MAX_LENGTH - _LONGEST_NUMBER:
            continue
        pieces = _COMPARISONS.split(condition)  # Comparisons, with the words that join them.
        for at in range(0, len(pieces), 2):
            for comparison in _other_numbers(pieces[at]):
                conditions = list(own.conditions)
                conditions[index] = "".join([*pieces[:at], comparison, *pieces[at + 1 :]])
                yield f"if {index} {at}", comparison, evolve(own, conditions=tuple(conditions))


def _other_numbers(comparison: str) -> Iterator[str]:
    try:
        test, *_ = parse_condition(comparison)
    except InputError:
        return
    number = _LAST_NUMBER.search(comparison)
    if number and test.fact.unit in _STEPS:
        scale = 100 if "%" in comparison else 1
        for value in _values_near(float(test.value), test.fact):
            yield f"{comparison[: number.start()]}{value * scale:.12g}{comparison[number.end() :]}"


def _values_near(value: float, fact: Fact) -> list[float]:
    near = [value + sign * step for step in _STEPS[fact.unit] for sign in (-1, 1)]
    return sorted({round(min(max(each, fact.low), fact.high), 2) for each in near} - {value})


def _choices(own: RuleDraft) -> Iterator[tuple[str, object, RuleDraft]]:
    action = own.rule.action
    if action.party or own.rule.aim.party:
        for target in _targets(own.target):
            if len(target) <= MOST_ITEMS:
                yield "target", target, evolve(own, target=target)
    for buy in _purchases(own.buy, action.buys):
        if len(buy) <= MOST_ITEMS:
            yield "buy", buy, evolve(own, buy=buy)
    if "shots" in action.keys:
        for shots in (1, 2, "all"):
            yield "shots", shots, evolve(own, shots=shots)


def _targets(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Without one word; with another last preference; or with the objectives put first."""
    for index in range(len(words)):
        yield words[:index] + words[index + 1 :]
    stem = words[:-1] if words and find(words[-1], _PREFERENCES) else words
    for preference in _PREFERENCES:
        if not find(preference, words):
            yield (*stem, preference)
    if stem != words and not find("most important", words):
        yield ("most important", *words)


def _purchases(bought: tuple[str, ...], offered: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """None; one fewer; or one more."""
    yield ()
    for index in range(len(bought)):
        yield bought[:index] + bought[index + 1 :]
    for extra in offered:
        already = [each for each in bought if find(each, [extra])]
        if len(already) < (_MOST_STEADIES if extra == "steady" else 1):
            yield (*bought, spaced(extra))
