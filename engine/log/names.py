"""Taking a name that no file has yet, even when other processes are after the same one."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from ..words import fold, slug

_make_file = partial(Path.touch, exist_ok=False)


def reserve(
    numbered: Callable[[int], Path], first: int = 1, make: Callable[[Path], None] = _make_file
) -> Path:
    """Make an empty file, or whatever `make` makes, at the first number that is free."""
    paths = map(numbered, count(first))
    while True:
        path = next(paths)
        with suppress(FileExistsError):
            make(path)
            return path


def reserve_log(folder: Path, scenario_name: str, seed: int) -> Path:
    """Make an empty file with a fresh name for this fight's log."""
    in_ascii = unicodedata.normalize("NFKD", fold(scenario_name)).encode("ascii", "ignore").decode()
    stem = slug(in_ascii, for_punctuation="")[:40].strip("-") or "fight"

    def numbered(number: int) -> Path:
        suffix = f"-{number}" if number > 1 else ""
        return folder / f"{stem}-{seed}{suffix}.jsonl"

    folder.mkdir(parents=True, exist_ok=True)
    return reserve(numbered)


def reserve_beside(log: Path, label: str) -> Path:
    """Make an empty file such as `game.undone-1.jsonl` beside `game.jsonl`."""
    return reserve(lambda number: log.with_name(f"{log.stem}.{label}-{number}{log.suffix}"))
