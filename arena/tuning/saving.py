"""The file that `--out` names. No file of the user's is lost to it."""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.log.names import reserve

from ..atomic_write import atomic_write, write_new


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


def save(out: Path, content: bytes, force: bool) -> tuple[Path, Path | None]:
    """Returns where it is written, and where the file that it replaces is kept, if there is one."""
    with file_errors(f"{out}: can't write it"):
        if out.is_file() and out.read_bytes() == content:
            return out, None
        if not (force and out.is_file()):
            out.resolve().parent.mkdir(parents=True, exist_ok=True)
            return write_new(out, content), None
        backup = _back_up(out)
        with atomic_write(out.resolve()) as file:
            file.buffer.write(content)
        shutil.copymode(backup, out)
    return out, backup


def _back_up(path: Path) -> Path:
    def numbered(number: int) -> Path:
        return path.with_name(f"{path.name}.{number}.bak" if number else f"{path.name}.bak")

    backup = reserve(numbered, first=0)
    shutil.copy2(path, backup)
    return backup
