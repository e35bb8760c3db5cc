"""`--set KEY=VALUE`: changes to a scenario, made to its document before it is checked."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..model.ruleset import EARLIER_DEFAULTS, RULES_VERSION, SET_BY_PRESET
from ..words import fold, fold_term, shown, unknown
from .files import MAX_FILE_BYTES, parse_toml
from .plain import plain
from .sheets import MAX_COMBATANTS
from .table import Problems, whole_number

Document = dict[str, Any]

_SECTIONS = ("name", "description", "rules", "opening", "weapons", "script")
_NUMBERED = ("objectives", "props", "triggers")
_MAX_DEPTH = 16


def parse_value(text: str) -> object:
    """A TOML value or, since shells eat quotes, plain text: `3`, `[0, -1]`, `wild`, `[a, b]`."""
    text = text.strip()
    try:
        (value,) = parse_toml(f"value = {text}", "value").values()
    except (InputError, ValueError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [parse_value(item) for item in text[1:-1].split(",")]
        return text
    return value


def override_all(
    document: Document,
    settings: Mapping[str, object],
    source: str,
    rules_version: int = RULES_VERSION,
) -> None:
    """Make every change, or report all that can't be made. A preset never undoes the others."""
    problems = Problems(source)
    for key in sorted(settings, key=lambda key: not _is_preset(key)):
        try:
            override(document, key, settings[key], rules_version)
        except InputError as error:
            problems.add("", str(error))
    problems.check()


def _is_preset(key: str) -> bool:
    return [fold(part) for part in key.split(".")] == ["rules", "preset"]


def override(
    document: Document, key: str, value: object, rules_version: int = RULES_VERSION
) -> None:
    parts, value = key.split("."), plain(value)
    if len(parts) > _MAX_DEPTH or not all(map(fold, parts)):
        raise InputError(
            f"can't set {shown(key)}: a key is like rules.step_cost or sheriff.skills.guns"
        )
    section = fold(parts[0])
    if _is_preset(key):
        _forget_preset(_child(document, "rules", key), rules_version)
    if [fold(part) for part in parts] == ["opening", "kind"] and fold(str(value)) == "standoff":
        opening = _child(document, "opening", key)
        opening.pop(_spelling(opening, "between"), None)  # The replaced opening's duellists.
    if section in _NUMBERED and len(parts) > 1:
        _assign_in_block(document, parts, value, key)
        return
    if section in (*_SECTIONS, *_NUMBERED):
        _assign(document, parts, value, key)
        return
    if section in ("zones", "combatants"):
        parts = parts[1:]
    blocks = _blocks(document, "zones" if section == "zones" else "combatants")
    # A name may hold full stops of its own, so the longest that fits is tried first.
    for length in range(len(parts) - 1, 0, -1):
        if chosen := _named(blocks, fold(".".join(parts[:length]))):
            for block in chosen:
                _assign(block, parts[length:], value, key)
            return
    names = [name for block in blocks if (name := _text(block, "name"))]
    if len(parts) < 2:
        example = "zones.NAME.cover" if section == "zones" else "rules.KEY or NAME.KEY"
        raise InputError(f"can't set {shown(key)}: say what to change and whose, as in {example}")
    if section == "zones":
        raise InputError(f"can't set {shown(key)}: {unknown('zone', parts[0], names)}")
    names += [side for block in blocks if (side := _text(block, "side"))]
    names += [*_SECTIONS, "zones"]
    raise InputError(f"can't set {shown(key)}: {unknown('name', parts[0], names)}")


def _assign_in_block(document: Document, parts: list[str], value: object, key: str) -> None:
    """The block is given by its name or, as messages count them, by its number from 0."""
    section, which, *rest = parts
    for index, block in enumerate(_blocks(document, section)):
        if rest and fold(which) in (str(index), fold(_text(block, "name"))):
            _assign(block, rest, value, key)
            return
    example = "objectives.0.rounds or props.NAME.zone"
    raise InputError(f"can't set {shown(key)}: name a block that is there, as in {example}")


def _forget_preset(rules: Document, rules_version: int) -> None:
    """A new preset replaces what presets set, and keeps the scenario's other numbers."""
    for key in SET_BY_PRESET:
        if key not in EARLIER_DEFAULTS.get(rules_version, {}):  # Then the same in every preset.
            rules.pop(_spelling(rules, key), None)


def _spelling(table: Document, key: str) -> str:
    return next((written for written in table if fold_term(written) == fold_term(key)), key)


def _get(table: Document, key: str) -> Any:
    return table.get(_spelling(table, key))


def _text(table: Document, key: str) -> str:
    value = _get(table, key)
    return value if isinstance(value, str) else ""


def _child(table: Document, key: str, whole_key: str) -> Document:
    """The table under a key, copied first: the members of a counted block share theirs."""
    key = _spelling(table, key)
    child = table.get(key, {})
    if not isinstance(child, dict):
        raise InputError(f"can't set {shown(whole_key)}: {key} is not a table; set the whole of it")
    table[key] = copied = dict(child)
    return copied


def _assign(table: Document, parts: list[str], value: object, whole_key: str) -> None:
    for part in parts[:-1]:
        table = _child(table, part, whole_key)
    table[_spelling(table, parts[-1])] = value


def _blocks(document: Document, key: str) -> list[Document]:
    blocks = _get(document, key)
    if isinstance(blocks, list) and all(isinstance(block, dict) for block in blocks):
        return blocks
    return [blocks] if isinstance(blocks, dict) else []


def _named(blocks: list[Document], who: str) -> list[Document]:
    """The blocks with this name, side or group, or the one member of a counted block."""
    for key in ("name", "side", "group"):
        if chosen := [block for block in blocks if fold(_text(block, key)) == who]:
            return chosen
    for index, block in enumerate(blocks):
        members = _members(block) if who.rpartition("_")[0] == fold(_text(block, "name")) else []
        if chosen := [member for member in members if fold(_get(member, "name")) == who]:
            blocks[index : index + 1] = members
            return chosen
    return []


def _size(block: Document) -> int:
    try:
        return len(repr(block))
    except RecursionError:
        return MAX_FILE_BYTES


def _members(block: Document) -> list[Document]:
    name, count = _text(block, "name"), whole_number(_get(block, "count"))
    if count is None or not 1 < count <= MAX_COMBATANTS:
        return []
    if count * _size(block) > MAX_FILE_BYTES:
        raise InputError(f"can't single out one {name}: so many copies are over the limit of 1 MB")
    shared = {_spelling(block, "count"): 1, _spelling(block, "group"): _get(block, "group") or name}
    return [
        block | shared | {_spelling(block, "name"): f"{name} {number}"}
        for number in range(1, count + 1)
    ]
