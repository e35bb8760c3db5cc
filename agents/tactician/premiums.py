"""What the objectives add to a combatant's worth, where 1 is the whole fight."""

from collections import defaultdict

from sixgun.engine import View

from ..purpose.stakes import destinations, loot_of, open_objectives, prices, rounds_to_go, wards
from ..view_queries import distance_to, on_the_field

BEARER = 1.0  # For one who is making off with the loot, at the exit. It is less further off.
HOLDER = 0.5  # Shared by those of a side who are in its zone, with a round to go.
FETCHER = 0.15  # For one who stands where his side wants to be.
MENACE = 0.25  # Shared by the enemies who can reach a man whom we must keep standing.


def premiums(view: View) -> dict[str, float]:
    if not (view.objectives or view.triggers):
        return {}
    added = defaultdict(float, prices(view))
    present = on_the_field(view.everybody)
    for who in present:
        goals = destinations(view, who)
        if goals and loot_of(view, who):
            added[who.name] += BEARER / (1 + distance_to(view, who.zone or "", goals) / 2)
        elif who.zone in goals:
            added[who.name] += FETCHER
    for objective in open_objectives(view, "hold"):
        holders = [it for it in present if it.side == objective.side and it.zone == objective.zone]
        for holder in holders:
            added[holder.name] += HOLDER / rounds_to_go(objective) / len(holders)
    for ward in on_the_field(tuple([view[name] for name in wards(view)])):
        distances = view.field.ranges[ward.zone or ""]
        menaces = [
            enemy
            for enemy in on_the_field(view.enemies)
            if any(view.weapons[it].reaches(distances[enemy.zone or ""]) for it in enemy.weapons)
        ]
        for enemy in menaces:
            added[enemy.name] += MENACE / len(menaces)
    return added
