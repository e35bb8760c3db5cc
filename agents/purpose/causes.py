"""What sets effects off: the ways to bring about those that are wanted, and the alarms to avoid."""

from collections.abc import Callable, Iterator

import msgspec

from sixgun.engine import Option, View
from sixgun.engine.model.set_piece import NO_EFFECTS, Effects, Prop, Trigger
from sixgun.engine.rules.actions import action_of


class Cause(msgspec.Struct, frozen=True):
    """Where to go, and what to do there if it is not enough to enter."""

    zone: str
    deed: Option | None = None


def _are_set(view: View) -> list[Trigger]:
    """Those that have yet to be sprung, and that I may spring."""
    triggers = [it for it in view.triggers if it.state == "set"]
    return [it for it in triggers if not it.when.who or view.me.name in it.when.who]


def sprung_by(view: View, deed: Option) -> list[Trigger]:
    """The triggers that wait for this to be done with a prop."""
    if deed.kind == "take":
        return [it for it in _are_set(view) if it.when.taken == deed.prop]
    return [it for it in _are_set(view) if deed.kind == "use" and it.when.used == deed.prop]


def causes_of(view: View, is_wanted: Callable[[Effects], bool]) -> Iterator[Cause]:
    for prop in view.props:
        place = view.standpoint if prop.bearer == view.me.name else prop.zone
        for deed, effects in _deeds_with(prop) if place else ():
            if is_wanted(effects) or any(map(is_wanted, sprung_by(view, deed))):
                yield Cause(place, deed)
    for trigger in _are_set(view):
        if trigger.when.enters and is_wanted(trigger):
            yield Cause(trigger.when.enters)


def _deeds_with(prop: Prop) -> Iterator[tuple[Option, Effects]]:
    if prop.use and prop.uses:
        yield Option("use", prop=prop.name), prop.use
    if prop.shot and prop.zone:
        yield Option("shoot_at", prop=prop.name), prop.shot
    if prop.portable and prop.zone:
        yield Option("take", prop=prop.name), NO_EFFECTS


def has_alarms(view: View) -> bool:
    return any(it.state == "set" and (it.when.seen or it.when.gunfire) for it in view.triggers)


def alarms_raised_by(view: View, option: Option) -> list[Trigger]:
    """Those that wait for its noise, or for me to come out of hiding."""
    action, me = action_of(option), view.me
    is_loud = option.kind == "shoot_at" or (
        action.hostile and bool(option.weapon) and view.weapons[option.weapon].ammo > 0
    )
    is_hidden = bool(me.secrets and me.secrets.hiding)
    shows_me = is_hidden and not (action.keeps_hidden or action.secret)
    into = view[option.target].zone if option.target else option.zone
    return [
        it
        for it in _are_set(view)
        if (shows_me and me.name in it.when.seen)
        or (is_loud and it.when.gunfire in (True, view.standpoint, into or True))
    ]
