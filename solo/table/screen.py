"""The table on a terminal: the street above, the story between, and the question below.

No row of the story leaves the screen until a key has been pressed with it in view or, in a game
with a deadline, there has been time to read it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from math import inf
from typing import TextIO

import attrs
import trio
from rich.text import Text

from sixgun.agents.human.commands import QUIT, UNDO, is_command
from sixgun.agents.human.prompt import Page, Prompt
from sixgun.agents.presentation.audience import last_scene
from sixgun.engine import View
from sixgun.engine.events import Declared, Entered, Event, OrderSet, ScrambleRolled, ScrambleSpent
from sixgun.engine.narration import Passage
from sixgun.engine.words import fold, shown

from .canvas import Canvas, Key
from .layout import spread, wrapped
from .panels import PagedMenu, countdown, menu_for, question_rows
from .story import Story, drawn, styled
from .street import board

Body = Callable[[], list[Text]]  # Every row but the last, for the size that the screen is now.

_TICK = 0.2  # Seconds between looks at the clock and at the screen's size.
_TOO_SLOW_SECONDS = 1.2  # Keys pressed this soon after a timeout were meant for that question.
_READING_SECONDS = 1  # For each row of the story.
_LEAST_STORY = 2
_FRAME = 2  # The title and the typing row.
_CLOSE_PAGE = ("back", "b", "q")
_COMMANDS = ("help", "hint", "posse", "look", "rules", "undo", "quit")


@attrs.frozen
class _DrawnBoard:
    view: View | None
    size: tuple[int, int]
    rows: list[Text]  # Down to the rule over the story.


class Screen:
    is_screen = is_attended = True

    def __init__(self, out: TextIO, title: str, *, pauses: bool = True) -> None:
        self._out, self._title, self._pauses = out, title, pauses
        self.orders: Mapping[str, str] = {}
        self._canvas = Canvas(out)
        self._story = Story(self._canvas.size[0])
        self._asked: View | None = None  # The view of whoever is being asked.
        self._drawn: list[_DrawnBoard] = []  # The last few.
        self._holder: str | None = None  # The side that has the keyboard to itself.
        self._deadline: float | None = None
        self._allowed = inf  # The seconds that the countdown began with.
        self._typed_ahead: list[str] = []
        self._dropped = ""  # What he typed at a pause, which was no command.
        self._was_late = self._has_waited = False
        self._page = 0
        self._chosen: int | None = None  # The entry that the arrow keys have reached.
        self._came_by_arrows = False
        self._ending: list[Passage] = []

    @contextmanager
    def opened(self) -> Iterator[None]:
        with self._canvas.taken():
            yield
        with suppress(OSError):  # The terminal has hung up, and the fight still counts.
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
        self._asked = self._holder = None
        self._allowed, self._page, self._came_by_arrows = inf, 0, False
        self._tell_anew(last_scene(story), street)

    def retell(self, scene: Sequence[Passage]) -> None:
        self._tell_anew(scene, self._story.street())

    def _tell_anew(self, scene: Sequence[Passage], street: View | None) -> None:
        self._story, self._ending = Story(self._canvas.size[0], street), []
        self.tell(scene)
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
        if self._dropped and not prompt.secret:
            remark = f"{shown(self._dropped)} came before this question, so it was not played."
            prompt = attrs.evolve(prompt, remark=remark)
        self._dropped = ""
        self._chosen = 0 if prompt.is_submenu and self._came_by_arrows else None

        def body() -> list[Text]:
            return self._scene(self._question(prompt))

        while isinstance(typed := await self._input(body, self._cue(prompt), prompt), Key):
            if typed is Key.ESCAPE and prompt.is_submenu:
                self._chosen, typed = None, ""
                break
            self._move(prompt, typed)
        self._came_by_arrows = not typed and self._chosen is not None
        if not typed and self._chosen is not None:
            typed = str(self._chosen + 1)
        self._story.mark_read()
        self._page, self._chosen = 0, None
        return typed

    def _cue(self, prompt: Prompt) -> str:
        if self._chosen is not None:
            return f"Enter: choose {self._chosen + 1}"
        hidden = "(typing is hidden) " if prompt.secret else ""
        if prompt.enter:
            return f"{hidden}Enter: {prompt.enter}"
        return f"{hidden}Enter a number or words{'' if _is_overlooked(prompt) else ', or ↑↓'}"

    def _move(self, prompt: Prompt, key: Key) -> None:
        count, chosen = len(prompt.entries), self._chosen
        menu = self._menu(prompt)
        if chosen is not None:
            self._page = menu.page_of(chosen)
        if key in (Key.SPACE, Key.ESCAPE) or _is_overlooked(prompt):
            self._chosen, self._page = None, self._page + 1 if key is Key.SPACE else self._page
        elif chosen is None:
            first = menu.pages[self._page % len(menu.pages)][0].cells[0].index
            self._chosen = (first - 1 if key is Key.UP else first) % count
        elif key in (Key.UP, Key.DOWN):
            self._chosen = (chosen + (1 if key is Key.DOWN else -1)) % count
        else:
            self._chosen = menu.beside(chosen, 1 if key is Key.RIGHT else -1)

    async def show(self, page: Page) -> None:
        first = 0

        def rows() -> list[Text]:
            width = self._canvas.size[0]
            return [
                row for paragraph in page for row in wrapped(drawn(paragraph, self._view), width)
            ]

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
        self._allowed, self._was_late = inf, not in_time
        self._page, self._chosen, self._came_by_arrows = 0, None, False
        self._story.mark_read()
        self._asked = None
        self._paint(self._scene, "")  # A secret must not stay up while the bots think.

    async def before_waiting(self, reason: str) -> None:
        await self._tell_the_rest()
        self._paint(self._scene, reason)
        self._has_waited = True

    async def _tell_the_rest(self) -> None:
        story, hurried = self._story, not self._pauses or bool(self._typed_ahead)
        if self._has_waited:
            self._has_waited = False
            self._canvas.forget_keys()  # Those were only impatience.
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
        self._was_late, self._typed_ahead = False, []
        self._paint(self._scene, "Too slow!")
        await trio.sleep(_TOO_SLOW_SECONDS)
        self._canvas.forget()

    async def _wait(self, seconds: float) -> bool:
        """Hold the picture. Says whether a key cut that short; what is typed is kept."""
        self._paint(self._scene, "any key: faster")
        typed = await self._canvas.next_input(seconds)
        if typed and isinstance(typed, str):
            self._typed_ahead.append(typed)
        return typed is not None

    async def _go_on(self, cue: str = "Enter: go on", *, patient: bool = False) -> None:
        """Wait until he has read what is up. Of what he types now, only commands are kept."""
        if not any(fold(line) in QUIT + UNDO for line in self._typed_ahead):
            self._typed_ahead.append(await self._hold(cue, patient=patient))
        answers = [line for line in self._typed_ahead if line and not is_command(line)]
        self._dropped = answers[-1] if answers else self._dropped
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

    async def _line(self, body: Body, cue: str) -> str:
        """A bare Space is as good as Enter."""
        while isinstance(typed := await self._input(body, cue), Key):
            if typed is Key.SPACE:
                return ""
        return typed

    async def _input(self, body: Body, cue: str, prompt: Prompt | None = None) -> Key | str:
        """Keep the screen true until a line has been typed, or a key that moves about."""
        self._paint(body, cue, prompt, echo=True)
        while (typed := await self._canvas.next_input(_TICK)) in (None, Key.OTHER):
            if self._canvas.is_resized or self._allowed < inf:
                self._paint(body, cue, prompt, echo=True)
        assert typed is not None
        return typed

    def _paint(
        self, body: Body, cue: str, prompt: Prompt | None = None, *, echo: bool = False
    ) -> None:
        left = max(trio.current_effective_deadline() - trio.current_time(), 0)
        echo = echo and not (prompt and prompt.secret)
        self._canvas.paint(
            body()[: self._canvas.size[1] - 1],
            Text.assemble((cue, "bold green"), (" >" if echo or prompt else "", "bold")),
            countdown(left, self._allowed) if max(left, self._allowed) < inf else Text(),
            echo=echo,
            remembers=bool(echo and prompt and not prompt.private),
            phrases=prompt.phrases if prompt and echo else (),
        )

    def _scene(self, question: Sequence[Text] = ()) -> list[Text]:
        """A question that is too long for the story's room covers the foot of the board too."""
        width, height = self._canvas.size
        self._story.fit(width)
        room = max(self._room_under(self._view) - len(question), 0)
        story = [*self._story.last_rows(room), *[Text()] * room][:room]
        above = [self._title_row(width), *self._board(self._view), *story]
        return [*above[: max(height - 1 - len(question), 0)], *question]

    def _title_row(self, width: int) -> Text:
        """The last commands give way to a long title."""
        view, title = self._view, Text.assemble((self._title, "bold yellow"))
        if view and view.round:
            title.append(f"  round {view.round}", "bold")
        commands = [each for each in _COMMANDS if each != "posse" or (view and view.allies)]
        while commands[1:] and title.cell_len + len("  ".join(["", *commands])) > width:
            commands.pop()
        return spread(title, Text("  ".join(commands), "dim"), width)

    @property
    def _view(self) -> View | None:
        return self._asked or self._story.street()

    def _board(self, view: View | None) -> list[Text]:
        size = width, height = self._canvas.size
        for each in self._drawn:
            if each.view is view and each.size == size:
                return each.rows
        rows = board(view, width, height, self.orders) if view else []
        self._drawn = [_DrawnBoard(view, size, rows), *self._drawn[:2]]
        return rows

    def _menu_height(self, prompt: Prompt) -> int:
        """The story gives up one more row if that saves the menu a page."""
        width, usual = self._canvas.size[0], self._room_under(prompt.view) - _LEAST_STORY
        whole = [it for it in (usual, usual + 1) if len(menu_for(prompt, width, it).pages) == 1]
        return min(whole, default=usual)

    def _menu(self, prompt: Prompt) -> PagedMenu:
        return menu_for(prompt, self._canvas.size[0], self._menu_height(prompt))

    def _question(self, prompt: Prompt) -> list[Text]:
        width, height = self._canvas.size[0], self._menu_height(prompt)
        return question_rows(prompt, width, height, self._page, self._chosen)

    def _room_under(self, view: View | None) -> int:
        return max(self._canvas.size[1] - _FRAME - len(self._board(view)), 0)


def _is_overlooked(prompt: Prompt) -> bool:
    """Whether a rival is watching, who must not see which entry he picks."""
    return prompt.secret and not prompt.private


def _is_on_the_board(passage: Passage, event: Event | None, street: View | None) -> bool:
    """The story has few rows, and needn't spend them on what the street shows anyway."""
    match event:
        case Declared():
            return passage.tone == "aside" and event.action.kind != "defend"
        case ScrambleSpent() if street:
            return street.interrupts and street.round > 0
        case ScrambleRolled(purpose="initiative") if street:
            return True
        case Entered() if street:
            return street.round == 0
    return isinstance(event, OrderSet) or passage.tone == "title"
