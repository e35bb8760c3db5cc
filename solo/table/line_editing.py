"""What the table's prompt and the trail's share: prompt_toolkit's terminal, and completion."""

import os
import re
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from sixgun.agents.human.keyboard import MAX_LINE
from sixgun.engine.words import printable

_LAST_CLAUSE = re.compile(r"(?:.*(?:[,;]|\bthen\b))?\s*(.*)", re.IGNORECASE)
_STOPPING_SECONDS = 0.2


def output_to(out: TextIO) -> Vt100_Output:
    depth = ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else ColorDepth.DEPTH_4_BIT
    output = Vt100_Output.from_pty(out, default_color_depth=depth, enable_bell=False)
    output.enable_cpr = False  # Nothing here needs to ask the terminal where its cursor is.
    return output


def usual_keys() -> KeyBindings:
    """A raw terminal sends Ctrl-C and Ctrl-Z as keys, and they must still be signals."""
    keys = KeyBindings()

    @keys.add("c-c")
    def interrupt(event: KeyPressEvent) -> None:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    @keys.add("c-z")
    def suspend(event: KeyPressEvent) -> None:
        run_in_terminal(_suspend)

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(printable(" ".join(event.data.split()))[:MAX_LINE])

    return keys


def _suspend() -> None:
    os.killpg(0, signal.SIGTSTP)
    time.sleep(_STOPPING_SECONDS)  # Or this thread might take the terminal back before it stops.


class PhraseCompleter(Completer):
    """Offers the phrases in which each word that is typed begins a word, the first the first."""

    def __init__(self, phrases: Callable[[], Iterable[str]]) -> None:
        self._phrases = phrases

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        clause = _LAST_CLAUSE.sub(r"\1", document.text_before_cursor, count=1)
        for phrase in dict.fromkeys(self._phrases()):
            if _fits(clause.casefold().split(), phrase.casefold().split()):
                yield Completion(printable(phrase), -len(clause))


def _fits(typed: list[str], words: list[str]) -> bool:
    if not typed:
        return True
    rest = iter(words[1:])
    are_in_order = all(any(word.startswith(start) for word in rest) for start in typed[1:])
    return bool(words) and words[0].startswith(typed[0]) and are_in_order
