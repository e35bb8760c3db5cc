"""Making the paths in a tactics file lead to the same files from another folder."""

import os
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sixgun.engine.words import fold

from .drafts import as_list, spelling
from .toml_files import as_text, encoded_like, with_values


def relocated(content: bytes, old: Path, new: Path) -> bytes:
    old, new = old.resolve(), new.resolve()
    if old == new:
        return content
    document = tomllib.loads(as_text(content))
    paths = [
        (table, key) for table, key in _paths_in(document, old) if not os.path.isabs(table[key])
    ]
    for table, key in paths:
        table[key] = Path(os.path.relpath(old, new), table[key]).as_posix()
    return encoded_like(content, with_values(as_text(content), document)) if paths else content


def _paths_in(document: Any, folder: Path) -> Iterator[tuple[Any, str]]:
    """Each as a table, and its key there."""
    key = spelling(document, "fallback")
    if _is_tactics_file(document.get(key)) and spelling(document, "embedded") not in document:
        yield document, key
    for test in as_list(document.get(spelling(document, "test"))):
        key = spelling(test, "scenario")
        if isinstance(test[key], dict):  # Then the agents that it seats are found from here.
            yield from _agents_in(test)
        elif any(os.path.isfile(folder / f"{test[key]}{end}") for end in ("", ".toml")):
            yield test, key


def _agents_in(table: Any) -> Iterator[tuple[Any, str]]:
    for key, value in table.items():
        if fold(key.rpartition(".")[2]) == "agent" and _is_tactics_file(value):
            yield table, key
        for item in as_list(value):
            if isinstance(item, dict):
                yield from _agents_in(item)


def _is_tactics_file(value: object) -> bool:
    return isinstance(value, str) and value.lower().endswith(".toml")
