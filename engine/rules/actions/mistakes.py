"""What can be seen to be wrong with an action's record before a fight trips over it."""

from collections.abc import Collection, Iterator
from string import Formatter
from typing import get_args

from ...events import ANY_EVENT, Acted
from ...options import Option
from ...words import unknown
from .base import Action, Extra, OptionField

_OFFERS = ("offers", "offers_against", "offers_in")


def mistakes_in(action: object) -> Iterator[str]:
    """Each check relies on those before it, so take only the first."""
    if not isinstance(action, Action):
        yield "give an instance of an Action, as in register(SizeUp())"
        return
    kind = getattr(action, "kind", None)
    if not (isinstance(kind, str) and kind.isidentifier() and kind.islower()):
        yield 'it needs a `kind` in lower case, such as "size_up"'
    for name in ("fields", "tricks", "words", "told"):
        if isinstance(text := getattr(action, name), str):
            yield f"`{name}` must be a tuple, as in ({text!r},)"
    for field in action.fields:
        if field not in get_args(OptionField):
            yield unknown("field", field, get_args(OptionField))
    if all(getattr(type(action), name) is getattr(Action, name) for name in _OFFERS):
        yield f"it is never on offer without one of the methods {', '.join(_OFFERS)}"
    if isinstance(action, Extra) and type(action).cost is Extra.cost:
        yield "an Extra needs a `cost` method"
    if action.event not in get_args(ANY_EVENT):
        yield "its `event` must be one of sixgun.engine.events, or its logs could not be read"

    yield from _unknown_placeholders("label", action.label, (*Option.__struct_fields__, "arms"))
    known = action.event.__struct_fields__
    if action.event is Acted:
        known += Option.__struct_fields__
    for phrasing in action.told:
        yield from _unknown_placeholders("told", phrasing, known)


def _unknown_placeholders(part: str, text: str, known: Collection[str]) -> Iterator[str]:
    for _, name, _, _ in Formatter().parse(text):
        if name is not None and name not in known:
            yield f"in `{part}`: {unknown('placeholder', name, known)}"
