"""The lines that it takes to answer one request: commands, mistakes, and at last a choice."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

import attrs

from sixgun.engine import Option
from sixgun.engine.phrases import describe
from sixgun.engine.words import fold

from ..playouts.runner import WholeTurn
from ..presentation.answers_ahead import AnswersAhead
from ..presentation.audience import Audience
from ..presentation.briefing import Briefing
from ..presentation.close_ups import CLOSE_UPS, calling
from ..presentation.menus import Menu, alone
from ..presentation.names import letters
from ..presentation.posse import Posse
from ..text.typed import meant_by
from ..text.whole_turns import parts_of, plan_meant_by
from .commands import QUIT, UNDO, Quit, Undo
from .complaints import why_refused
from .look_ups import looked_up
from .posse_commands import PosseCommands, Submenu
from .prompt import Display, Entry, Prompt, entries_for

Outcome = Option | str  # The choice, or else a remark to ask again with.


class TableState(Protocol):
    """What commands read and change."""

    display: Display
    audience: Audience
    why_no_undo: Callable[[], str]
    ask_all: bool
    posse: Posse | None

    def show_dice(self, is_wanted: bool) -> None: ...


@attrs.frozen
class Prepared:
    """All that is worked out for a request before the player's clock starts."""

    briefing: Briefing
    menu: Menu
    prompt: Prompt
    on_enter: Entry | None
    more: Sequence[Entry]  # Those that the menu doesn't lead with.


