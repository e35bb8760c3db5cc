"""The bottom of the screen: a question with its menu, which is never cut, only paged."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from math import ceil

import attrs
from rich.cells import cell_len
from rich.text import Text

from sixgun.agents.human.prompt import Entry, Prompt

from .layout import wrapped

_GAP = 2
_NUMBER = 3  # The width of an entry's number, with the mark or space after it.
_PAGE_NOTE = 30  # The width of what says which page it is.
_CLOCK_CELLS = 10
_HURRY = 3  # Seconds.


@attrs.frozen
class _Cells:
    """An entry's words, in one of the lengths that they come in."""

    index: int
    label: str
    gist: str
    risk: str
    detail: str = ""


@attrs.frozen
class _Stack:
    """One column of a menu."""

    cells: Sequence[_Cells]
    is_tight: bool = False  # Each gist ends at one place, and so may begin under another's label.

    @property
    def widths(self) -> tuple[int, int, int]:
        """Of its labels, of its labels with their gists, and of its risks with the gap before."""
        label = max(cell_len(each.label) for each in self.cells)
        gist = max(cell_len(each.gist) for each in self.cells)
        risk = max(cell_len(each.risk) for each in self.cells)
        both = label + (gist + _GAP if gist else 0)
        if self.is_tight:
            both = max(cell_len(f"{each.label} {each.gist}".strip()) for each in self.cells)
        return label, both, risk + (1 if self.is_tight else _GAP) if risk else 0

    @property
    def width(self) -> int:
        return _NUMBER + sum(self.widths[1:])


MenuPage = Sequence[_Stack]


@attrs.frozen
class PagedMenu:
    """A prompt's entries, laid out in pages."""

    entries: Sequence[Entry]
    width: int
    room: int  # Rows.
    pages: Sequence[MenuPage]

    def page_of(self, index: int) -> int:
        lasts = [page[-1].cells[-1].index for page in self.pages]
        return next(number for number, last in enumerate(lasts) if index <= last)

    def beside(self, index: int, step: int) -> int:
        """The entry level with this one in the next column, or with -1 the one before."""
        stacks = [[it.index for it in stack.cells] for page in self.pages for stack in page]
        at = next(at for at, stack in enumerate(stacks) if index in stack)
        other = stacks[(at + step) % len(stacks)]
        return other[min(stacks[at].index(index), len(other) - 1)]

    def rows(self, page: int, chosen: int | None) -> list[Text]:
        stacks = self.pages[page]
        columns = [[self._row(it, cells, chosen) for cells in it.cells] for it in stacks]
        rows = [Text(" " * _GAP).join(row) for row in zip_longest(*columns, fillvalue=Text())]
        for row in rows:
            row.rstrip()
        if self.has_details_below(page):
            details = [self._detail_below(stacks[0], cells) for cells in stacks[0].cells]
            rows = [row for pair in zip(rows, details, strict=True) for row in pair if row]
        return [part for row in rows for part in self._whole(row)]

    def has_details_below(self, page: int) -> bool:
        """Whether there are rows to spare for the details that don't fit beside their entries."""
        stack, *others = self.pages[page]
        details = [it for cells in stack.cells if (it := self._detail_below(stack, cells))]
        rows = len(stack.cells) + sum(len(self._whole(each)) for each in details)
        return not others and rows <= self.room

    def _detail_below(self, stack: _Stack, cells: _Cells) -> Text:
        if not cells.detail or self.has_room_for_detail(stack, cells):
            return Text()
        return Text.assemble((" " * (_NUMBER + _GAP) + cells.detail, "dim"))

    def has_room_for_detail(self, stack: _Stack, cells: _Cells) -> bool:
        return bool(cells.detail) and stack.width + _GAP + cell_len(cells.detail) <= self.width

    def _whole(self, row: Text) -> list[Text]:
        return [row] if row.cell_len <= self.width else wrapped(row, self.width)

    def _row(self, stack: _Stack, cells: _Cells, chosen: int | None) -> Text:
        entry, is_chosen = self.entries[cells.index], cells.index == chosen
        label_width, both, _ = stack.widths
        row = Text.assemble((f"{cells.index + 1:>2}{'>' if is_chosen else ' '}", "bold yellow"))
        row.append(cells.label, "reverse" if is_chosen else "")
        start = both - cell_len(cells.gist) if stack.is_tight else min(label_width + _GAP, both)
        row.pad_right(start - cell_len(cells.label))
        row.append(cells.gist, "bold red" if entry.gist.endswith("!") else "cyan")
        row.pad_right(stack.width - max(cell_len(it.risk) for it in stack.cells) - row.cell_len)
        row.append(cells.risk, _risk_style(entry))
        row.pad_right(stack.width - row.cell_len)
        if self.has_room_for_detail(stack, cells):
            row.append(" " * _GAP + cells.detail, "dim")
        return row


def _risk_style(entry: Entry) -> str:
    return "bold red" if entry.risk.is_grave else "yellow" if any(entry.risk.rank) else "green"


@lru_cache(maxsize=16)
def _menu(entries: tuple[Entry, ...], width: int, room: int) -> PagedMenu:
    pages, first, short_labels = [], 0, _short_labels(entries)
    while first < len(entries):
        count = min(2 * room, len(entries) - first)
        while not (page := _page(entries, short_labels, range(first, first + count), width, room)):
            count -= 1
        pages.append(page)
        first += count
    return PagedMenu(entries, width, room, pages)


