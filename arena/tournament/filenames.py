"""Names of entrants and scenarios, as names of files."""

from collections.abc import Iterable

from sixgun.engine.words import fold, slug

SHORT, LONG = 40, 100  # Characters.
_MOST_BYTES = 100  # A replay's name holds two, within 255 bytes.


def file_names(names: Iterable[str], in_use: Iterable[str] = (), length: int = SHORT) -> list[str]:
    """Something like each name that is safe as a file's, and differs from the others."""
    taken, chosen = set(in_use), []
    for name in names:
        unique = stem = _stem(name, length)
        number = 1
        while unique in taken:
            number += 1
            unique = f"{stem}-{number}"
        taken.add(unique)
        chosen.append(unique)
    return chosen


def _stem(name: str, length: int) -> str:
    ending = slug(fold(name))[-length:].encode()[-_MOST_BYTES:]
    return ending.decode(errors="ignore").strip("-") or "unnamed"
