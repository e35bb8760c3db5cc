"""What may be typed at a prompt, for completion."""

from collections.abc import Iterator

from sixgun.engine import Request, View
from sixgun.engine.rules.actions import ACTIONS

from ..presentation.rulebook import topics
from ..text.typed import plain_words
from .commands import NAMES


def look_up_phrases(view: View) -> Iterator[str]:
    yield from NAMES
    for things in (view.everybody, view.zones, view.props):
        yield from (f"look {each.name}" for each in things)
    yield from (f"rules {topic}" for topic in topics(view.rules))


def option_phrases(request: Request) -> Iterator[str]:
    for option in request.options:
        yield plain_words(request, option)
        if (
            option.kind in ACTIONS
            and ACTIONS[option.kind].aimed
            and request.view.weapons[option.weapon].is_gun
        ):
            yield f"shoot {option.target}"
        elif option.kind == "extra_shot":
            yield "extra shot"
