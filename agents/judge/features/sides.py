"""The features of each side and its people, which are the same whichever seat is being asked."""

from math import log
from typing import final

import msgspec

from sixgun.engine import Objective, Portrait, View
from sixgun.engine.rules.objectives.by_objective import beaten_sides

from ...purpose.ground import blasts_due
from ...purpose.stakes import destinations, is_running, rounds_to_go
from ...tactician.harm_value import harm_value, life_of
from .fight import put_rules
from .people import put_condition, put_weapons
from .reading import FAR, NO_HARM, best_shot, strength_of
from .row import Row

_KINDS = ("survive", "hold", "carry", "take_out", "protect")
_GAINS = ("shot", "threat", "scramble", "disarm", "tag", "watch", "guard", "recovery")
_LONG = 12  # Rounds. A clock that is further off counts as this.


class Sides(msgspec.Struct, frozen=True, eq=False):
    """Those that are still in the fight."""

    names: list[str]
    headcounts: list[int]
    rows: bytes
    people: bytes


def encode_sides(view: View) -> Sides:
    field, rows, people = _Field(view), Row(), Row()
    for side, gang in field.gangs.items():
        put_rules(rows, view)
        field.put_numbers(rows, side)
        field.put_objectives(rows, side)
        for who in gang:
            field.put_person(people, who)
    headcounts = [len(gang) for gang in field.gangs.values()]
    return Sides(list(field.gangs), headcounts, bytes(rows.levels), bytes(people.levels))


