"""The file that `--html` names."""

from pathlib import Path
from tempfile import TemporaryFile

from sixgun.agents.console import warn
from sixgun.arena.atomic_write import atomic_write, write_new
from sixgun.arena.page_check import check_replaceable, is_replaceable
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors


def check_page(path: Path) -> None:
    """Refuse now what would go wrong after a long run."""
    with file_errors(f"{path}: can't write the page"):
        check_replaceable(path)
        if path.is_file():
            path.open("r+b").close()
        elif not path.exists():
            # Permissions don't tell: root has them all, even where nothing can be made.
            nearest = next(each for each in path.absolute().parents if each.exists())
            TemporaryFile(dir=nearest).close()


def write_page(path: Path, page: str) -> None:
    """Somebody's file may have taken the name since `check_page`. Then both are kept."""
    content = page.encode(errors="backslashreplace")
    with file_errors(f"{path}: can't write the page"):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # A pipe or a device, which must stay one.
            path.write_bytes(content)
        elif is_replaceable(path):
            with atomic_write(path.resolve()) as file:
                file.write(page)
        elif (written := write_new(path, content)) != path:
            raise InputError(
                f"{path}: it is not a page that sixgun made, and is kept; the page is {written}"
            )
    warn(f"Wrote {path}")
