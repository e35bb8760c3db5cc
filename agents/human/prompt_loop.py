"""The lines that it takes to answer one request: commands, mistakes, and at last a choice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.narration import Passage
from sixgun.engine.phrases import describe
from sixgun.engine.words import fold, shown

from . import menus, pages
from .commands import HELP, LOOK, QUIT, RULES, UNDO, Quit, Undo
from .names import letters
from .option_labels import label_of
from .prompt import Display, Entry, Prompt
from .rulebook import rules_on
from .standing_orders import StandingOrders
from .typed import example, meant_by

Outcome = Option | str  # The choice, or else a remark to ask again with.


class TableState(Protocol):
    """What commands read and change."""

    display: Display
    story: list[Passage]
    may_undo: bool
    ask_all: bool


@attrs.define
class PromptLoop:
    table: TableState
    request: Request
    top: Prompt
    on_enter: Option
    orders: StandingOrders
    narrowed: Sequence[Option] = ()  # The options of the group that he has opened.
    hinted: Option | None = None

    async def choice(self) -> Option:
        remark = self.top.remark
        while True:
            line = await self.table.display.read(attrs.evolve(self._prompt(), remark=remark))
            outcome = await self._command(line)
            if outcome is None:
                outcome = self._standing_order(line) or self._answer(line)
            if isinstance(outcome, Option):
                return outcome
            remark = outcome

    def _prompt(self) -> Prompt:
        if not self.narrowed:
            return self.top
        entries = menus.flat(self.request, self.narrowed)
        return attrs.evolve(self.top, question="Which?", entries=entries, enter="go back")

    async def _command(self, line: str) -> Outcome | None:
        """Carry out one of the table's own commands. Gives None if this is none of them."""
        table, view = self.table, self.request.view
        match fold(line).split("_"):
            case [word] if word in QUIT:
                raise Quit
            case [word] if word in UNDO:
                if table.may_undo:
                    raise Undo
                return "There is nothing to undo."
            case ["hint"]:
                return self._hint()
            case ["ok"]:
                return self.hinted or "`ok` takes a hint, and you have not asked for one."
            case ["ask"] | ["ask", "all"]:
                table.ask_all, self.orders.saves_fate, self.orders.calls = True, False, ""
                return "You will be asked every question. `ask less` turns that off."
            case ["ask", "less"]:
                table.ask_all = False
                return "Small questions will be answered for you. `ask all` turns that off."
            case [word] if word in HELP:
                await table.display.show(pages.help_page(view))
            case [word, *who] if word in LOOK:
                name = self._letters().get(line.split()[-1], " ".join(who)) if who else ""
                await table.display.show(pages.look(view, name))
            case [word, *topic] if word in RULES + HELP:
                if isinstance(page := rules_on(self.request, " ".join(topic)), str):
                    return page
                await table.display.show(page)
            case ["story"]:
                await table.display.show(pages.retold(table.story))
            case _:
                return None
        return ""

    def _standing_order(self, line: str) -> Outcome | None:
        request = self.request
        match fold(line).split("_"):
            case [("call" | "pass") as kind, "all"] if request.kind == "call":
                self.orders.calls = kind
                return self.orders.answer(request)
            case ["save", "fate"]:
                self.orders.saves_fate = True
                if request.kind == "invoke":
                    return request.default
                return "Your fate points are kept for a knockout. `ask all` turns that off."
            case ["save"]:
                return "The fight is saved as it goes: `quit` when you like."
        return None

    def _hint(self) -> str:
        from ..tactician import advise  # Most questions are answered without it.

        self.hinted, reason = advise(self.request)
        return f"Hint: {label_of(self.request, self.hinted)}: {reason.rstrip('.')}. `ok` takes it."

    def _letters(self) -> dict[str, str]:
        """Only a screen shows the street, and so anybody's letter."""
        return letters(self.request.view) if self.table.display.is_screen else {}

    def _answer(self, line: str) -> Outcome:
        entries = self._prompt().entries
        if not line or (self.narrowed and fold(line) == "back"):
            if not self.narrowed:
                return self.on_enter
            self.narrowed = ()
            return ""
        if (number := line.removesuffix(".")).isdecimal():
            if not 1 <= int(number) <= len(entries):
                return f"Choose a number from 1 to {len(entries)}."
            return self._take(entries[int(number) - 1])
        for entry in entries:
            if len(entry.options) == 1 and fold(entry.label) in (fold(line), fold(f"spend {line}")):
                return self._take(entry)
        meant = meant_by(self.request, line, self._letters())
        if self.narrowed:  # The group has said the verb for him.
            again = meant_by(self.request, f"{self.narrowed[0].kind} {line}", self._letters())
            meant = again if line in self._letters() else meant or again
        if not meant:
            advice = f"Type a number, words such as `{example(self.request)}`, or `help`."
            return f"{'That' if self.top.secret else shown(line)} is not a choice now. {advice}"
        return self._narrow(meant)

    def _take(self, entry: Entry) -> Outcome:
        self.orders.queued = entry.then
        return self._narrow(entry.options)

    def _narrow(self, options: Sequence[Option]) -> Outcome:
        if len(options) == 1:
            return options[0]
        if self.table.display.is_screen:
            self.narrowed = options
            return ""
        numbers = [f"{self.request.options.index(each) + 1} {describe(each)}" for each in options]
        return f"Which? {'; '.join(numbers)}."
