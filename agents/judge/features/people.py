"""The features of one combatant who is still in the fight."""

from sixgun.engine import Portrait, View

from ...purpose.stakes import destinations, is_running
from .reading import FAR, NO_HARM, Reading, arms_of
from .row import Row

_SKILLS = ("athletics", "alertness", "intimidation", "resolve", "stealth")


def put_person(row: Row, reading: Reading, who: Portrait) -> None:
    _whereabouts(row, reading, who)
    put_condition(row, reading.view, who, reading.me.side)
    put_weapons(row, reading.view, who)
    _fire(row, reading, who)
    _this_round(row, reading, who)
    _stakes(row, reading, who)


def _whereabouts(row: Row, reading: Reading, who: Portrait) -> None:
    view, me = reading.view, reading.me
    row.flag("is_me", who is me)
    row.flag("is_enemy", who.side != me.side)
    row.flag("is_opponent", who.name == view.situation.opponent)
    due_in = max(who.arrives - max(view.round, 1), 0)
    row.flag("offstage", due_in > 0)
    row.put("arrives_in", min(due_in, 8) / 4)
    is_hiding = who.secrets.hiding is not None if who.secrets else who.zone is None
    row.flag("unseen", is_hiding and not due_in)
    row.put("cover", view.field.zones[who.zone].cover / 2 if who.zone else 0.0)
    row.put("distance", min(reading.steps(reading.here, who.zone), FAR) / 3)
    row.flag("beside_me", who.zone == reading.here)


def put_condition(row: Row, view: View, who: Portrait, our_side: str) -> None:
    life, nerve = view.life(who), view.life(who, "brain")
    row.put("vigour", who.vigour)
    row.put("life", life.left / 12)
    row.chance("frailty", 1 / life.span)
    row.put("nerve", nerve.left / 12)
    spare = who.stats.consequence_slots - len(who.consequences)
    row.put("consequences_left", spare / 2 if view.uses_stress else 0.0)
    row.flag("bleeding", who.bleeding)
    row.put("armour", who.stats.armour / 2 if view.armour_counts else 0.0)
    row.put("fate_points", who.fate_points / 2 if view.uses_stress else 0.0)
    row.put("aspects", len(who.sheet_aspects) / 2 if view.uses_stress else 0.0)
    row.put("jokers", who.stats.jokers if view.jokers_take_out else 0.0)
    row.flag("spin", who.spin)
    ours = theirs = 0
    for mark in who.marks:
        ours += mark.tag == our_side
        theirs += mark.tag is not None and mark.tag != our_side
    row.put("our_tags", ours / 2)
    row.put("their_tags", theirs / 2)
    row.put("marks", len(who.marks) / 3)
    for skill in _SKILLS:
        row.put(skill, who.skills[skill] / 3)


def put_weapons(row: Row, view: View, who: Portrait) -> None:
    rounds = sticks = reach = shots = empty = 0
    sprays = False
    for name in who.weapons:
        weapon, left = view.weapons[name], who.ammo.get(name, 0)
        reach = max(reach, len(weapon.range) - 1)
        if weapon.thrown:
            sticks += left
        elif weapon.is_gun:
            rounds, empty = rounds + left, empty + (left == 0)
            shots = max(shots, view.most_shots(weapon, left))
            sprays = sprays or weapon.spray_bonus is not None
    row.put("arms", arms_of(view, who) / 3)
    row.put("reach", reach / 2)
    row.put("rounds", min(rounds, 6) / 3)
    row.put("empty_guns", empty)
    row.put("shots", shots / 2)
    row.put("sticks", sticks / 2)
    row.flag("sprays", sprays)


def _fire(row: Row, reading: Reading, who: Portrait) -> None:
    me, nearest = reading.me, reading.nearest(who.zone, reading.foes_of(who))
    gap = min(reading.steps(who.zone, nearest.zone), FAR) if nearest else FAR
    row.put("foe_distance", gap / 3)
    dealt = reading.harm_by(who, who.zone, nearest) if nearest else NO_HARM
    taken = reading.harm_by(nearest, nearest.zone, who) if nearest else NO_HARM
    row.chance("harm_to_foe", 2 * dealt.share)
    row.chance("fells_foe", dealt.fall)
    row.chance("harm_from_foe", 2 * taken.share)
    row.chance("falls_to_foe", taken.fall)
    on_me = reading.harm_by(who, who.zone, me) if who.side != me.side else NO_HARM
    row.chance("harm_to_me", 2 * on_me.share)


def _this_round(row: Row, reading: Reading, who: Portrait) -> None:
    view, me = reading.view, reading.me
    row.put("scramble", who.scramble / 4 if view.uses_scramble else 0.0)
    row.put("scramble_score", view.scramble_score(who) / 3 if view.uses_scramble else 0.0)
    row.put("speed_lead", (who.stats.speed - me.stats.speed) / 2)
    place, mine = reading.places.get(who.name, -1), reading.places.get(me.name, -1)
    row.flag("has_a_turn", place >= 0)
    row.flag("before_me", 0 <= place < mine)
    row.put("place", max(place, 0) / max(len(view.order), 1))
    row.flag("defending", who.defending)
    row.flag("exposed", who.name in view.exposed)
    row.flag("watching", any(watch.actor == who.name for watch in view.watches))
    row.flag("pointing", who.pointing is not None)
    row.flag("pointing_at_me", who.pointing is not None and who.pointing.target == me.name)

    intention = reading.intentions.of.get(who.name)
    action = intention.plan.action if intention else None
    row.flag("has_declared", intention is not None)
    row.flag("aims_at_me", action is not None and action.target == me.name)
    dealt = NO_HARM
    if intention and action and action.kind == "attack":
        dealt = reading.harm(view[action.target], intention.bullets(view, view[action.target]))
    row.chance("declared_harm", dealt.share)
    coming = reading.harm(who, reading.intentions.bullets_at(who)) if view.declared else NO_HARM
    row.chance("harm_coming", coming.share)
    row.chance("fall_coming", coming.fall)


def _stakes(row: Row, reading: Reading, who: Portrait) -> None:
    view = reading.view
    goals = destinations(view, who) if view.objectives or who.goal else []
    heading = view.headings.get(who.name) or who.zone
    row.put("price", reading.prices.get(who.name, 0.0))
    row.flag("running", is_running(view, who))
    row.flag("at_goal", who.zone in goals)
    row.put("nearness_to_goal", (FAR - reading.steps_to_any(heading, goals)) / 3)
