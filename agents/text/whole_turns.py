"""A turn in one line, such as `step to rocks, then shoot cal`. All of it is checked first."""

import re
from collections.abc import Callable, Mapping, Sequence

from sixgun.engine import Option, Request
from sixgun.engine.after_extras import after_extras
from sixgun.engine.phrases import describe
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.words import listed

from ..playouts.runner import WholeTurn
from ..presentation.choices import label_of
from .typed import meant_by

_THEN = re.compile(r"[\s,;]*\b(?:and\s+)?then\b[\s,;]*|\s*;\s*", re.IGNORECASE)
_COMMA = re.compile(r"\s*(?:,\s*(?:and\s+)?|\sand\s+)", re.IGNORECASE)


def parts_of(line: str, request: Request) -> list[str]:
    """A comma or an "and" parts a line only after an extra, since it may be within one choice."""
    parts = []
    for part in filter(None, _THEN.split(line)):
        while len(halves := _COMMA.split(part, maxsplit=1)) == 2 and _is_an_extra(
            request, halves[0]
        ):
            parts.append(halves[0])
            part = halves[1]
        parts.append(part)
    return list(filter(None, parts))


def _is_an_extra(request: Request, words: str) -> bool:
    return any(option.kind in EXTRAS for option in meant_by(request, words))


def plan_meant_by(
    request: Request,
    parts: Sequence[str],
    letters: Mapping[str, str],
    as_shown: Callable[[Request], Request],
    why_refused: Callable[[Request, str, Mapping[str, str]], str],
) -> WholeTurn | str:
    """The whole turn, or else what is wrong with it."""
    plan: WholeTurn = ()
    shown = as_shown(request)
    for part in parts:
        if plan and plan[-1].kind not in EXTRAS:
            return _nothing_follows(request, plan[-1])
        asked = after_extras(request, plan)
        assert asked, "each extra was on offer"
        shown = as_shown(asked)
        meant = meant_by(shown, part, letters)
        if not meant and len(asked.options) == 1:
            return f"You could only `{describe(asked.default)}` after `{describe(plan[-1])}`."
        lead = f"After `{label_of(shown, plan[-1])}`: " if plan else ""
        if not meant:
            return lead + why_refused(shown, part, letters)
        if len(meant) > 1:
            some = listed(tuple(f"`{describe(each)}`" for each in meant[:2]))
            more = ", and more" if len(meant) > 2 else ""
            return f"{lead}`{part}` fits {some}{more}. Say which."
        plan += (meant[0],)
    return plan


def _nothing_follows(request: Request, action: Option) -> str:
    complaint = f"`{describe(action)}` is your one action, so nothing can follow it."
    for extra in EXTRAS.values():
        paid = replace(action, kind=extra.kind)
        if extra.same_as == action.kind and paid in request.options:
            return f"{complaint} `{describe(paid)}` costs Scramble, and leaves you your action."
    return complaint
