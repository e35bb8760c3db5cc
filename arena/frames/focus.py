"""Whom and what each event is about, for the board to mark and to join with an arrow."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from sixgun.engine import events
from sixgun.engine.events import Event
from sixgun.engine.model.set_piece import Prop

_AFTER_A_BLOW = (
    events.Stress,
    events.Consequence,
    events.Wounded,
    events.BleedingStarted,
    events.TakenOut,
)


class Focus(msgspec.Struct, frozen=True, omit_defaults=True):
    actor: str = ""
    target: str = ""
    zone: str = ""  # One that he does something to.
    arrow: Literal["aim", "hit", "miss"] = "aim"
    blast: str = ""  # The zone that one is tearing through.


def focus_of(event: Event, before: Focus, props: Sequence[Prop]) -> Focus:
    """`before` is that of the last event told, and `props` are as this one found them."""
    actor = _text(event, "actor")
    match event:
        case events.Thrown() | events.Blast():
            return Focus(actor, zone=event.zone, blast=event.zone)
        case events.Attack():
            blast = before.blast if event.manner in ("throw", "blast") else ""
            return Focus(actor, event.target, arrow="hit" if event.hit else "miss", blast=blast)
        case events.Intimidated():
            return Focus(actor, event.target, arrow="hit" if event.stress else "miss")
        case events.ShotWasted():
            return Focus(actor, event.target, arrow="miss")
        case events.Wounded(cause="bleeding" | "winded"):
            return Focus(actor)
        case events.Moved() | events.Entered() | events.Seen() | events.Fled():
            return Focus(actor)
    if isinstance(event, _AFTER_A_BLOW) and before.arrow == "hit" and before.target == actor:
        return before
    if (by := _text(event, "by")) and by != actor:
        return Focus(by, actor, arrow="hit" if isinstance(event, events.TakenOut) else "aim")
    # Anything else goes by the fields that events and options share.
    deed = getattr(event, "action", event)
    prop_zones = [prop.zone for prop in props if prop.name == _text(deed, "prop")]
    zone = _text(deed, "zone") or "".join(prop_zones)
    return Focus(actor, _text(deed, "target") or _text(deed, "ally"), zone)


def _text(record: object, field: str) -> str:
    value = getattr(record, field, "")
    return value if isinstance(value, str) else ""
