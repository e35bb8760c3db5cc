"""What the table's prompt and the trail's share: running prompt_toolkit, and completion."""

import os
import re
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TextIO

from prompt_toolkit import Application
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from sixgun.agents.human.keyboard import MAX_LINE
from sixgun.engine.words import printable

_LAST_CLAUSE = re.compile(r"(?:.*(?:[,;]|\bthen\b))?\s*(.*)", re.IGNORECASE)


class _Dismissed(Exception):
    """Ends an application that has no answer yet."""


@contextmanager
def running(app: Application[str], on_end: Callable[[str | None], None]) -> Iterator[None]:
    """Run an application in a thread, which leaves the main thread its signals.

    If it ends before the block does, `on_end` gets its line, or None at the end of input.
    """
    started = threading.Event()

    def run() -> None:
        try:
            on_end(app.run(started.set, set_exception_handler=False, handle_sigint=False))
        except _Dismissed:
            pass
        except BaseException:
            on_end(None)
            raise
        finally:
            started.set()

    def dismiss() -> None:
        if app.future and not app.future.done():
            app.exit(exception=_Dismissed)

    with ThreadPoolExecutor(1, "prompt") as pool:
        outcome = pool.submit(run)
        try:
            started.wait()
            yield
        finally:
            started.wait()
            in_its_thread(app, dismiss)
    with suppress(EOFError, OSError):  # The input has ended, or the terminal has hung up.
        outcome.result()


def in_its_thread(app: Application[str], call: Callable[[], None]) -> None:
    if loop := app.loop:
        with suppress(RuntimeError):  # It has just ended.
            loop.call_soon_threadsafe(call)


def output_to(out: TextIO) -> Vt100_Output:
    depth = ColorDepth.DEPTH_1_BIT if os.environ.get("NO_COLOR") else ColorDepth.DEPTH_4_BIT
    output = Vt100_Output.from_pty(out, default_color_depth=depth, enable_bell=False)
    output.enable_cpr = False  # Nothing here needs to ask the terminal where its cursor is.
    return output


def usual_keys() -> KeyBindings:
    """A raw terminal sends these as keys, and they must still be signals."""
    keys = KeyBindings()
    signals = {
        Keys.ControlC: signal.SIGINT,
        Keys.ControlBackslash: signal.SIGQUIT,
        Keys.ControlZ: signal.SIGTSTP,
    }
    for key, number in signals.items():
        keys.add(key, eager=True)(partial(_send_signal, number))

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(printable(" ".join(event.data.split()))[:MAX_LINE])

    return keys


def _send_signal(number: int, event: KeyPressEvent) -> None:
    signal.pthread_kill(threading.main_thread().ident or 0, number)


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
