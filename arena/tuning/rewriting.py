"""Writing a draft into the file that it came from, with all of that file's comments.

tomlkit changes values in place, but takes the comment above a rule for part of the rule before. So
rules are moved as text, each with the comments above and beside it.
"""

import re
from typing import Any

import attrs
import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from .drafts import Draft, RuleDraft, holder_of, spelling
from .edits import KEEP_SCRAMBLE
from .toml_files import as_text, encoded_like

_DROPPED = "# dropped by tune: "
_MARK = "\0"  # Valid TOML never has one.
_GAP = re.compile(r"(?:[\s,]|#.*)*")
# A marked heading with the comments above it, and its keys up to the last before the next heading.
_BLOCK = re.compile(
    rf"^(?P<above>(?:[ \t]*#.*\n)*){_MARK}(?P<heading>.*\n)"
    rf"(?P<body>(?:(?:[ \t]*(?:#.*)?\n)*+[ \t]*[^\s\[#{_MARK}].*\n)*)",
    re.MULTILINE,
)


def rewritten(content: bytes, old: Draft, new: Draft) -> bytes:
    text = as_text(content).removesuffix("\n") + "\n"
    for kind in old.kinds:
        if old.of_kind(kind) != new.of_kind(kind):
            text = _with_rules(text, kind, old, new.of_kind(kind))
    document = tomlkit.parse(text)
    key = spelling(document, KEEP_SCRAMBLE)
    if key in document and new.keep_scramble != old.keep_scramble:
        document[key] = new.keep_scramble
        text = document.as_string()
    elif new.keep_scramble != old.keep_scramble or not document:  # An empty file is refused.
        text = f"{key} = {new.keep_scramble}\n{text}"
    return encoded_like(content, text)


def _with_rules(text: str, kind: str, old: Draft, rules: list[RuleDraft]) -> str:
    document = tomlkit.parse(text)
    holder = holder_of(document, kind)
    key = spelling(holder, kind)
    written = holder[key]
    if isinstance(written, Array):
        holder[key] = tomlkit.array(_rearranged_list(written, old, rules))
    elif isinstance(written, AoT) or (isinstance(written, Table) and _has_heading(written)):
        for table in written if isinstance(written, AoT) else [written]:
            table.trivia.indent = _MARK + table.trivia.indent
        return _rearranged_blocks(document.as_string(), old, rules)
    elif rules[0].is_dropped:
        holder[key] = []
    elif isinstance(written, InlineTable | str):
        holder[key] = tomlkit.value(_edited_inline(written, old.edits_to(rules[0])))
    else:
        _edit(written, old.edits_to(rules[0]))
    return document.as_string()


def _has_heading(table: Table) -> bool:
    """Dotted keys, as in `turn.do = "attack"`, make a table without one."""
    return not table.is_super_table()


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


def _rearranged_blocks(marked: str, old: Draft, rules: list[RuleDraft]) -> str:
    blocks = list(_BLOCK.finditer(marked))
    texts = []
    for own in rules:
        above, heading, body = blocks[own.index].groups()
        if own.is_dropped:
            texts.append(f"{above}{_commented_out(heading + body)}\n")
        else:
            table = tomlkit.parse(body)
            _edit(table, old.edits_to(own))
            texts.append(above + heading + table.as_string())
    in_order = iter(texts)
    return _BLOCK.sub(lambda _: next(in_order), marked)
