"""Writing many pages: they share their styles and scripts, and those that are the same are left."""

import hashlib
import re
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sixgun.engine import InputError

from ...atomic_write import write_if_changed
from ...page_check import check_replaceable
from ..replay import SCRIPT, STYLES
from ..web_files import one_script, one_style_sheet

_INLINE = re.compile(r"<(style|script)>((?:[^<]++|<(?!/\1>))*+)</\1>")
_ASSET = re.compile(rb'<(?:link rel="stylesheet" href|script src)="[./]*(assets/\w+\.\w+)">')
_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy"[^>]*>')


class SiteFiles:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._assets: dict[str, str] = {}  # The file for each text.
        self._intact: set[str] = set()  # Assets that have been found to be as they were written.

    def has(self, name: str) -> bool:
        """Whether the page is there, with the styles and scripts that it needs."""
        if not is_written(self._root / name):
            return False
        assets = _ASSET.findall((self._root / name).read_bytes())
        return all(self._is_intact(each.decode()) for each in assets)

    def write(self, name: str, page: str) -> None:
        up = "../" * name.count("/")

        def linked(inline: re.Match[str]) -> str:
            if inline[1] == "style":
                return f'<link rel="stylesheet" href="{up}{self._asset(inline[2], "css")}">'
            return f'<script src="{up}{self._asset(inline[2], "js")}"></script>'

        page = _INLINE.sub(linked, page)
        # To some browsers, one file on a disk is not the `self` of the one beside it.
        page = _POLICY.sub(lambda it: it[0].replace("-inline'", "-inline' 'self' file:"), page)
        write_page(self._root / name, page)

    def remove_all_but(self, folder: str, names: Collection[str]) -> None:
        for path in (self._root / folder).glob("*.html"):
            if f"{folder}/{path.name}" not in names:
                remove_page(path)

    def _is_intact(self, asset: str) -> bool:
        path = self._root / asset
        if asset not in self._intact and path.is_file():
            text = path.read_bytes().decode(errors="replace")
            if short_digest(text) == path.stem:
                self._intact.add(asset)
        return asset in self._intact

    def _asset(self, text: str, suffix: str) -> str:
        if text not in self._assets:
            self._assets[text] = name = f"assets/{short_digest(text)}.{suffix}"
            write_if_changed(self._root / name, text)
        return self._assets[text]


def write_page(path: Path, page: str) -> None:
    check_replaceable(path)
    write_if_changed(path, page)


def is_written(path: Path) -> bool:
    """A power cut may leave it empty."""
    return path.is_file() and path.stat().st_size > 0


def remove_page(path: Path) -> None:
    with suppress(InputError):  # Somebody else's stays.
        check_replaceable(path)
        path.unlink(missing_ok=True)


def short_digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


@cache
def renderer_digest() -> str:
    """It changes with sixgun, so that a page which is slow to make can be kept until then."""
    folder = Path(__file__).parents[1] / "templates"
    templates = [folder / "names.html", *sorted(folder.glob("replay*"))]
    texts = [each.read_bytes() for each in templates]
    return short_digest(version("sixgun"), *texts, one_script(SCRIPT), one_style_sheet(STYLES))
