"""What the table says to a line that is no command and no answer."""

from collections.abc import Mapping

from sixgun.engine import Request
from sixgun.engine.words import mistyped, shown

from ..text.mistakes import action_verbs, mistake_in, name_meant
from ..text.option_words import words_in
from ..text.typed import example
from .commands import NAMES


def why_refused(request: Request, line: str, letters: Mapping[str, str]) -> str:
    view, words = request.view, words_in(line) or [line]
    advice = f"Type a number, words such as `{example(request)}`, or `help`."
    mistake = mistake_in(request, line, letters)
    if request.kind != "turn":
        mistake = mistake or f"{shown(' '.join(words))} is none of this question's answers."
        return f"{mistake} {advice}"
    if mistake:
        return mistake
    word = words[0]
    if meant := mistyped(word, {verb: verb for verb in (*action_verbs(view), *NAMES)}):
        return f"{shown(word)} is no action or command; did you mean `{meant}`?"
    if name_meant([word], [each.name for each in view.allies]):
        return f"To give an ally an order, begin with `order`: `order {word}` lists them."
    return f"{shown(word)} is no action or command. {advice}"
