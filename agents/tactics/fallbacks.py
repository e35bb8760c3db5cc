"""Loading a tactics file and its fallbacks, which end in a built-in agent.

A log must stand alone, so the text that it embeds is the file's own followed by an `[[embedded]]`
table for each fallback file. Loading that text reads no other file.
"""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sixgun.engine import InputError
from sixgun.engine.loading.files import bundled, parse_toml, read_text
from sixgun.engine.words import find, shown, unknown

from ..built_ins import BUILT_INS, is_code, load_built_in
from .player import TacticsAgent
from .reading import read_tactics

MOST_FILES = 8


class _File(NamedTuple):
    source: str
    text: str
    path: Path | None


def load_tactics(name: str, path: Path) -> TacticsAgent:
    """The agent for this file and its fallbacks. Raises `InputError` with all its mistakes."""
    text = read_text(path)
    if not parse_toml(text, str(path)):
        raise InputError(f"{path}: the file is empty; `sixgun new tactics NAME` writes a starter")
    return _load(name, _File(str(path), text, path))


def tactics_from_text(name: str, text: str) -> TacticsAgent:
    """Tactics that have no file, such as those in a log."""
    return _load(name, _File(name, text, None))


def _load(name: str, first: _File) -> TacticsAgent:
    files, chain = [first], [read_tactics(first.text, first.source, _vet_fallback)]
    embedded, whole_text = iter(chain[0].embedded), first.text
    while not (built_in := load_built_in(reference := chain[-1].fallback)):
        file = _embedded_file(first, reference, embedded) or _find(files, reference)
        if len(files) == MOST_FILES:
            raise InputError(f"{first.source}: fallback: more than {MOST_FILES} files in a row")
        if file.path:
            whole_text += _embedding(reference, file.text)
        files.append(file)
        chain.append(read_tactics(file.text, file.source, _vet_fallback))
    _embedded_file(first, "", embedded)
    return TacticsAgent(name, whole_text, chain, built_in)


def _vet_fallback(reference: str) -> str | None:
    if is_code(reference):
        return f"{shown(reference)} is code; a fallback is a built-in agent or a tactics file"
    name, _, _ = reference.partition(":")
    if find(name, ["human"]):
        return "a fallback is a built-in agent or a tactics file, and never a person"
    if find(name, BUILT_INS):
        try:
            load_built_in(reference)
        except InputError as error:
            return str(error)
    elif not (reference.lower().endswith(".toml") or find(reference, bundled("tactics"))):
        known = [each for each in (*BUILT_INS, *bundled("tactics")) if each != "human"]
        return unknown("agent", reference, known)
    return None


def _embedded_file(
    first: _File, reference: str, embedded: Iterator[tuple[str, str]]
) -> _File | None:
    for name, text in embedded:
        if name != reference:
            raise InputError(f"{first.source}: embedded: {shown(name)} isn't a fallback; remove it")
        return _File(f"{first.source}, embedded {name}", text, None)
    return None


def _find(files: list[_File], reference: str) -> _File:
    """The file that the last of these falls back on."""
    namer, personalities = files[-1], bundled("tactics")
    place = f"{namer.source}: fallback"
    if name := find(reference, personalities):
        path = personalities[name]
    elif namer.path:
        path = namer.path.parent / reference
    else:
        raise InputError(f"{place}: {shown(reference)} is a file, and this text has no folder")
    try:
        text = read_text(path)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    if any(file.path and file.path.samefile(path) for file in files):
        circle = " -> ".join([*(file.source for file in files), str(path)])
        raise InputError(f"{place}: the fallbacks go round in a circle: {circle}")
    return _File(str(path), text, path)


def _embedding(reference: str, text: str) -> str:
    quoted = partial(json.dumps, ensure_ascii=False)  # A JSON string is also a TOML one.
    return f"\n[[embedded]]\nname = {quoted(reference)}\ntext = {quoted(text)}\n"
