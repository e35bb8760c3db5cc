"""Printing a fight for somebody who is only watching."""

import os
import shutil
import sys
import textwrap

import click

from sixgun.agents.console import warn
from sixgun.engine import Result
from sixgun.engine.encounter import Listener
from sixgun.engine.events import Event, Fault
from sixgun.engine.narration import Narrator, Passage
from sixgun.engine.records import asdict

from .output import say_json

_STYLES: dict[str, dict[str, str | bool]] = {
    "title": {"bold": True},
    "heading": {"bold": True, "fg": "yellow"},
    "closeup": {"fg": "yellow"},
    "aside": {"dim": True},
    "hit": {"fg": "red"},
    "fall": {"bold": True, "fg": "red"},
    "fault": {"fg": "magenta"},
    "result": {"bold": True},
}
_SET_APART = ("heading", "result")


class StoryPrinter:
    """A listener that prints the narration: wrapped and coloured on a terminal, else plain."""

    def __init__(self) -> None:
        self._narrator = Narrator()
        self._on_terminal = sys.stdout.isatty()
        self._colour = self._on_terminal and not os.environ.get("NO_COLOR")

    def __call__(self, event: Event) -> None:
        for passage in self._narrator.tell(event):
            if passage.tone in _SET_APART:
                print()
            print(self._dress(passage) if self._on_terminal else passage)

    def _dress(self, passage: Passage) -> str:
        width = shutil.get_terminal_size().columns
        text = textwrap.fill(passage.text, width)
        dice = textwrap.fill(passage.dice, width, initial_indent="    ", subsequent_indent="    ")
        if self._colour:
            text = click.style(text, **_STYLES.get(passage.tone, {}))  # type: ignore[arg-type]
            dice = dice and click.style(dice, dim=True)
        return f"{text}\n{dice}" if dice else text


def fault_warnings() -> Listener:
    """A listener for when there is no narration to mention them."""
    narrator = Narrator()

    def listen(event: Event) -> None:
        if isinstance(event, Fault):
            for passage in narrator.tell(event):
                warn(f"sixgun: {passage}")

    return listen


def say_result(result: Result, **more: object) -> None:
    fields = asdict(result)
    del fields["known_to"]
    say_json(fields | more)
