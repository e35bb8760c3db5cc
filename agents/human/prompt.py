"""What is put to a person at the keyboard, and what a display must be able to do with it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

import attrs

from sixgun.engine import Option, View
from sixgun.engine.events import Event
from sixgun.engine.narration import Passage

from ..presentation.menus import Group, Menu
from ..presentation.pages import Paragraph
from ..presentation.risk_words import (
    NO_RISK,
    RiskWords,
    are_mostly_deadly,
    words_for_allies,
    words_for_any,
)

Page = Sequence[Paragraph | Passage]


@attrs.frozen
class Entry:
    """One numbered line at a prompt: a choice, a group of them to choose among, or a command."""

    options: tuple[Option, ...]
    label: str
    gist: str = ""  # Its chance or its price, which is always shown.
    detail: str = ""  # Shown where there is room, and when it is highlighted.
    then: tuple[Option, ...] = ()  # The answers that follow it, about the same roll or showdown.
    risk: RiskWords = NO_RISK
    risk_to_allies: str = ""
    command: str = ""  # A line that it stands for.


def entries_for(groups: Iterable[Group], menu: Menu) -> list[Entry]:
    by_falling = are_mostly_deadly([each.risk for each in menu.choices if each.risk])
    return [
        Entry(
            tuple(each.option for each in group.choices),
            group.label,
            group.gist,
            group.detail,
            group.then,
            words_for_any([each.risk for each in group.choices], by_falling),
            words_for_allies([each.risk for each in group.choices if each.risk]),
        )
        for group in groups
    ]


@attrs.frozen(kw_only=True)
class Prompt:
    view: View
    question: str
    entries: Sequence[Entry]
    enter: str  # What an empty line does, if anything.
    remark: str = ""  # A hint, or what was wrong with the last line.
    is_submenu: bool = False
    phrases: Sequence[str] = ()  # What may be typed, for completion.
    deadline: float | None = None
    secret: bool = False  # Somebody else at the keyboard must not see the answer,
    private: bool = False  # or even the question.


class Display(Protocol):
    # Only a screen groups choices. Elsewhere an entry's number is its option's position.
    is_screen: bool
    # Somebody is typing. Otherwise it is a pipe or a file, and an empty line is the default.
    is_attended: bool
    orders: Mapping[str, str]  # The standing orders to show, by ally.

    def opened(self) -> AbstractContextManager[None]: ...

    def tell(
        self, passages: Sequence[Passage], event: Event | None = None, street: View | None = None
    ) -> None:
        """Add to the story: the telling of an event, and the street as that leaves it."""

    def start_over(self, story: Sequence[Passage], street: View | None) -> None:
        """Take this as the story so far, and remind the player how it ends."""

    def retell(self, scene: Sequence[Passage]) -> None:
        """Tell the latest scene again, in the middle of a question."""

    async def before_question(self, prompt: Prompt) -> None:
        """Finish telling the story, before the clock starts."""

    async def read(self, prompt: Prompt) -> str:
        """Show a prompt, and give the line that is typed, or the number that is picked."""

    async def show(self, page: Page) -> None:
        """Show something to be read, such as the help."""

    def after_question(self, in_time: bool) -> None:
        """The question is over: answered, or not."""

    async def before_waiting(self, reason: str) -> None:
        """Finish telling the story, and say why nothing will happen for a moment."""
