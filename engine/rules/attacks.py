"""Hostile acts with weapons: whom they reach, and how many bullets fly."""

from msgspec.structs import replace

from ..events import Lost, ShotWasted, Suppressed, Thrown
from ..model.weapons import Weapon
from ..options import Option
from .asking import Asking
from .blow import line_up, turn_edge, volley
from .fight import Fight
from .fighter import Fighter, Plan
from .hiding import believed_zone, find_gone, is_misplaced, search_zone

EXPOSING = frozenset({"move", "step", "flee"})


def caught_moving(fight: Fight, target: Fighter) -> bool:
    plan = target.plan
    if plan is None or not fight.flow.interrupts:
        return False
    return plan.action.kind in EXPOSING or any(each.kind in EXPOSING for each in plan.errands)


def strike(
    fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon, manner: str, edge: int = 0
) -> Asking[None]:
    """One bullet or blow at somebody who is in range."""
    if not weapon.thrown:
        attacker.spend_round(weapon)
    distance = fight.field.distances[attacker.zone][target.zone]
    interrupts = caught_moving(fight, target)
    blow = line_up(fight, attacker, target, weapon, distance, manner, edge, interrupts)
    if weapon.thrown and is_misplaced(target):
        blow = replace(blow, blind=True)
    return fight.harm.strike(fight, blow)


def sight(fight: Fight, actor: Fighter, action: Option) -> int | None:
    """How far off the target seems, or None if there is no longer anybody to aim at."""
    target = fight.fighters[action.target]
    zone = believed_zone(target, actor.side)
    if zone is None or target.status != "standing":
        fight.emit(Lost(actor.name, action, "target_gone"))
        return None
    return fight.field.distances[actor.zone][zone]


def has_slipped_away(
    fight: Fight, actor: Fighter, target: Fighter, weapon: Weapon | None = None
) -> bool:
    """An act aimed at where somebody no longer is rolls nothing, and costs a shot its bullet."""
    if believed_zone(target, actor.side) == target.zone:
        return False
    if weapon and weapon.is_gun:
        actor.spend_round(weapon)
        ammo, sides = actor.ammo[weapon.name], (actor.side, target.side)
        fight.emit(ShotWasted(actor.name, target.name, weapon.name, ammo, known_to=sides))
    find_gone(fight, actor, target)
    return True


def attack(fight: Fight, attacker: Fighter, plan: Plan) -> Asking[None]:
    action, rules = plan.action, fight.rules
    target, weapon = fight.fighters[action.target], fight.weapons[action.weapon]
    distance = sight(fight, attacker, action)
    if distance is None:
        return
    if not weapon.reaches(distance):
        fight.emit(Lost(attacker.name, action, "out_of_range"))
        return
    if has_slipped_away(fight, attacker, target, weapon):
        return
    edge = turn_edge(rules, plan.steady, plan.ambush)
    if plan.suppressed:
        edge += rules.suppressed_penalty
    edges = [edge + volley(rules, action.shots)] * action.shots
    if plan.extra_shot:
        edges.append(edge)
    for bullet_edge in edges:
        if target.status == "standing":
            yield from strike(fight, attacker, target, weapon, "attack", bullet_edge)


def spray(fight: Fight, gunner: Fighter, plan: Plan) -> Asking[None]:
    action, side = plan.action, gunner.side
    weapon = fight.weapons[action.weapon]
    if not _in_range(fight, gunner, action):
        return
    targets = [enemy for enemy in fight.enemies[side] if believed_zone(enemy, side) == action.zone]
    if not targets:
        fight.emit(Lost(gunner.name, action, "target_gone"))
    if len(targets) > gunner.ammo[weapon.name]:
        targets = fight.dice.by_lot(targets)[: gunner.ammo[weapon.name]]
    for target in targets:
        if target.status == "standing" and not has_slipped_away(fight, gunner, target, weapon):
            yield from strike(fight, gunner, target, weapon, "spray")


def throw(fight: Fight, thrower: Fighter, plan: Plan) -> Asking[None]:
    action = plan.action
    weapon = fight.weapons[action.weapon]
    if not _in_range(fight, thrower, action):
        return
    for _ in range(action.shots):
        thrower.spend_round(weapon)
        fight.emit(Thrown(thrower.name, action.zone, weapon.name, thrower.ammo[weapon.name]))
        for victim in fight.present:
            if victim.zone == action.zone and victim.status == "standing":
                yield from strike(fight, thrower, victim, weapon, "throw")
    search_zone(fight, thrower, action.zone)


def _in_range(fight: Fight, actor: Fighter, action: Option) -> bool:
    if fight.weapons[action.weapon].reaches(fight.field.distances[actor.zone][action.zone]):
        return True
    fight.emit(Lost(actor.name, action, "out_of_range"))
    return False


def covering_fire(fight: Fight, coverer: Fighter, plan: Plan) -> Asking[None]:
    """Fire on the fastest enemy in range whose attack on the ally is still to come."""
    action = plan.action
    weapon, distances = fight.weapons[action.weapon], fight.field.distances[coverer.zone]
    for moment in fight.order:
        threats = [
            (enemy, enemy.plan)
            for enemy in map(fight.fighters.__getitem__, moment)
            if enemy.plan and enemy.status == "standing" and enemy.side != coverer.side
            if enemy.plan.action.kind == "attack" and enemy.plan.action.target == action.ally
            if weapon.reaches(distances[enemy.zone])
        ]
        if threats:
            enemy, his_plan = fight.dice.by_lot(threats)[0]
            penalty = fight.rules.covering_fire_penalty
            yield from strike(fight, coverer, enemy, weapon, "cover", penalty)
            his_plan.suppressed = True
            if enemy.status == "standing":
                fight.emit(Suppressed(enemy.name, coverer.name))
            return
    fight.emit(Lost(coverer.name, action, "no_attacker"))
