"""Editing a TOML file without changing its layout, its byte-order mark or its line ends.

tomlkit takes the comment above a heading for part of the table before, and gathers tables of one
name that stand apart. So a file is cut into sections, and tomlkit is given one at a time.
"""

import tomllib
from codecs import BOM_UTF8
from collections import Counter
from typing import Any

import attrs
import tomlkit


def as_text(content: bytes) -> str:
    return content.decode("utf-8-sig").replace("\r\n", "\n")


def encoded_like(original: bytes, text: str) -> bytes:
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if original.startswith(BOM_UTF8) else "utf-8")


@attrs.frozen
class Section:
    """A heading and its keys, as lines of text. The first section of a file has no heading."""

    above: str  # The comments that touch the heading.
    heading: str
    body: str  # With the comments that touch its last key, unless they touch the next heading.
    gap: str  # The blank lines and loose comments that follow.

    def with_body(self, body: str) -> str:
        return self.above + self.heading + body + self.gap


def sections_of(text: str) -> list[Section]:
    sections: list[Section] = []
    above = heading = ""
    lines: list[str] = []
    for line in text.removesuffix("\n").split("\n"):
        # In a string or a list that is still open, a line may only look like a heading.
        if line.lstrip().startswith("[") and _is_whole(lines):
            rest = _take_comments_and_blanks(lines)
            touching = _leading_comments(rest[::-1])
            sections.append(_section(above, heading, lines, rest[: len(rest) - touching]))
            above, heading, lines = "".join(rest[len(rest) - touching :]), f"{line}\n", []
        else:
            lines.append(f"{line}\n")
    rest = _take_comments_and_blanks(lines)
    return [*sections, _section(above, heading, lines, rest)]


def _section(above: str, heading: str, keys: list[str], rest: list[str]) -> Section:
    touching = _leading_comments(rest)
    return Section(above, heading, "".join(keys + rest[:touching]), "".join(rest[touching:]))


def _leading_comments(lines: list[str]) -> int:
    return next((count for count, line in enumerate(lines) if line.isspace()), len(lines))


def _take_comments_and_blanks(lines: list[str]) -> list[str]:
    """Remove those that follow the last key, and return them."""
    end = len(lines)
    while end and lines[end - 1].lstrip()[:1] in ("", "#"):
        end -= 1
    while end < len(lines) and not _is_whole(lines[:end]):  # They were the end of a string.
        end += 1
    taken, lines[end:] = lines[end:], []
    return taken


def _is_whole(lines: list[str]) -> bool:
    try:
        tomllib.loads("".join(lines))
    except tomllib.TOMLDecodeError:
        return False
    return True


def with_values(text: str, document: dict[str, Any]) -> str:
    """The text with the values of this document, which has the same keys as the text has."""
    passed = Counter[int]()  # For each list of tables, by its id, how many have had their headings.
    texts = []
    for section in sections_of(text):
        table: Any = document
        named = tomllib.loads(section.heading)
        while named:
            ((key, named),) = named.items()
            table = table[key]
            if isinstance(named, list):
                passed[id(table)] += 1
                named = {}
            if isinstance(table, list):
                table = table[passed[id(table)] - 1]
        body = tomlkit.parse(section.body)
        _copy_values(table, body)
        texts.append(section.with_body(body.as_string()))
    return "".join(texts)


def _copy_values(wanted: Any, written: Any) -> None:
    for key in range(len(written)) if isinstance(written, list) else list(written):
        if isinstance(written[key], dict | list):
            _copy_values(wanted[key], written[key])
        elif written[key] != wanted[key]:
            written[key] = wanted[key]
