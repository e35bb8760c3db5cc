"""The story as rows on a screen: its colours, its pace, and how much of it has been read."""

import attrs
from rich.text import Text

from sixgun.agents.presentation.pages import Paragraph
from sixgun.engine import View
from sixgun.engine.narration import Passage, Tone

from .layout import wrapped
from .marks import colour_of


@attrs.frozen
class ToneStyle:
    style: str
    pause: float  # Seconds before it is told.


TONE_STYLES: dict[Tone, ToneStyle] = {
    "title": ToneStyle("bold yellow", 0),
    "heading": ToneStyle("bold yellow", 0.5),
    "closeup": ToneStyle("bold italic yellow", 0.7),
    "plain": ToneStyle("", 0.35),
    "aside": ToneStyle("dim", 0.1),
    "hit": ToneStyle("red", 0.6),
    "miss": ToneStyle("cyan", 0.6),
    "fall": ToneStyle("bold red", 0.8),
    "fault": ToneStyle("magenta", 0.2),
    "result": ToneStyle("bold reverse yellow", 1.2),
}
_PARAGRAPH_STYLES = {"plain": "", "title": "bold yellow", "aside": "dim"}
_STAND_ALONE = ("heading", "closeup", "result")
CLOSE_UP_SECONDS = 1.4  # How long a close-up is held.


def styled(passage: Passage) -> Text:
    text = Text()
    text.append(passage.text, TONE_STYLES[passage.tone].style)
    if passage.dice:
        text.append(f" [{passage.dice}]", "dim")
    return text


def _rows_of(passage: Passage, width: int) -> list[Text]:
    """Dice that don't fit beside the words go below them."""
    rows = wrapped(styled(passage), width)
    if passage.dice and len(rows) > 1:
        words = wrapped(styled(attrs.evolve(passage, dice="")), width)
        apart = words + wrapped(Text.assemble((f"  [{passage.dice}]", "dim")), width)
        return min(apart, rows, key=len)
    return rows


def drawn(paragraph: Paragraph | Passage, view: View | None) -> Text:
    """One paragraph of a page, with a combatant's in his colour."""
    if isinstance(paragraph, Passage):
        return styled(paragraph)
    style = _PARAGRAPH_STYLES[paragraph.role]
    if view and paragraph.about in view:
        style = colour_of(view, view[paragraph.about])
    text = Text(str(paragraph), style)
    margin = len(text.plain) - len(text.plain.lstrip())
    text.stylize("bold", margin, margin + len(paragraph.lead))
    return text


@attrs.frozen
class _Row:
    passage: int
    text: Text
    last_passage: int  # A later one, if asides have run on.


class Story:
    """Rows are first told, one by one, and then read: the player has pressed a key since."""

    def __init__(self, width: int, street: View | None = None) -> None:
        self._width = width
        self._streets = [street]  # Before the first passage, and after each.
        self._passages: list[tuple[Passage, bool]] = []  # Each with whether it may run on.
        self._rows: list[_Row] = []
        self._told = 0
        self._read = 0

    def add(self, passage: Passage, street: View | None = None) -> None:
        self._streets.append(street or self._streets[-1])
        may_run_on = passage.tone == "aside" and self._told < len(self._rows)
        self._lay_out(passage, may_run_on and self._passages[-1][0].tone not in _STAND_ALONE)

    def set_street(self, street: View) -> None:
        """This is how the street stands once all that has been added is told."""
        self._streets[-1] = street

    def street(self, rows_on: int = 0) -> View | None:
        """As it stands at this point in the telling, or so many rows on; or else as first known."""
        told = min(self._told + rows_on, len(self._rows))
        index = self._rows[told - 1].last_passage + 1 if told else 0
        return self._streets[index] or next(filter(None, self._streets), None)

    def _lay_out(self, passage: Passage, may_run_on: bool) -> None:
        """An aside runs on from the row before, if it fits."""
        index, text = len(self._passages), styled(passage)
        self._passages.append((passage, may_run_on))
        if may_run_on and self._rows[-1].text.cell_len + 1 + text.cell_len <= self._width:
            row = self._rows[-1]
            self._rows[-1] = _Row(row.passage, row.text + " " + text, index)
            return
        self._rows += [_Row(index, row, index) for row in _rows_of(passage, self._width)]

    def fit(self, width: int) -> None:
        """Wrap it afresh. A passage that was partly read counts as unread."""
        if width == self._width:
            return
        told, read = self._passage_at(self._told), self._passage_at(self._read)
        passages, self._passages, self._rows, self._width = self._passages, [], [], width
        for passage, may_run_on in passages:
            self._lay_out(passage, may_run_on)
        self._told = sum(row.passage < told for row in self._rows)
        self._read = sum(row.passage < read for row in self._rows)

    def _passage_at(self, row: int) -> int:
        return self._rows[row].passage if row < len(self._rows) else len(self._passages)

    @property
    def untold(self) -> int:
        """The rows still to tell of the passage that comes next."""
        passage = self._passage_at(self._told)
        return sum(row.passage == passage for row in self._rows[self._told : self._told + 10])

    @property
    def unread(self) -> int:
        return self._told - self._read

    @property
    def pause(self) -> float:
        """Seconds to wait before the next row."""
        coming = self._passage_at(self._told)
        last = self._passage_at(self._told - 1) if self._told else coming
        if coming == last or not self.unread:
            return 0
        if self._passages[last][0].tone == "closeup":
            return CLOSE_UP_SECONDS
        return TONE_STYLES[self._passages[coming][0].tone].pause

    def tell_row(self) -> None:
        self._told += 1

    def tell_all(self) -> None:
        self._told = len(self._rows)

    def mark_read(self) -> None:
        self._read = self._told

    def last_rows(self, count: int) -> list[Text]:
        """The end of what has been told. What was read before is faded."""
        top = first = max(self._told - count, 0)
        while 0 < first < self._read and self._rows[first].passage == self._rows[first - 1].passage:
            first += 1  # Half of an old passage is only clutter.
        return [Text()] * (first - top) + [
            Text(row.text.plain, "dim") if index < self._read and self.unread else row.text
            for index, row in enumerate(self._rows[first : self._told], first)
        ]
