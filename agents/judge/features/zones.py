"""The features of a zone that an option is about."""

from sixgun.engine import replace

from ...purpose.crossings import likely_crossings
from ...purpose.ground import is_mined
from ...purpose.stakes import destinations
from .reading import FAR, Reading
from .row import Row


def put_zone(row: Row, reading: Reading, name: str) -> None:
    view, me = reading.view, reading.me
    zone, there = view.field.zones[name], me if name == me.zone else replace(me, zone=name)
    row.put("zone_cover", zone.cover / 2)
    row.flag("zone_exit", zone.exit)
    row.put("zone_aspects", len(zone.aspects) if view.uses_stress else 0.0)
    offence = danger = crossing = 0.0
    gap, enemies, coming, watched = FAR, 0, 0, 0
    for enemy in reading.enemies_in_sight:
        offence = max(offence, reading.harm_by(me, name, enemy).share)
        danger += reading.harm_by(enemy, enemy.zone, there).share
        gap = min(gap, reading.steps(name, enemy.zone))
        enemies += enemy.zone == name
        coming += view.headings.get(enemy.name) == name
        if view.objectives or not enemy.ammo:
            crossing += likely_crossings(view, enemy).get(name, 0.0)
    for watch in view.watches:
        watched += watch.zone == name and view[watch.actor].side != me.side
    row.chance("zone_offence", 2 * offence)
    row.chance("zone_danger", danger)
    declared = reading.harm(there, reading.intentions.bullets_at(there))
    row.chance("zone_harm_coming", declared.share)
    row.put("zone_foe_distance", gap / 3)
    row.put("zone_enemies", enemies / 2)
    row.put("zone_enemies_coming", coming)
    row.put("zone_crossing", crossing)
    row.put("zone_allies", sum(ally.zone == name for ally in reading.allies) / 2)
    row.put("zone_watched", watched)
    row.flag("zone_mined", bool(view.triggers) and is_mined(view, name))

    errand = reading.errands[0].goals if reading.errands else []
    row.put("zone_errand_gain", _gain(reading, name, errand))
    goals = destinations(view, me) if view.objectives or me.goal else []
    row.put("zone_goal_gain", _gain(reading, name, goals))
    row.flag("zone_is_goal", name in goals or name in errand)


def _gain(reading: Reading, zone: str, goals: list[str]) -> float:
    return reading.steps_to_any(reading.here, goals) - reading.steps_to_any(zone, goals)
