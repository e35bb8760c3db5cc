"""Names of entrants and scenarios, as names of files."""

import re
import unicodedata
from collections.abc import Iterable

from sixgun.engine.words import fold

_MOST_CHARACTERS, _MOST_BYTES = 40, 100  # A replay's name holds two, within 255 bytes.


def file_names(names: Iterable[str]) -> list[str]:
    """Something like each name that is safe as a file's, and differs from the others."""
    taken: dict[str, None] = {}
    for name in names:
        unique = stem = _stem(name)
        number = 1
        while unique in taken:
            number += 1
            unique = f"{stem}-{number}"
        taken[unique] = None
    return list(taken)


def _stem(name: str) -> str:
    """Its letters, marks and digits, in any script."""
    kept = "".join(each if unicodedata.category(each)[0] in "LMN" else "-" for each in fold(name))
    ending = re.sub("-+", "-", kept)[-_MOST_CHARACTERS:].encode()[-_MOST_BYTES:]
    return ending.decode(errors="ignore").strip("-") or "unnamed"
