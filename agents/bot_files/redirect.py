"""In a Python bot's process: `open("weights.json")` reads the snapshot, as `__file__` does."""

import builtins
import io
import os
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any


def read_from_snapshot(root: Path) -> None:
    """A file that the bot opens for writing is its output, and is the real one from then on."""
    plain_open = io.open

    @wraps(plain_open)
    def open_own(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if isinstance(file, str | os.PathLike):
            real = os.path.abspath(file)
            copy = f"{root}{real}"
            if os.path.isfile(copy) and os.path.realpath(copy) == copy:
                if set(mode).isdisjoint("wax+"):
                    file = copy
                else:
                    with suppress(OSError):  # Another process of the bot may have got there first.
                        os.unlink(copy)
                        os.symlink(real, copy)
        return plain_open(file, mode, *arguments, **options)

    # `pathlib` looks up the one, and everybody else the other.
    io.open = builtins.open = open_own
