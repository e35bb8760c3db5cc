"""Between fights, a terminal tells pages and asks for ways on the keyboard that the fights use."""

from collections.abc import Callable, Sequence
from typing import TextIO

import trio
from rich.console import Console
from rich.text import Text

from sixgun.agents.human.commands import QUIT, Quit
from sixgun.agents.human.lines import Lines
from sixgun.agents.human.terminal import is_a_screen, size_of
from sixgun.agents.presentation.risk_words import about
from sixgun.engine.words import fold, printable, shown

from ..trail import Way
from ..trail.bounty.hunt_map import HuntMap
from ..trail.juncture import Juncture, Page, ways_meant
from .trail_map import KEY, draw_map

_WIDEST = 88  # Prose is hard to read in longer lines.
_STYLES = {"heading": "bold yellow", "story": "", "change": "cyan"}
_HELP = "Type a number or a word, or use the arrows; Enter takes any that is in brackets."
_RIDERS_HELP = (
    "`sheet` shows your rider. `quit` leaves, and the ride is saved. Honor and Filth decide "
    "how people deal with you, and how the story ends. Fate points turn rolls in a fight, and "
    "don't come back by themselves."
)

Block = list[Text]  # Rows that belong on one screen.


class TrailPrompts:
    """On a terminal the prompts wrap, colour, and wait before a page scrolls away."""

    def __init__(self, out: TextIO, *, attended: bool) -> None:
        self._out, self.lines = out, Lines(out)
        self._pages = attended and is_a_screen(out)
        self._console = Console(file=out, highlight=False, force_terminal=out.isatty())
        self._prompt = None
        if self._pages:
            from .inline_prompt import InlinePrompt  # prompt_toolkit is slow to import.

            self._prompt = InlinePrompt(out)
        self._unread = 0  # Rows written since he last typed.
        self.sheet: Callable[[], Sequence[str]] | None = None  # Of a rider who keeps one.

    @property
    def _commands(self) -> list[str]:
        return ["sheet", "help", "quit"] if self.sheet else ["help", "quit"]

    def tell(self, page: Page, *, before: int = 0) -> None:
        """Tell the page, so that its last scene shares a screen with `before` rows to come."""
        scenes: list[Block] = [[]]
        for line in page:
            if isinstance(line, HuntMap):
                scenes[-1] += [Text(), *(Text(printable(row)) for row in draw_map(line))]
                if not line.here:
                    scenes[-1] += self._rows(KEY, _STYLES["change"], "  ", "  ")
                continue
            if line.tone == "heading":
                scenes.append([])
            for paragraph in line.text.split("\n\n"):
                gap = [] if (line.tone == "change" and scenes[-1]) or not paragraph else [Text()]
                indent = "  " if line.tone == "change" else ""
                scenes[-1] += gap + self._rows(paragraph, _STYLES[line.tone], indent, indent)
        for scene in scenes:
            self._make_room(len(scene) + (before if scene is scenes[-1] else 0))
            self._write(scene)

    def say(self, text: str, style: str = "") -> None:
        self._write(self._rows(text, style))

    def pause(self, cue: str) -> None:
        if self._pages:
            self._write([Text()])
            if fold(self._ask(f"[Enter: {cue}; or quit] ")) in QUIT:
                raise Quit

    def choose(self, juncture: Juncture) -> Way:
        """Tell the juncture's page, and ask for one of the ways that are open."""
        open_ways = juncture.open_ways
        insists = juncture.insists and self._prompt and open_ways[1:]
        chosen = None if insists else open_ways.index(juncture.default)
        heading_rows = [Text(), *self._rows(juncture.heading, "bold")]
        entries = [
            (f"{number:>3}. ", way.label, _terms(way), "")
            for number, way in enumerate(open_ways, 1)
        ]
        entries += [
            ("   - ", way.label, _needs(way), "dim") for way in juncture.ways if way.lacking
        ]
        abreast = [self._abreast(*entry) for entry in entries]
        fits = all(len(rows) == 1 for rows in abreast)
        blocks = abreast if fits else [self._stacked(*entry) for entry in entries]
        height = len(heading_rows) + sum(map(len, blocks))
        self.tell(juncture.page, before=height)
        self._make_room(height)
        self._write(heading_rows)
        phrases = [*(way.label for way in open_ways), *self._commands]
        while True:
            line, chosen = self._pick(blocks, chosen, len(open_ways), phrases)
            blocks = blocks if self._prompt else []  # Plain lines list them only once.
            typed = fold(line)
            if typed in QUIT:
                raise Quit
            if typed in ("sheet", "look", "me"):
                for fact in self.sheet() if self.sheet else ["There is no sheet to show."]:
                    self._write(self._rows(fact, "cyan", "  ", "    "))
                self._make_room(height)
            elif typed in ("help", "h", "?"):
                self.say(f"{_HELP} {_RIDERS_HELP if self.sheet else '`quit` leaves.'}")
            elif not typed:
                if chosen is not None:
                    return open_ways[chosen]
            elif len(meant := ways_meant(line, open_ways)) == 1:
                return meant[0]
            elif len(meant := ways_meant(line, juncture.ways)) == 1 and not typed.isdecimal():
                self.say(f"{meant[0].label} {_needs(meant[0])}.")
            else:
                numbers = f"a number from 1 to {len(open_ways)}" if open_ways[1:] else "1"
                self.say(f"{shown(line.strip())} won't do: choose {numbers}.")

    def _abreast(self, bullet: str, label: str, detail: str, style: str) -> Block:
        whole = Text(printable(label), style)
        if detail:
            whole.append(f": {printable(' '.join(detail.split()))}", "dim")
        return self._wrapped(whole, bullet, " " * len(bullet))

    def _stacked(self, bullet: str, label: str, detail: str, style: str) -> Block:
        margin = " " * (len(bullet) + 2)
        details = self._rows(detail, "dim", margin, margin) if detail else []
        return self._rows(label, style, bullet, margin) + details

    def _rows(self, text: str, style: str, first: str = "", rest: str = "") -> Block:
        return self._wrapped(Text(printable(" ".join(text.split())), style), first, rest)

    def _wrapped(self, text: Text, first: str, rest: str) -> Block:
        rows = [text]
        if self._out.isatty():
            width = min(size_of(self._out)[0] - 1, _WIDEST)
            rows = list(text.wrap(self._console, max(width - len(rest), 10)))
        return [Text(rest if index else first) + row for index, row in enumerate(rows)]

    def _make_room(self, rows: int) -> None:
        if self._pages and self._unread and self._unread + rows >= size_of(self._out)[1] - 1:
            self.pause("go on")

    def _write(self, rows: Block) -> None:
        for row in rows:
            if self._pages and self._unread >= size_of(self._out)[1] - 2:
                self._ask("[Enter: more] ")
            print(self._styled(row), file=self._out, flush=True)
            self._unread += 1

    def _styled(self, row: Text) -> str:
        row.rstrip()
        with self._console.capture() as styled:
            self._console.print(row, soft_wrap=True, end="")
        return styled.get()

    def _ask(self, cue: str) -> str:
        self._unread = 0
        return self._prompt.ask(cue) if self._prompt else trio.run(self.lines.ask, cue)

    def _pick(
        self, blocks: Sequence[Block], default: int | None, count: int, phrases: Sequence[str]
    ) -> tuple[str, int | None]:
        """Read a line under this menu, and say which entry Enter then stands for."""
        rows = [row for block in blocks for row in block]
        is_redrawn = self._prompt and len(rows) < size_of(self._out)[1] - 1
        if not is_redrawn:
            self._write(rows)

        def menu(chosen: int | None) -> str:
            marked = [
                self._styled(_marked(row) if at == chosen and row is block[0] else row)
                for at, block in enumerate(blocks if is_redrawn else ())
                for row in block
            ]
            how = "A number, a word or the arrows" if chosen is None else f"Enter: {chosen + 1}"
            return "\n".join([*marked, f"[{how}; or {', '.join(self._commands)}] > "])

        if not self._prompt:
            return self._ask(menu(default)), default
        self._unread = 0
        return self._prompt.pick(menu, default, count, phrases)


def _marked(row: Text) -> Text:
    marked = Text(">") + row[1:]
    marked.stylize("bold")
    return marked


def _needs(way: Way) -> str:
    return f"needs {' and '.join(way.lacking)}"


def _terms(way: Way) -> str:
    return way.detail if way.chance is None else f"{way.detail}; odds {about(way.chance)}"
