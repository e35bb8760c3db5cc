"""The bottom of the screen: a question with its menu, and the line that is typed in."""

from collections.abc import Sequence
from math import ceil

from rich.text import Text

from .layout import columns, fitted, spread, wrapped
from .prompt import Entry, Prompt

_GAP = 2
_CLOCK_CELLS = 10
_HURRY = 3  # Seconds.


def question_rows(prompt: Prompt, width: int, height: int, page: int) -> list[Text]:
    """The question, as much of its menu as fits, and any remark."""
    question = wrapped(Text(prompt.question, "bold"), width)[: max(height // 3, 1)]
    remark = wrapped(Text(prompt.remark, "bold magenta"), width)[:3] if prompt.remark else []
    room = max(height - len(question), 2)
    if len(prompt.entries) <= room:
        menu = _roomy(prompt.entries, width)
    else:
        menu = _in_columns(prompt.entries, width, room) or _flowed(prompt.entries, width)
    if len(menu) > room:
        pages = ceil(len(menu) / (room - 1))
        first = page % pages * (room - 1)
        turn = Text(f"    Page {page % pages + 1} of {pages}: Space turns it.", "bold magenta")
        menu = [*menu[first : first + room - 1], turn]
    return [*question, *menu, *remark]


def _cells(number: int, entry: Entry) -> list[Text]:
    alarming = entry.gist.endswith("!")
    return [
        Text.assemble((f"{number:>2} ", "bold yellow"), entry.label),
        Text.assemble((entry.gist, "bold red" if alarming else "cyan")),
        Text.assemble((entry.detail, "dim")),
    ]


def _roomy(entries: Sequence[Entry], width: int) -> list[Text]:
    """One entry a row, with its detail if that fits."""
    cells = [_cells(number, entry) for number, entry in enumerate(entries, 1)]
    aligned = columns(cells)
    if all(row.cell_len <= width for row in aligned):
        return aligned
    looser = columns(
        [(label, gist + "  " + detail if gist else detail) for label, gist, detail in cells]
    )
    briefs = _briefs(entries, width)
    whole = [brief + "  " + each[2] for brief, each in zip(briefs, cells, strict=True)]
    layouts = zip(looser, whole, briefs, strict=True)
    return [
        next(row for row in rows if row.cell_len <= width or row is rows[-1]) for rows in layouts
    ]


def _briefs(entries: Sequence[Entry], width: int) -> list[Text]:
    """Each entry with its price but no detail. If it is too long, its label gives way."""
    briefs = []
    for number, entry in enumerate(entries, 1):
        label, gist, _ = _cells(number, entry)
        brief = label + "  " + gist
        brief.rstrip()
        briefs.append(brief if brief.cell_len <= width else spread(label, gist, width))
    return briefs


def _in_columns(entries: Sequence[Entry], width: int, room: int) -> list[Text]:
    """Down one column and then the next; nothing, if they don't fit."""
    across = max(ceil(len(entries) / room), 2)
    down = ceil(len(entries) / across)
    cells = [_cells(number, entry)[:2] for number, entry in enumerate(entries, 1)]
    aligned = [row for at in range(0, len(cells), down) for row in columns(cells[at : at + down])]
    for briefs in (aligned, _briefs(entries, width)):
        briefs += [Text()] * (down * across - len(briefs))
        rows = columns([briefs[row::down] for row in range(down)], _GAP)
        if all(row.cell_len <= width for row in rows):
            return rows
    return []


def _flowed(entries: Sequence[Entry], width: int) -> list[Text]:
    """Two to a row where they fit."""
    rows: list[Text] = []
    row_is_open = False
    for brief in _briefs(entries, width):
        start = max(rows[-1].cell_len + _GAP, width // 2) if row_is_open else width
        if start + brief.cell_len <= width:
            rows[-1], row_is_open = fitted(rows[-1], start) + brief, False
        else:
            rows.append(brief)
            row_is_open = True
    return rows


def typing_row(cue: str, typed: str, clock: Text, width: int) -> tuple[Text, int]:
    """The last row, and the cursor's column in it. A long line shows its end."""
    lead = Text.assemble((cue, "bold green"))
    lead.truncate(width * 3 // 4, overflow="ellipsis")
    lead.append(" > ", "bold")
    line = Text(typed)
    while line and lead.cell_len + line.cell_len + clock.cell_len + 2 > width:
        line = line[1:]
    return spread(lead + line, clock, width), lead.cell_len + line.cell_len


def countdown(left: float, deadline: float) -> Text:
    cells = min(ceil(_CLOCK_CELLS * left / deadline), _CLOCK_CELLS)
    style = "bold red" if left <= _HURRY else "yellow"
    return Text.assemble((f"{ceil(left)}s {'█' * cells:<{_CLOCK_CELLS}}", style))