def _page(
    entries: Sequence[Entry], short_labels: Sequence[str], indexes: range, width: int, room: int
) -> MenuPage | None:
    """In the fullest words that fit: one column, or else two. A lone entry always has a page."""
    some = [(index, entries[index]) for index in indexes]
    full = [_Cells(at, it.label, it.gist, it.risk.words, it.detail) for at, it in some]
    brief = [_Cells(at, it.label, it.gist, it.risk.brief, it.detail) for at, it in some]
    bare = [attrs.evolve(cells, detail="") for cells in brief]
    terse = [attrs.evolve(cells, gist=_clipped(cells.gist)) for cells in bare]
    layouts: list[list[Sequence[_Cells]]] = [[full], [brief]] if len(some) <= room else []
    unarmed = [attrs.evolve(cells, label=short_labels[cells.index]) for cells in terse]
    for cells in (bare, terse, unarmed):
        for down in range(ceil(len(some) / 2), min(room, len(some) - 1) + 1):
            layouts.append([cells[:down], cells[down:]])
    for layout in layouts:
        for is_tight in (False, True):
            page = [_Stack(cells, is_tight) for cells in layout]
            if sum(stack.width + _GAP for stack in page) - _GAP <= width:
                return page
    return [_Stack(brief, is_tight=True)] if len(some) == 1 else None


def _short_labels(entries: Sequence[Entry]) -> list[str]:
    """Without the weapon, unless that is what tells an entry from another."""
    labels = []
    for entry in entries:
        weapon = entry.options[0].weapon if entry.options else ""
        labels.append(entry.label.partition(f" ({weapon}")[0].removesuffix(f" {weapon}"))
    uses = Counter(labels)
    return [it if uses[it] == 1 else entry.label for it, entry in zip(labels, entries, strict=True)]


def _clipped(gist: str) -> str:
    """Its first clause or, if it ends in a warning, that."""
    return gist.rpartition(": ")[2] if gist.endswith("!") else gist.partition(", ")[0]


def menu_for(prompt: Prompt, width: int, height: int) -> PagedMenu:
    """It shares the `height` with the question, and with a row of notes if it has any."""
    entries = tuple(prompt.entries)
    room = max(height - len(wrapped(Text(prompt.question), width)), 2)
    has_risks = any(entry.risk.words for entry in entries)
    menu = _menu(entries, width, room - 1 if has_risks else room)
    return menu if has_risks or len(menu.pages) == 1 else _menu(entries, width, room - 1)


def question_rows(
    prompt: Prompt, width: int, height: int, page: int = 0, chosen: int | None = None
) -> list[Text]:
    """The question, one page of its menu, and notes. Only a remark may take it past `height`."""
    menu = menu_for(prompt, width, height)
    page = page % len(menu.pages) if chosen is None else menu.page_of(chosen)
    notes = []
    if len(menu.pages) > 1:
        notes.append(Text(f"Page {page + 1} of {len(menu.pages)}: Space turns it.", "bold magenta"))
    shown = [cells for stack in menu.pages[page] for cells in stack.cells]
    if chosen is None:
        first, props = (
            prompt.entries[shown[0].index],
            _props_elsewhere(prompt.entries, shown, width),
        )
        risk = _first_risk(first, shown[0], width - _PAGE_NOTE if notes else width)
        note = (risk or props) if first.risk_to_allies else (props or risk)
    else:
        note = _about(menu, chosen)
    if note:
        notes.append(Text(note, "dim" if chosen is None else ""))
    rows = [*wrapped(Text(prompt.question, "bold"), width), *menu.rows(page, chosen)]
    rows += wrapped(Text(" ").join(notes), width) if notes else []
    if prompt.remark and chosen is None:
        rows += wrapped(Text(prompt.remark, "bold magenta"), width)
    return rows


def _props_elsewhere(entries: Sequence[Entry], shown: Sequence[_Cells], width: int) -> str:
    """He knows what else a turn has, but he might never turn the page to a powder keg."""
    for entry in entries[shown[-1].index + 1 :]:
        note = f"Further on: {entry.label}, {entry.gist}".removesuffix(", ")
        if entry.options and entry.options[0].prop and cell_len(note) <= width - _PAGE_NOTE:
            return note
    return ""


def _first_risk(entry: Entry, cells: _Cells, room: int) -> str:
    """What the first entry's row has no room for: his own risk in full, and his allies'."""
    own = entry.risk.words if cells.risk != entry.risk.words and any(entry.risk.rank) else ""
    allies = entry.risk_to_allies
    for risks in ("; ".join(filter(None, (own, allies))), allies, allies.partition(", ")[0]):
        note = f"With {cells.index + 1}: {risks}."
        if risks and cell_len(note) <= room:
            return note
    return f"With {cells.index + 1}: {own}." if own else ""


def _about(menu: PagedMenu, index: int) -> str:
    """All that there is to say of an entry, and that its row had no room for."""
    entry, number = menu.entries[index], menu.page_of(index)
    page = menu.pages[number]
    stack, cells = next((it, cells) for it in page for cells in it.cells if cells.index == index)
    facts = [entry.gist] if cells.gist != entry.gist else []
    if not (menu.has_room_for_detail(stack, cells) or menu.has_details_below(number)):
        facts.append(entry.detail)
    if cells.risk != entry.risk.in_full:
        facts.append(entry.risk.in_full)
    return "; ".join(filter(None, [*facts, entry.risk_to_allies]))


def countdown(left: float, deadline: float) -> Text:
    cells = min(ceil(_CLOCK_CELLS * left / deadline), _CLOCK_CELLS)
    style = "bold red" if left <= _HURRY else "yellow"
    return Text.assemble((f"{ceil(left)}s {'█' * cells:<{_CLOCK_CELLS}}", style))
