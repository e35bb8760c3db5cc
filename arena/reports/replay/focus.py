"""Whom and what each event is about, for the map to mark and to join with an arrow."""

from typing import Literal

import msgspec

from sixgun.engine import events
from sixgun.engine.events import Event
from sixgun.engine.scene_fold import Scene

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


def focus_of(event: Event, before: Focus, scene: Scene) -> Focus:
    """`before` is that of the last event told, and `scene` is as this one found it."""
    actor = _text(event, "actor")
    match event:
        case events.Attack():
            return Focus(actor, event.target, arrow="hit" if event.hit else "miss")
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
    prop_zones = [prop.zone for prop in scene.props if prop.name == _text(deed, "prop")]
    zone = _text(deed, "zone") or "".join(prop_zones)
    return Focus(actor, _text(deed, "target") or _text(deed, "ally"), zone)


def _text(record: object, field: str) -> str:
    value = getattr(record, field, "")
    return value if isinstance(value, str) else ""
