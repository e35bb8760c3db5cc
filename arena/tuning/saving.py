"""The file that `--out` names. Whatever was there is refused, or else kept beside it."""

import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile

from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors

from ..atomic_write import atomic_write


def check_out(out: Path, tuned: Path, fallbacks: Iterable[Path], force: bool) -> None:
    """Refuse now what would go wrong after a long run."""
    suffix = ".py" if tuned.suffix.lower() == ".py" else ".toml"
    if out.suffix.lower() != suffix:
        raise InputError(f"{out}: its name must end in {suffix}, or it couldn't be seated")
    with file_errors(f"{out}: can't write it"):
        if out.exists() and not out.is_file():
            raise InputError(f"{out}: this is not an ordinary file")
        if out.exists() and any(map(out.samefile, fallbacks)):
            raise InputError(f"{out}: {tuned.name} falls back on it; choose another name")
        if out.exists() and not force:
            raise InputError(
                f"{out}: it is there already; choose another name, or add --force to replace it "
                "and keep the old one as a .bak file"
            )
        nearest = next(each for each in out.resolve().parents if each.exists())
        TemporaryFile(dir=nearest).close()


def save(out: Path, content: bytes) -> Path | None:
    """Returns where the file that it replaces is kept, if there is one."""
    with file_errors(f"{out}: can't write it"):
        if out.is_file() and out.read_bytes() == content:
            return None
        backup = _back_up(out) if out.is_file() else None
        out.resolve().parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(out.resolve()) as file:
            file.buffer.write(content)
        if backup:
            shutil.copymode(backup, out)
    return backup


def _back_up(path: Path) -> Path:
    names = (f"{path.name}{f'.{number}' if number else ''}.bak" for number in count())
    backup = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    shutil.copy2(path, backup)
    return backup
