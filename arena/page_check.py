"""Telling a page that sixgun made, which may be replaced, from any other file."""

import re
from pathlib import Path

from sixgun.engine import InputError

_HEAD_BYTES = 4096
_MARKS = (
    r'<meta name="generator" content="sixgun">',
    # Version 0.1.0 wrote no such tag. These are how its replays and its reports begin.
    r"""script-src 'unsafe-inline'">\s+<title>[^<]* · sixgun</title>""",
    r"</title>\s*<style>\s+:root {\s+color-scheme: light dark;\s+--paper: #fcfaf5; --ink: #241d16;",
)
_OUR_PAGE = re.compile(rf"<!doctype html>.*(?:{'|'.join(_MARKS)})", re.DOTALL)


def is_replaceable(path: Path) -> bool:
    """Whether this is an ordinary file that is empty, or is a page of sixgun's."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return not head or bool(_OUR_PAGE.match(head.decode("utf-8-sig", errors="replace")))


def check_replaceable(path: Path) -> None:
    """Raise `InputError` if a page written here would destroy anything but a page of sixgun's."""
    if path.is_file() and not is_replaceable(path):
        raise InputError(f"{path}: it is not a page that sixgun made; choose another name")
