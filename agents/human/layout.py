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
    """Rows after the first keep its indent."""
    indent = min(len(text.plain) - len(text.plain.lstrip(" ")), width // 2)
    rows = text[indent:].wrap(console(), max(width - indent, 2))
    for row in rows:
        row.rstrip()
    return [Text(" " * indent) + row for row in rows]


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
    for count in range(len(items), 0, -1):
        rest = [Text(f"+{len(items) - count} (look)", "dim")] if count < len(items) else []
        rows: list[Text] = []
        for item in [*items[:count], *rest]:
            if rows and rows[-1].cell_len + 2 + item.cell_len <= width:
                rows[-1] = rows[-1] + "  " + item
            else:
                rows.append(item)
        if len(rows) <= most_rows:
            return rows
    return list(items[:most_rows])
