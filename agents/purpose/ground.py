"""What props and triggers would do to the ground, and to those who stand on it."""

from sixgun.engine import Portrait, View
from sixgun.engine.model.field import Field, survey, with_link
from sixgun.engine.model.set_piece import Effects, Trigger

from ..view_queries import on_the_field
from .stakes import destinations, hangs_back, open_objectives, verdict_of

FAR = 4  # A way that is longer than this, or cut off, counts as this long.


def field_after(view: View, effects: Effects) -> Field:
    zones = view.zones
    for link, is_open in effects.link_changes:
        zones = with_link(zones, link, is_open)
    return survey(zones)


def standing_in(view: View, zone: str) -> list[Portrait]:
    others = [each for each in on_the_field(view.allies + view.enemies) if each.zone == zone]
    return [view.me, *others] if view.standpoint == zone else others


def ground_gained(view: View, effects: Effects) -> int:
    """The zones that its links would cut from my side's way, and add to the enemy's."""
    if not (effects.open or effects.close):
        return 0
    after = field_after(view, effects)

    def lengthened(origins: list[str], goals: list[str]) -> int:
        return _gap(after, origins, goals) - _gap(view.field, origins, goals)

    here, enemies = view.standpoint, on_the_field(view.enemies)
    ours = [here, *[ally.zone or "" for ally in on_the_field(view.allies)]]
    theirs = [enemy.zone or "" for enemy in enemies]
    held = [each.zone for each in open_objectives(view, "hold") if each.side == view.me.side]
    delays = [lengthened([it.zone or ""], destinations(view, it) or held) for it in enemies]
    gained = min(delays, default=0) - lengthened([here], destinations(view, view.me))
    apart = lengthened(ours, theirs)
    if hangs_back(view):
        return gained + apart
    # Otherwise the enemy must be got at: only walling him off, or getting through to him, counts.
    is_walled = FAR in (_gap(after, ours, theirs), _gap(view.field, ours, theirs))
    return gained or (-apart if is_walled else 0)


def _gap(field: Field, origins: list[str], goals: list[str]) -> int:
    return min([FAR, *[field.distances[origin][goal] for origin in origins for goal in goals]])


def sprung_by_entering(view: View, zone: str) -> list[Trigger]:
    return [
        trigger
        for trigger in view.triggers
        if trigger.state == "set" and trigger.when.enters == zone
        if not trigger.when.who or view.me.name in trigger.when.who
    ]


def blasts_due(view: View, zone: str) -> list[str]:
    """The weapons that will go off there as the next round starts."""
    return [
        trigger.blast
        for trigger in view.triggers
        if trigger.state == "set" and trigger.when.round == view.round + 1
        if trigger.blast and trigger.zone == zone
    ]


def is_mined(view: View, zone: str) -> bool:
    """Whether to go there now is to walk into a blast, or to lose the fight."""
    sprung = sprung_by_entering(view, zone)
    traps = [it for it in sprung if it.zone == zone or verdict_of(view, it) < 0]
    return bool(traps or blasts_due(view, zone))
