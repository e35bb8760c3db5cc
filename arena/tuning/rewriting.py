"""Writing a draft into the file that it came from, with all of that file's comments.

tomlkit changes values in place. Rules are moved as text, each with the comments that touch it.
"""

import re
import tomllib
from typing import Any

import attrs
import tomlkit
from tomlkit.items import Array, InlineTable

from .drafts import Draft, RuleDraft, holder_of, spelling
from .edits import KEEP_SCRAMBLE
from .toml_files import Section, as_text, encoded_like, sections_of, with_values

_DROPPED = "# dropped by tune: "
_GAP = re.compile(r"(?:[\s,]|#.*)*")


def rewritten(content: bytes, old: Draft, new: Draft) -> bytes:
    text = as_text(content)
    for kind in old.kinds:
        if old.of_kind(kind) != new.of_kind(kind):
            text = _with_rules(text, kind, old, new.of_kind(kind))
    document = tomllib.loads(text)
    key = spelling(document, KEEP_SCRAMBLE)
    if key in document and new.keep_scramble != old.keep_scramble:
        text = with_values(text, document | {key: new.keep_scramble})
    elif new.keep_scramble != old.keep_scramble or not document:  # An empty file is refused.
        text = f"{key} = {new.keep_scramble}\n{text}"
    return encoded_like(content, text)


def _with_rules(text: str, kind: str, old: Draft, rules: list[RuleDraft]) -> str:
    sections = sections_of(text)
    texts = [section.with_body(section.body) for section in sections]
    places = [place for place, it in enumerate(sections) if _has_rules(it.heading + it.body, kind)]
    first = sections[places[0]]
    if not _has_rules(first.heading, kind):
        texts[places[0]] = first.with_body(_edited_body(first, kind, old, rules))
        return "".join(texts)
    for place, own in zip(places, rules, strict=True):
        block, gap = _block(sections[places[own.index]], old, own), sections[place].gap
        # A comment must not come to touch another rule, which it would seem to be about.
        if own.is_dropped and texts[place - 1] and not texts[place - 1].endswith("\n\n"):
            block = f"\n{block}"
        if not gap and block.splitlines()[-1].lstrip().startswith("#"):
            gap = "\n"
        texts[place] = block + gap
    return "".join(texts)


def _has_rules(text: str, kind: str) -> bool:
    document = tomllib.loads(text)
    holder = document if kind == "turn" else document.get(spelling(document, "answers"), {})
    return spelling(holder, kind) in holder


def _block(section: Section, old: Draft, own: RuleDraft) -> str:
    if own.is_dropped:
        return f"{section.above}{_commented_out(section.heading + section.body)}\n"
    table = tomlkit.parse(section.body)
    _edit(table, old.edits_to(own))
    return section.above + section.heading + table.as_string()


def _edited_body(section: Section, kind: str, old: Draft, rules: list[RuleDraft]) -> str:
    """The rules have no headings of their own: they are a list, a lone answer or dotted keys."""
    document = tomlkit.parse(section.heading + section.body)
    holder = holder_of(document, kind)
    key = spelling(holder, kind)
    written = holder[key]
    if isinstance(written, Array):
        holder[key] = tomlkit.array(_rearranged_list(written, old, rules))
    elif rules[0].is_dropped:
        holder[key] = []
    elif isinstance(written, InlineTable | str):
        holder[key] = tomlkit.value(_edited_inline(written, old.edits_to(rules[0])))
    else:
        _edit(written, old.edits_to(rules[0]))
    return document.as_string().removeprefix(section.heading)


def _edit(table: Any, edits: dict[str, object]) -> None:
    for name, value in edits.items():
        key = spelling(table, name)
        written = table.get(key)
        if not isinstance(value, tuple):
            table[key] = value
        elif isinstance(written, Array) and len(written) == len(value):
            for index, item in enumerate(value):
                if written[index] != item:
                    written[index] = item
        else:
            comments = re.findall(r"#.*", written.as_string()) if isinstance(written, Array) else []
            table[key] = _as_written(value, comments)


def _as_written(words: tuple[str, ...], comments: list[str]) -> object:
    if not comments:
        return words[0] if len(words) == 1 else list(words)
    items = ", ".join(tomlkit.string(word).as_string() for word in words)
    return tomlkit.array("\n  ".join(["[", *comments, items]) + "\n]")


def _edited_inline(rule: Any, edits: dict[str, object]) -> str:
    if not edits:
        return str(rule.as_string())
    entries = dict(rule.items()) if isinstance(rule, dict) else {"do": rule}
    _edit(entries, edits)
    pairs = [
        f"{tomlkit.key(key).as_string()} = {tomlkit.item(value).as_string()}"
        for key, value in entries.items()
        if value != []
    ]
    return f"{{ {', '.join(pairs)} }}"


def _commented_out(text: str) -> str:
    return _DROPPED + text.removesuffix("\n").replace("\n", "\n# ")


@attrs.frozen
class _Gap:
    """What lies between two items of a list, but for the comma."""

    beside: str  # The comment on the line of the item before.
    above: list[str]  # The whole lines before the next.
    indent: str

    @classmethod
    def read(cls, text: str) -> "_Gap":
        lines = [re.sub(r"^(\s*),", r"\1", line) for line in text.split("\n")]
        return cls(lines[0].rstrip(), lines[1:-1], lines[-1] if len(lines) > 1 else "  ")


def _rearranged_list(array: Array, old: Draft, rules: list[RuleDraft]) -> str:
    text, at, gaps = array.as_string(), len("["), []
    for length in [*(len(item.as_string()) for item in array), 0]:
        gap = _GAP.match(text, at)
        assert gap
        gaps.append(_Gap.read(gap[0]))
        at = gap.end() + length
    lines = [f"[{gaps[0].beside}"]
    kept = []
    for own in rules:
        before, after, item = gaps[own.index], gaps[own.index + 1], array[own.index]
        if own.is_dropped:
            line = _commented_out(item.as_string())
        else:
            kept.append(_edited_inline(item, old.edits_to(own)))
            line = f"{kept[-1]},"
        lines += [*before.above, f"{before.indent}{line}{after.beside}"]
    if "\n" not in text and len(kept) == len(rules):
        return f"[{', '.join(kept)}]"
    return "\n".join([*lines, *gaps[-1].above, "]"])
