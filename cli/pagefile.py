"""The file that `--html` names."""

import os
from pathlib import Path

from sixgun.engine import InputError

from .output import warn

_PAGE_START = b"<!doctype html"


def check_page(path: Path) -> None:
    """Refuse now what would go wrong after a long run. A page may replace nothing but a page."""
    if path.is_file() and path.suffix.lower() not in (".html", ".htm"):
        with path.open("rb") as old:
            if old.read(len(_PAGE_START)).lower() not in (b"", _PAGE_START):
                raise InputError(f"{path}: it exists and is not a web page; choose another name")
    nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
    if not os.access(nearest, os.W_OK) or not (nearest is path or nearest.is_dir()):
        raise InputError(f"{path}: the page can't be written there")


def write_page(path: Path, page: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        path.write_text(page, encoding="utf-8", errors="backslashreplace")
    except OSError as error:
        raise InputError(f"{path}: can't write the page: {error.strerror}") from None
    warn(f"Wrote {path}")
