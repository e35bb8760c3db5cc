"""A frame is one step of the story. It holds only what has changed since the last.

`web/board/types.d.ts` gives the same shapes to the pages' type checker.
"""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import Any

import attrs
import msgspec

from sixgun.engine.model.field import Zone
from sixgun.engine.narration import Passage
from sixgun.engine.rules.seams import Order

from .cards import Card
from .dice import ShownRoll
from .focus import Focus
from .openings import ShownOpening
from .scenery import ShownObjective, ShownProp, ShownTrigger

Changes = dict[str, object]  # The fields of a record that have changed, by name.


@attrs.frozen(kw_only=True)
class Stage:
    """All of the board but its figures."""

    round: int
    initiative_name: str
    order: Order
    layers: Sequence[Sequence[Zone]]  # Their links are all that are ever open.
    zones: Sequence[Zone]
    objectives: Sequence[ShownObjective]
    props: Sequence[ShownProp]
    triggers: Sequence[ShownTrigger]
    opening: ShownOpening | None
    cards: Sequence[Card]  # Of everybody who is shown.
    winner: str | None  # It is "" after a draw, and None until the end.


class Reason(msgspec.Struct, frozen=True):
    who: str
    deed: str  # Such as "chose: reload".
    notes: tuple[str, ...]
    is_minor: bool  # He let a chance go by.


class Frame(msgspec.Struct, omit_defaults=True):
    words: Sequence[Passage] = ()
    focus: Focus = Focus()
    rolls: Sequence[ShownRoll] = ()
    stage: Changes = {}
    figures: list[Changes] = []  # Each has his `name` too.
    # The rest are only for those who may know everything.
    reasons: Sequence[Reason] = ()
    mistakes: Sequence[str] = ()
    chances: dict[str, float] | None = None  # Each side's, if they were worked out for this step.


def changes(before: attrs.AttrsInstance | None, now: attrs.AttrsInstance) -> Changes:
    names, values_of = _fields_of(type(now))
    if before is None:
        return dict(zip(names, values_of(now), strict=True))
    fields = zip(names, values_of(before), values_of(now), strict=True)
    return {name: new for name, old, new in fields if old is not new and old != new}


@cache
def _fields_of(kind: type[attrs.AttrsInstance]) -> tuple[list[str], "attrgetter[tuple[Any, ...]]"]:
    names = list(attrs.fields_dict(kind))
    return names, attrgetter(*names)
