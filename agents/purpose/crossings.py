"""Where the enemy can be expected to cross, which is where a held shot pays."""

from sixgun.engine import Portrait, View

from ..view_queries import distance_to, on_the_field
from .stakes import destinations, hangs_back, is_running


def likely_crossings(view: View, enemy: Portrait) -> dict[str, float]:
    """The zones that he would leave and enter if he went where he needs to, with their shares."""
    origin = enemy.zone or ""
    goals = destinations(view, enemy) or _quarry(view, enemy)
    if not goals:
        return {}
    if origin in goals:
        return {origin: 1.0} if is_running(view, enemy) else {}
    now, links = distance_to(view, origin, goals), view.field.zones[origin].links
    nearer = [zone for zone in links if distance_to(view, zone, goals) < now]
    return {origin: 1.0} | {zone: 1 / len(nearer) for zone in nearer} if nearer else {}


def _quarry(view: View, enemy: Portrait) -> list[str]:
    """Our zones, if he can reach none of them and we can afford to let him come."""
    if not hangs_back(view) and any(view.weapons[name].is_gun for name in enemy.weapons):
        return []
    distances = view.field.ranges[enemy.zone or ""]
    ours = [view.standpoint, *[ally.zone or "" for ally in on_the_field(view.allies)]]
    nearest = min([distances[zone] for zone in ours])
    return [] if any(view.weapons[name].reaches(nearest) for name in enemy.weapons) else ours
