"""What is put to a person, and what a display must be able to do with it."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

import attrs
from rich.text import Text

from sixgun.engine import Option, View
from sixgun.engine.events import Event
from sixgun.engine.narration import Passage


@attrs.frozen
class Entry:
    """One numbered line of a menu: an option, or a group of them to choose among."""

    options: tuple[Option, ...]
    label: str
    gist: str = ""  # Its chance or its price, which is always shown.
    detail: str = ""  # Shown where there is room.
    then: tuple[Option, ...] = ()  # The answers that follow it, as the same roll is asked about.


@attrs.frozen(kw_only=True)
class Prompt:
    view: View
    question: str
    entries: Sequence[Entry]
    enter: str  # What an empty line does.
    remark: str = ""  # A hint, or what was wrong with the last line.
    deadline: float | None = None
    secret: bool = False  # Somebody else at the keyboard must not see the answer,
    private: bool = False  # or even the question.


class Display(Protocol):
    # Otherwise an entry's number is its option's position, and an empty line is the default.
    is_screen: bool

    def opened(self) -> AbstractContextManager[None]: ...

    def tell(
        self, passages: Sequence[Passage], event: Event | None = None, street: View | None = None
    ) -> None:
        """Add to the story: the telling of an event, and the street as that leaves it."""

    def start_over(self, story: Sequence[Passage], street: View | None) -> None:
        """Take this as the story so far, and remind the player how it ends."""

    async def before_question(self, prompt: Prompt) -> None:
        """Finish telling the story, before the clock starts."""

    async def read(self, prompt: Prompt) -> str:
        """Show a prompt, and give the line that is typed."""

    async def show(self, page: Sequence[Text]) -> None:
        """Show something to be read, such as the help."""

    def after_question(self, in_time: bool) -> None:
        """The question is over: answered, or not."""

    async def conclude(self, may_undo: bool) -> str:
        """Tell the end of the story, and give the player's last word, if he is asked for one."""
