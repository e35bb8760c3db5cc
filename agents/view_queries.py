"""Reading a view and a list of options: questions that most policies ask."""

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.model.field import CUT_OFF
from sixgun.engine.option_kinds import OptionKind
from sixgun.engine.rules.actions import HOSTILE

from .lots import Lots

Reasoned = tuple[Option, str]  # A choice, and why.


def offered(request: Request, kind: OptionKind) -> list[Option]:
    return [option for option in request.options if option.kind == kind]


def safe_ways(request: Request, kind: OptionKind) -> list[Option]:
    """The moves or steps on offer, less any into dynamite that a friend is about to throw."""
    view = request.view
    blasted = [
        each.action.zone
        for each in view.declared
        if each.action.kind == "throw" and view.interrupts
        if view[each.actor].side == view.me.side
    ]
    return [way for way in offered(request, kind) if way.zone not in blasted]


def zones_under_fire(view: View) -> dict[str, OptionKind]:
    """The zones at which an enemy has declared something that is yet to happen, and what it is."""
    zones: dict[str, OptionKind] = {}
    for each in view.declared if view.interrupts else ():
        action = each.action
        if action.target or action.kind not in HOSTILE or view[each.actor].side == view.me.side:
            continue
        if zone := view.effects(action).zone or action.zone:
            zones[zone] = action.kind
    return zones


def heading_of(view: View, enemy: Portrait) -> str:
    """Where an enemy in sight will be, once he has gone where he has said that he will."""
    return view.headings.get(enemy.name) or enemy.zone or ""


def friend_will(view: View, deed: Option) -> bool:
    """Whether a friend has declared this, and has yet to do it. A slow prop can use more hands."""
    if deed.kind == "use" and any(it.name == deed.prop and it.uses_to_go > 1 for it in view.props):
        return False
    doers = [each.actor for each in view.declared if each.action == deed and view.interrupts]
    return any(view[name].side == view.me.side for name in doers)


def on_the_field(combatants: tuple[Portrait, ...]) -> list[Portrait]:
    return [each for each in combatants if each.zone and each.status == "standing"]


def guns_of(view: View, who: Portrait) -> list[str]:
    return [name for name in who.ammo if view.weapons[name].is_gun]


def pointing_at_me(view: View) -> list[str]:
    me = view.me.name
    return [each.name for each in view.enemies if each.pointing and each.pointing.target == me]


def exits(view: View) -> list[str]:
    return [zone.name for zone in view.zones if zone.exit]


def distance_to(view: View, origin: str, goals: list[str]) -> int:
    """The fewest steps from a zone to any of these."""
    distances, least = view.field.distances[origin], CUT_OFF
    for goal in goals:
        least = min(least, distances[goal])
    return least


def way_toward(request: Request, ways: list[Option], goals: list[str]) -> Option | None:
    """Of these moves or steps, one that gets nearer to any of the goals, by the best cover."""
    if not goals:
        return None
    view = request.view
    now = distance_to(view, view.standpoint, goals)
    nearer = [way for way in ways if distance_to(view, way.zone, goals) < now]
    return best_covered(request, nearer)


def best_covered(request: Request, ways: list[Option]) -> Option | None:
    if not ways:
        return None
    zones = request.view.field.zones
    return Lots(request).best(ways, lambda way: zones[way.zone].cover)
