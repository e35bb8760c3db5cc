"""In a Python bot's process: `open("weights.json")` reads the snapshot, as `__file__` does.

A file that the bot changes is its output, and is the real one from then on.
"""

import builtins
import io
import os
import sys
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR


def read_from_snapshot(root: Path) -> None:
    plain_open = io.open

    def frozen_copy_of(file: object) -> str | None:
        if not isinstance(file, str | os.PathLike):
            return None
        copy = f"{root}{os.path.abspath(file)}"
        return copy if os.path.isfile(copy) and os.path.realpath(copy) == copy else None

    def thaw(file: object) -> None:
        if copy := frozen_copy_of(file):
            with suppress(OSError):  # Another process of the bot may have got there first.
                os.unlink(copy)
                os.symlink(copy.removeprefix(str(root)), copy)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("os.rename", "os.remove", "os.truncate"):
            for path in arguments[:2]:
                thaw(path)
        elif event == "open" and arguments[2] & _WRITING:
            thaw(arguments[0])

    def append_in_place(copy: str) -> None:
        """A log beside `__file__` grows in the real folder, where no kill can lose it."""
        real = copy.removeprefix(str(root))
        if real != copy and os.path.isdir(os.path.dirname(real)) and not os.path.islink(copy):
            with suppress(OSError):
                if not os.path.exists(copy):
                    os.symlink(real, copy)
                elif os.stat(copy).st_mtime_ns == os.stat(real).st_mtime_ns:
                    thaw(real)

    @wraps(plain_open)
    def open_own(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if set(mode).isdisjoint("wax+"):
            file = frozen_copy_of(file) or file
        elif "a" in mode and isinstance(file, str | os.PathLike):
            append_in_place(os.fsdecode(os.path.abspath(file)))
        return plain_open(file, mode, *arguments, **options)

    sys.addaudithook(audit)
    # `pathlib` looks up the one, and everybody else the other.
    io.open = builtins.open = open_own
