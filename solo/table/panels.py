"""The bottom of the screen: a question with its menu, and the line that is typed in."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from rich.text import Text

from sixgun.agents.human.layout import columns, fitted, spread, wrapped
from sixgun.agents.human.prompt import Entry, Prompt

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
    """One entry a row, in columns, with as much of its detail as fits."""
    cells = [_cells(number, entry) for number, entry in enumerate(entries, 1)]
    aligned = columns(cells)
    if all(row.cell_len <= width for row in aligned):
        return aligned
    bare = columns([each[:2] for each in cells])
    if any(row.cell_len > width for row in bare):
        return [_brief(each, width) for each in cells]
    whole = [row + "  " + each[2] for row, each in zip(bare, cells, strict=True)]
    return [one if one.cell_len <= width else other for one, other in zip(whole, bare, strict=True)]


def _need(cells: Sequence[Text]) -> int:
    """The room that an entry takes with its price but no detail."""
    label, gist, _ = cells
    return label.cell_len + (_GAP + gist.cell_len if gist else 0)


def _brief(cells: Sequence[Text], width: int) -> Text:
    """Its label at the left and its price at the right. If it is too long, the label gives way."""
    label, gist, _ = cells
    return spread(label, gist, width) if gist else fitted(label, width)


def _in_columns(entries: Sequence[Entry], width: int, room: int) -> list[Text]:
    """Down one column and then the next; nothing, if they don't fit."""
    across = max(ceil(len(entries) / room), 2)
    down = ceil(len(entries) / across)
    cells = [_cells(number, entry) for number, entry in enumerate(entries, 1)]
    stacks = [cells[at : at + down] for at in range(0, len(cells), down)]
    aligned = [columns([each[:2] for each in stack]) for stack in stacks]
    tight = [[_brief(each, max(map(_need, stack))) for each in stack] for stack in stacks]
    for layout in (aligned, tight):
        rows = columns(list(zip_longest(*layout, fillvalue=Text())), _GAP)
        if all(row.cell_len <= width for row in rows):
            return rows
    return []


def _flowed(entries: Sequence[Entry], width: int) -> list[Text]:
    """Two to a row, but that a long one has a row to itself."""
    rows: list[Text] = []
    half, row_is_open = (width - _GAP) // 2, False
    for number, entry in enumerate(entries, 1):
        cells = _cells(number, entry)
        is_short = _need(cells) <= half
        if is_short and row_is_open:
            rows[-1] += Text(" " * _GAP) + _brief(cells, half)
        else:
            rows.append(_brief(cells, half if is_short else min(_need(cells), width)))
        row_is_open = is_short and not row_is_open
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
