"""The table on a terminal: the street above, the story between, and the question below.

No row of the story leaves the screen until a key has been pressed with it in view or, in a game
with a deadline, there has been time to read it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from math import inf
from typing import TextIO

import attrs
import trio
from rich.text import Text

from sixgun.agents.human.commands import QUIT, UNDO, is_command
from sixgun.agents.human.keyboard import the_keyboard
from sixgun.agents.human.layout import spread, wrapped
from sixgun.agents.human.prompt import Prompt
from sixgun.agents.human.story import Story, last_scene, styled
from sixgun.engine import View
from sixgun.engine.events import Declared, Entered, Event, OrderSet, ScrambleSpent
from sixgun.engine.narration import Passage
from sixgun.engine.words import fold

from .canvas import Canvas
from .panels import countdown, question_rows, typing_row
from .street import board, board_height, legend

Body = Callable[[], list[Text]]  # Every row but the last, for the size that the screen is now.

_TICK = 0.2  # Seconds between looks at the clock and at the screen's size.
_TOO_SLOW_SECONDS = 1.2  # Keys pressed this soon after a timeout were meant for that question.
_READING_SECONDS = 1  # For each row of the story.
_LEAST_STORY = 3
_FRAME = 2  # The title and the typing row.
_CLOSE_PAGE = ("back", "b", "q")
_COMMANDS = "help  hint  look  rules  undo  quit"


@attrs.frozen
class _Board:
    view: View | None
    size: tuple[int, int]
    rows: list[Text]  # Down to the rule over the story.


class Screen:
    is_screen = True

    def __init__(self, out: TextIO, title: str, *, pauses: bool = True) -> None:
        self._out, self._title, self._pauses = out, title, pauses
        self._canvas = Canvas(out)
        self._story = Story(self._canvas.size[0])
        self._asked: View | None = None  # The view of whoever is being asked.
        self._drawn: list[_Board] = []  # The last few.
        self._holder: str | None = None  # The side that has the keyboard to itself.
        self._deadline: float | None = None
        self._allowed = inf  # The seconds that the countdown began with.
        self._typed_ahead: list[str] = []
        self._was_late = False
        self._page = 0
        self._ending: list[Passage] = []

    @contextmanager
    def opened(self) -> Iterator[None]:
        with self._canvas.taken():
            yield
        for passage in self._ending:
            for row in wrapped(styled(passage), self._canvas.size[0]):
                print(self._canvas.rendered(row), file=self._out, flush=True)

    def tell(
        self, passages: Sequence[Passage], event: Event | None = None, street: View | None = None
    ) -> None:
        for passage in passages:
            if passage.tone == "result" or self._ending:
                self._ending.append(passage)
            if not _is_on_the_board(passage, event, street):
                self._story.add(passage, street)
        if street:
            self._story.set_street(street)

    def start_over(self, story: Sequence[Passage], street: View | None) -> None:
        self._story, self._ending = Story(self._canvas.size[0], street), []
        self._asked = self._holder = None
        self.tell(last_scene(story))
        self._story.tell_all()
        self._story.mark_read()

    async def before_question(self, prompt: Prompt) -> None:
        side, self._deadline = prompt.view.me.side, prompt.deadline
        if self._story.untold:  # The story is for everybody to watch.
            self._holder = None
        self._canvas.invalidate()
        await self._tell_the_rest()
        if prompt.private and self._holder != side:
            name = prompt.view.me.name
            await self._go_on(f"Enter when the rest look away: {name}'s eyes only", patient=True)
        if self._story.unread > self._room_under(prompt.view) - len(self._question(prompt)):
            await self._go_on()
        self._asked, self._holder = prompt.view, side if prompt.private else None
        if not prompt.private:
            self._story.set_street(prompt.view)

    async def read(self, prompt: Prompt) -> str:
        self._allowed = prompt.deadline or inf
        if self._typed_ahead:
            return self._typed_ahead.pop(0)
        cue = f"{'(typing is hidden) ' if prompt.secret else ''}Enter: {prompt.enter}"

        def body() -> list[Text]:
            return self._scene(self._question(prompt))

        while (line := await self._line(body, cue, secret=prompt.secret)) is None:
            self._page += 1
        self._story.mark_read()
        self._page = 0
        return line

    async def show(self, page: Sequence[Text]) -> None:
        first = 0

        def rows() -> list[Text]:
            width = self._canvas.size[0]
            return [row for paragraph in page for row in wrapped(paragraph, width)]

        while first < len(rows()):
            room = self._canvas.size[1] - 1
            cue = (
                "Enter: more; or back" if first + room < len(rows()) else "Enter: back to the fight"
            )
            line = await self._line(lambda: rows()[first:], cue)  # noqa: B023 (used at once)
            if line and fold(line) in _CLOSE_PAGE:
                return
            if line:  # Such as the next topic that he wants to read.
                self._typed_ahead.append(line)
                return
            first += room

    def after_question(self, in_time: bool) -> None:
        self._allowed, self._was_late, self._page = inf, not in_time, 0
        self._story.mark_read()
        self._asked = None
        with suppress(OSError):
            self._paint(self._scene, "")  # A secret must not stay up while the bots think.

    async def conclude(self, may_undo: bool) -> str:
        await self._tell_the_rest()
        if self._typed_ahead:
            return self._typed_ahead.pop(0)
        cue = "Enter: leave the table" + "; or story" + ", undo" * may_undo
        return await self._hold(cue)

    async def _tell_the_rest(self) -> None:
        story, hurried = self._story, not self._pauses or bool(self._typed_ahead)
        if self._was_late:
            await self._drop_late_keys()
        while story.untold:
            room = self._room_under(story.street(story.untold))
            if story.unread and story.unread + min(story.untold, room) > room:
                await self._go_on()
            elif story.pause and not hurried:
                hurried = await self._wait(story.pause)
            story.tell_row()

    async def _drop_late_keys(self) -> None:
        self._was_late, self._canvas.typed, self._typed_ahead = False, "", []
        self._paint(self._scene, "Too slow!")
        await trio.sleep(_TOO_SLOW_SECONDS)
        the_keyboard().forget()

    async def _wait(self, seconds: float) -> bool:
        """Hold the picture. Says whether a key cut that short; what is typed is kept."""
        self._paint(self._scene, "any key: faster")
        keys = await the_keyboard().keys(seconds)
        if line := self._canvas.take_keys(keys):
            self._typed_ahead.append(line)
        return bool(keys)

    async def _go_on(self, cue: str = "Enter: go on", *, patient: bool = False) -> None:
        """Wait until he has read what is up. Of what he types now, only commands are kept."""
        if not any(fold(line) in QUIT + UNDO for line in self._typed_ahead):
            self._typed_ahead.append(await self._hold(cue, patient=patient))
        self._typed_ahead = [line for line in self._typed_ahead if is_command(line)]
        self._story.mark_read()

    async def _hold(self, cue: str, *, patient: bool = False) -> str:
        """Wait for a line. A game with a deadline goes on once there has been time to read."""
        seconds = inf
        if self._deadline and not patient:
            seconds = self._deadline + self._story.unread * _READING_SECONDS
        line, self._allowed = None, seconds
        with trio.move_on_after(seconds):
            line = await self._line(self._scene, cue)
        self._allowed = inf
        return line or ""

    async def _line(self, body: Body, cue: str, *, secret: bool = False) -> str | None:
        """Keep the screen true until a line has been typed. None is a bare Space."""
        canvas, keys = self._canvas, "first"
        while True:
            if keys or canvas.needs_paint or self._allowed < inf:
                self._paint(body, cue, "" if secret else canvas.typed)
            keys = await the_keyboard().keys(_TICK)
            if keys == " " and not canvas.typed:
                return None
            if (line := canvas.take_keys(keys)) is not None:
                return line

    def _paint(self, body: Body, cue: str, typed: str = "") -> None:
        width, height = self._canvas.size
        left = max(trio.current_effective_deadline() - trio.current_time(), 0)
        clock = countdown(left, self._allowed) if max(left, self._allowed) < inf else Text()
        last_row, cursor = typing_row(cue, typed, clock, width)
        rows = [*body(), *[Text()] * height][: height - 1]
        self._canvas.paint([*rows, last_row], cursor)

    def _scene(self, question: Sequence[Text] = ()) -> list[Text]:
        width = self._canvas.size[0]
        self._story.fit(width)
        room = max(self._room_under(self._view) - len(question), 0)
        story = [*self._story.last_rows(room), *[Text()] * room][:room]
        return [self._title_row(width), *self._board(self._view), *story, *question]

    def _title_row(self, width: int) -> Text:
        title = Text.assemble((self._title, "bold yellow"))
        if self._view and self._view.round:
            title.append(f"  round {self._view.round}", "bold")
        return spread(title, Text(_COMMANDS, "dim"), width)

    @property
    def _view(self) -> View | None:
        return self._asked or self._story.street()

    def _board(self, view: View | None) -> list[Text]:
        size = width, height = self._canvas.size
        for drawn in self._drawn:
            if drawn.view is view and drawn.size == size:
                return drawn.rows
        rows = (
            [*board(view, width, board_height(view, height)), legend(view, width)] if view else []
        )
        self._drawn = [_Board(view, size, rows), *self._drawn[:2]]
        return rows

    def _question(self, prompt: Prompt) -> list[Text]:
        room = self._room_under(prompt.view)
        return question_rows(
            prompt, self._canvas.size[0], room - max(room // 3, _LEAST_STORY), self._page
        )

    def _room_under(self, view: View | None) -> int:
        return max(self._canvas.size[1] - _FRAME - len(self._board(view)), 0)


def _is_on_the_board(passage: Passage, event: Event | None, street: View | None) -> bool:
    """The story has few rows, and needn't spend them on what the street shows anyway."""
    match event:
        case Declared():
            return passage.tone == "aside" and event.action.kind != "defend"
        case ScrambleSpent() if street:
            return street.interrupts and street.round > 0
        case Entered() if street:
            return street.round == 0
    return isinstance(event, OrderSet) or passage.tone == "title"
