"""Writing a file so that nobody ever sees half of it, and a failure leaves the old one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from sixgun.engine.log.names import reserve_beside


@contextmanager
def atomic_write(path: Path, sync: bool = True, may_replace: bool = True) -> Iterator[TextIO]:
    temporary = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with temporary.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if not may_replace:
            path.touch(exist_ok=False)  # A hard link would do too, but not every disk has them.
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_new(path: Path, content: bytes) -> Path:
    """Write a file here or, if the name is taken, beside it. Says where it went."""
    try:
        with atomic_write(path.resolve(), may_replace=False) as file:
            file.buffer.write(content)
    except FileExistsError:
        path = reserve_beside(path, "new")
        with atomic_write(path) as file:
            file.buffer.write(content)
    return path


def write_if_changed(path: Path, text: str) -> None:
    """For thousands of files that can be made again, where waiting on the disk would be slow."""
    content = text.encode(errors="backslashreplace")
    if not (path.is_file() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path, sync=False) as file:
            file.write(text)