@attrs.define
class PromptLoop:
    table: TableState
    prepared: Prepared
    ahead: AnswersAhead
    submenu: Submenu | None = None
    hinted: WholeTurn = ()

    async def choice(self) -> Option:
        remark = self.prepared.prompt.remark
        while True:
            line = await self.table.display.read(attrs.evolve(self._prompt(), remark=remark))
            entry = self._numbered(line)
            line = entry.command if entry and entry.command else line
            outcome = await self._command(line)
            if outcome is None:
                outcome = self._answer_ahead(line) or self._answer(line)
            if isinstance(outcome, Option):
                return outcome
            remark = outcome

    def _prompt(self) -> Prompt:
        if not (menu := self.submenu):
            return self.prepared.prompt
        return attrs.evolve(
            self.prepared.prompt,
            question=menu.question,
            entries=menu.entries,
            enter="go back",
            is_submenu=True,
        )

    def _numbered(self, line: str) -> Entry | None:
        numbers = {str(number): it for number, it in enumerate(self._prompt().entries, 1)}
        return numbers.get(line.removesuffix(".").lstrip("0"))

    async def _command(self, line: str) -> Outcome | None:
        """Carry out one of the table's own commands. Gives None if this is none of them."""
        table = self.table
        match fold(line).split("_"):
            case [word] if word in QUIT:
                raise Quit
            case [word] if word in UNDO:
                if refusal := table.why_no_undo():
                    return refusal
                raise Undo
            case ["hint"]:
                return await self._hint()
            case ["ok"] if self.hinted:
                return self._begin(self.hinted)
            case ["ok"]:
                return "`ok` takes a hint, and you have not asked for one."
            case ["ask"] | ["ask", "all"]:
                table.ask_all, self.ahead.saves_fate, self.ahead.calls = True, False, {}
                return "You will be asked every question. `ask less` turns that off."
            case ["more"] if self.prepared.more:
                self.submenu = Submenu("What else?", self.prepared.more)
                return ""
            case ["dice"] | ["dice", "on"]:
                table.show_dice(True)
                return "The story has its dice, and what is answered for you. `dice off` ends that."
            case ["dice", "off"]:
                table.show_dice(False)
                return "The story is without its dice. `dice` brings them back."
            case ["ask", "less"]:
                table.ask_all = False
                return "Small questions will be answered for you. `ask all` turns that off."
        shown = self.prepared.briefing.shown
        page = looked_up(line, shown.view, shown.kind, self._letters(), table.audience)
        if page is not None and not isinstance(page, str):
            await table.display.show(page)
            return ""
        return page or self._posse_command(line)

    def _posse_command(self, line: str) -> str | None:
        if not (posse := self.table.posse):
            return None
        outcome = PosseCommands(posse, self.prepared.briefing.shown.view, self._letters()).run(line)
        if not isinstance(outcome, Submenu):
            return outcome
        if not self.table.display.is_screen:  # There a number is always an option's.
            commands = "; ".join(f"`{entry.command}`" for entry in outcome.entries)
            return f"{outcome.question} Type: {commands}."
        self.submenu = outcome
        return ""

    def _answer_ahead(self, line: str) -> Outcome | None:
        request = self.prepared.briefing.request
        match fold(line).split("_"):
            case [("call" | "pass") as kind, "all"] if request.kind == "call":
                return self._begin(calling(request.view, CLOSE_UPS if kind == "call" else ()))
            case ["save", "fate"]:
                self.ahead.saves_fate = True
                if request.kind == "invoke":
                    return request.default
                return "Your fate points are kept for a knockout. `ask all` turns that off."
            case ["save"]:
                return "The fight is saved as it goes: `quit` when you like."
        return None

    async def _hint(self) -> str:
        briefing = self.prepared.briefing
        hint = await briefing.hint_async()
        self.hinted = hint.plan
        if briefing.request.kind != "turn":
            return f"{hint.words} `ok` takes it."
        return f"{hint.words} `ok` plays {'it all' if hint.plan[1:] else 'it'}."

    def _letters(self) -> dict[str, str]:
        """Only a screen shows the street, and so anybody's letter."""
        return letters(self.prepared.briefing.shown.view) if self.table.display.is_screen else {}

    def _answer(self, line: str) -> Outcome:
        entries = self._prompt().entries
        if self.submenu and fold(line) in ("", "back"):
            self.submenu = None
            return ""
        if not line:
            usual = self.prepared.on_enter
            return self._take(usual) if usual else "Enter alone spends nothing here. Make a choice."
        if entry := self._numbered(line):
            return self._take(entry)
        if line.removesuffix(".").isdecimal():
            return f"Choose a number from 1 to {len(entries)}."
        for entry in entries:
            if fold(entry.label) in (fold(line), fold(f"spend {line}")):
                return self._take(entry)
        if fold(line) == "spend" and (outlays := [it for it in entries if it.then]):
            self.submenu = Submenu("How much?", outlays)
            return self._take(outlays[0]) if len(outlays) == 1 else ""
        return self._in_words(line)

    def _in_words(self, line: str) -> Outcome:
        request, letters = self.prepared.briefing.shown, self._letters()
        meant = meant_by(request, line, letters)
        if self.submenu and (options := self.submenu.entries[0].options):
            again = meant_by(request, f"{options[0].kind} {line}", letters)  # Its verb is said.
            meant = again if line in letters else meant or again
        if meant:
            return self._narrow(meant)
        if request.kind == "turn" and len(parts := parts_of(line, request)) > 1:
            as_shown = self.table.audience.as_shown
            plan = plan_meant_by(
                self.prepared.briefing.request, parts, letters, as_shown, why_refused
            )
            if not isinstance(plan, str):
                return self._begin(plan)
            reason = f"{plan} Nothing is spent."
        else:
            reason = why_refused(request, line, letters)
        if self.prepared.prompt.secret and not self.prepared.prompt.private:
            return "That is not a choice now, and to say why would give it away. Type a number."
        return reason

    def _take(self, entry: Entry) -> Outcome:
        if entry.command:
            return self._posse_command(entry.command) or ""
        if entry.then:
            return self._begin([*entry.options, *entry.then])
        return self._narrow(entry.options)

    def _begin(self, answers: Sequence[Option]) -> Option:
        return self.ahead.begin(self.prepared.briefing.request, answers)

    def _narrow(self, options: Sequence[Option]) -> Outcome:
        request = self.prepared.briefing.shown
        if len(options) == 1:
            return options[0]
        if self.table.display.is_screen:
            menu = self.prepared.menu
            choices = [alone(menu.choices[request.options.index(each)]) for each in options]
            self.submenu = Submenu("Which?", entries_for(choices, menu))
            return ""
        numbers = [f"{request.options.index(each) + 1} {describe(each)}" for each in options]
        return f"Which? {'; '.join(numbers)}."