@final
class _Field:
    def __init__(self, view: View) -> None:
        self.view, beaten = view, beaten_sides(view.objectives)
        self.gangs: dict[str, list[Portrait]] = {}
        for who in sorted(view.everybody, key=lambda it: it.name):
            if who.standing and who.side not in beaten:
                self.gangs.setdefault(who.side, []).append(who)
        self._strengths = {side: strength_of(view, gang) for side, gang in self.gangs.items()}
        self._open = [it for it in view.objectives if it.status == "open"]
        self._places: dict[str, int] = {}
        for place, moment in enumerate(view.order):
            for name in moment:
                self._places[name] = place

    def _steps(self, origin: str | None, goal: str | None) -> int:
        return min(self.view.field.distances[origin][goal], 2 * FAR) if origin and goal else 2

    def _foes_of(self, side: str) -> list[Portrait]:
        gangs = [gang for other, gang in self.gangs.items() if other != side]
        return [who for gang in gangs for who in gang if not who.is_waiting]

    def _steps_to_goal(self, who: Portrait) -> int:
        steps = [self._steps(who.zone, goal) for goal in destinations(self.view, who)]
        return min(steps) if steps else 2 * FAR

    def put_numbers(self, row: Row, side: str) -> None:
        view, ours, total = self.view, self._strengths[side], 0.0
        for strength in self._strengths.values():
            total += strength
        men, foes = sum([not it.is_waiting for it in self.gangs[side]]), len(self._foes_of(side))
        row.put("men", log(1 + men) / 2)
        row.put("men_lead", 1 + log((men + 0.5) / (foes + 0.5)))
        row.put("strength_lead", 1 + log((ours + 1) / (total - ours + 1)) / 2)
        row.chance("share_of_strength", ours / (total or 1.0))
        row.put("other_sides", len(self.gangs) - 2)
        row.flag("weapon_stress", view.uses_stress and view.rules.weapon_stress)
        row.flag("charge_blow", view.rules.charge_blow)
        row.flag("cards", not view.uses_scramble and view.rules.initiative == "cards")

    def put_objectives(self, row: Row, side: str) -> None:
        view, gang = self.view, self.gangs[side]
        ours = [it for it in self._open if it.side == side]
        for kind in _KINDS:
            row.flag(kind, any(it.kind == kind for it in ours))
        own_clock = self._rounds_left([it for it in ours if it.kind == "survive"])
        clocks = [it for it in self._open if it.kind == "survive" and it.side != side]
        time_left = min(self._rounds_left(clocks), view.rules.max_rounds - view.round + 1)
        row.put("own_clock", 2 / own_clock)
        row.put("their_clock", 2 / time_left)
        row.put("time_left", time_left / 4)
        holds = [it for it in ours if it.kind == "hold"]
        row.put("hold_soon", 2 / self._rounds_left(holds))
        row.flag("holding", any(it.progress for it in holds))
        to_goal, to_foe, foes = 2 * FAR, 2 * FAR, self._foes_of(side)
        for who in gang:
            to_goal = min(to_goal, self._steps_to_goal(who))
            for zone in {foe.zone for foe in foes}:
                to_foe = min(to_foe, self._steps(who.zone, zone))
        needed = to_goal + (self._rounds_left(holds) if holds else 1)
        row.put("steps_to_goal", to_goal / 4)
        row.put("time_to_spare", 1 + max(min(time_left - needed, 6), -6) / 4)
        row.put("time_to_fight", 1 + max(min(time_left - to_foe, 6), -6) / 4)

    def _rounds_left(self, objectives: list[Objective]) -> int:
        return min([_LONG, *[rounds_to_go(it) for it in objectives]])

    def put_person(self, row: Row, who: Portrait) -> None:
        view = self.view
        due_in = max(who.arrives - max(view.round, 1), 0)
        row.flag("offstage", due_in > 0)
        row.flag("waiting", who.is_waiting)
        row.put("arrives_in", min(due_in, 8) / 4)
        is_hiding = who.secrets.hiding is not None if who.secrets else who.zone is None
        row.flag("unseen", is_hiding and not due_in)
        row.put("cover", view.field.zones[who.zone].cover / 2 if who.zone else 0.0)
        put_condition(row, view, who, who.side)
        put_weapons(row, view, who)
        row.put("scramble", who.scramble / 4 if view.uses_scramble else 0.0)
        row.put("scramble_score", view.scramble_score(who) / 3 if view.uses_scramble else 0.0)
        row.put("speed", who.stats.speed / 5)
        row.flag("has_a_turn", who.name in self._places)
        row.put("place", 2 * self._places.get(who.name, 0) / max(len(view.order), 1))
        row.flag("defending", who.defending)
        row.flag("watching", any(it.actor == who.name for it in view.watches))
        self._put_fire(row, who)
        self._put_stakes(row, who)
        _put_perks(row, who)

    def _put_fire(self, row: Row, who: Portrait) -> None:
        """Against his nearest enemy, from where they stand and from closer in."""
        view, foe, least = self.view, who, 1e9
        for each in self._foes_of(who.side):
            remoteness = self._steps(who.zone, each.zone) + each.vigour / 2
            if remoteness < least:
                foe, least = each, remoteness
        gap = self._steps(who.zone, foe.zone)
        row.put("foe_distance", gap / 4)
        for attacker, target, distance in (
            (who, foe, gap),
            (foe, who, gap),
            (who, foe, 0),
            (who, foe, 1),
        ):
            odds = best_shot(view, attacker, target, distance)
            harm = harm_value(life_of(view, target), (odds,)) if odds.chance else NO_HARM
            row.chance("harm", 1.4 * harm.share)
            row.chance("fall", harm.fall)
        nerve = who.skills["intimidation"] - foe.skills["resolve"]
        row.put("threat_lead", 1 + nerve / 3 if view.uses_stress else 0.0)
        row.flag("before_foe", self._places.get(who.name, 999) < self._places.get(foe.name, 999))

    def _put_stakes(self, row: Row, who: Portrait) -> None:
        view, wanted, routs = self.view, 0.0, 0.0
        for objective in self._open:
            if who.name in objective.who:
                left = sum([view[name].standing for name in objective.who])
                wanted = max(wanted, 1.0 if objective.kind == "protect" else 1 / left)
        for trigger in view.triggers:
            if trigger.state == "set" and who.name in trigger.when.down:
                routs += sum([view[name].standing for name in trigger.rout]) / len(
                    trigger.when.down
                )
        row.put("wanted", wanted)
        row.put("routs", 2 * routs / len(self.gangs[who.side]))
        row.flag("running", is_running(view, who))
        steps = self._steps_to_goal(who)
        row.put("nearness_to_goal", max(FAR - steps, 0) / 3)
        row.flag("at_goal", steps == 0)
        row.put("blasts_due", len(blasts_due(view, who.zone or "")))
        row.flag(
            "by_a_keg", any(it.zone == who.zone and it.shot and it.shot.blast for it in view.props)
        )


def _put_perks(row: Row, who: Portrait) -> None:
    for roll in ("attack", "defence"):
        row.put(roll, sum([it.bonus for it in who.perks if it.roll == roll and not it.grants]) / 2)
    for gain in _GAINS:
        row.put(gain, sum([it.gain == gain for it in who.perks]))
    row.put("takes_out_for", sum([it.on == "take_out" for it in who.perks]))
    row.put("for_friends", sum([it.who is not None for it in who.perks]))
    row.flag("fans", any(it.grants == "fan" for it in who.perks))
