"""Reading a view and a list of options: questions that most policies ask."""

from collections.abc import Iterable

from sixgun.engine import Option, Portrait, Request, View


def offered(request: Request, kind: str) -> list[Option]:
    return [option for option in request.options if option.kind == kind]


def enemies_in_sight(view: View) -> list[Portrait]:
    return [enemy for enemy in view.enemies if enemy.zone and enemy.status == "standing"]


def exits(view: View) -> list[str]:
    return [zone.name for zone in view.zones if zone.exit]


def distance_to(view: View, origin: str, goals: Iterable[str]) -> int:
    """The fewest steps from a zone to any of these."""
    distances = view.field.distances[origin]
    return min([distances[goal] for goal in goals])


def way_toward(view: View, ways: Iterable[Option], goals: list[str]) -> Option | None:
    """Of these moves or steps, one that gets nearer to any of the goals, by the best cover."""
    if not goals:
        return None
    now = distance_to(view, view.standpoint, goals)
    nearer = [way for way in ways if distance_to(view, way.zone, goals) < now]
    return max(nearer, key=lambda way: view.field.zones[way.zone].cover, default=None)
