"""Telling a scenario, a trail and a tactics file apart by their keys."""

import difflib
from typing import Any, Literal

from ..words import find, fold

FileKind = Literal["scenario", "trail", "tactics"]

# The top-level keys that tell one kind from another, the surest first.
_SIGNS: dict[str, FileKind] = {
    "stops": "trail",
    "route": "trail",
    "combatants": "scenario",
    **dict.fromkeys(["turn", "answers", "fallback", "keep_scramble", "test"], "tactics"),
    "characters": "trail",
    **dict.fromkeys(["zones", "rules", "opening"], "scenario"),
}


def kind_of(document: dict[str, Any]) -> FileKind | None:
    keys = [fold(key) for key in document]
    if any(map(_has_rules, [document, *document.values()])):
        keys.append("turn")  # Whatever key they are under, the tactics' reader can say what to do.
    for likeness in (1.0, 0.8):  # So that a misspelled key gets its own reader's suggestion.
        for sign, kind in _SIGNS.items():
            if difflib.get_close_matches(sign, keys, cutoff=likeness):
                return kind
    return None


def _has_rules(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, dict) and find("do", item) for item in items)
