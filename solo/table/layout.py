"""Fitting text into rows and columns. Text is never parsed as markup, so names stay names."""

from collections.abc import Sequence
from functools import cache

from rich.console import Console
from rich.text import Text


@cache
def console() -> Console:
    """For measuring and wrapping; nothing is printed through it."""
    return Console(color_system=None)


def wrapped(text: Text, width: int) -> list[Text]:
    """An indented paragraph hangs: its later rows go in a little further."""
    indent = min(len(text.plain) - len(text.plain.lstrip(" ")), width // 2)
    hanging = indent + 2 if indent else 0
    rows = text[indent:].wrap(console(), max(width - hanging, 2))
    for row in rows:
        row.rstrip()
    return [Text(" " * (hanging if at else indent)) + row for at, row in enumerate(rows)]


def fitted(text: Text, width: int) -> Text:
    """Padded or cut to exactly this width."""
    text = Text() + text  # A copy, in which no style reaches the padding.
    text.rstrip()
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text


def spread(left: Text, right: Text, width: int) -> Text:
    """One at each end of a row. The left gives way."""
    return fitted(left, width - right.cell_len - 1) + " " + right


def columns(rows: Sequence[Sequence[Text]], gap: int = 2) -> list[Text]:
    """Line up cells. A column with nothing in it takes no room."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    lined_up = []
    for row in rows:
        cells = [fitted(cell, width) for cell, width in zip(row, widths, strict=True) if width]
        lined_up.append(Text(" " * gap).join(cells))
        lined_up[-1].rstrip()
    return lined_up


def packed(items: Sequence[Text], width: int, most_rows: int) -> list[Text]:
    """As many items as fit in these rows, and then a count of the rest."""
    rows: list[list[Text]] = []
    for item in items:
        if rows and _joined([*rows[-1], item]).cell_len <= width:
            rows[-1].append(item)
        elif len(rows) < most_rows:
            rows.append([item])
        else:
            break
    if rows and sum(map(len, rows)) < len(items):
        while len(rows[-1]) > 1 and _joined(rows[-1]).cell_len + len("  +99 (look)") > width:
            rows[-1].pop()
        rows[-1].append(Text.assemble((f"+{len(items) - sum(map(len, rows))} (look)", "dim")))
    return [_joined(row) for row in rows]


def _joined(items: Sequence[Text]) -> Text:
    return Text("  ").join(items)
