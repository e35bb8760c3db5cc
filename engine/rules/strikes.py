"""What hostile acts have in common: finding the target, and one bullet or blow at him."""

from ..events import Lost, Parts, Swung
from ..model.weapons import Weapon
from ..options import Option
from ..records import replace
from ..situation import Unfired
from .asking import Asking
from .bullets import let_fly
from .fight import Fight
from .fighter import Fighter
from .hiding import believed_zone
from .modifiers import total_of
from .perks import strike_with_perks


def strike(
    fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon, manner: str, edge: Parts = ()
) -> Asking[None]:
    """One bullet or blow at somebody who is in range."""
    blow = let_fly(fight, attacker, target, weapon, manner, edge)
    if (attacker.perks or target.perks) and not blow.blind:
        return strike_with_perks(fight, blow)
    return fight.harm.strike(fight, blow)


def strike_each(
    fight: Fight,
    attacker: Fighter,
    target: Fighter,
    weapon: Weapon,
    manner: str,
    edges: list[Parts],
) -> Asking[None]:
    """One bullet or blow for each edge, for as long as there is somebody to hit."""
    status = attacker.status
    for fired, edge in enumerate(edges, 1):
        if target.status != "standing" or is_stopped(attacker, weapon, status):
            return
        if fired < len(edges):
            rest = tuple([total_of(each) for each in edges[fired:]])
            fight.unfired = Unfired(attacker.name, target.name, weapon.name, manner, rest)
        yield from strike(fight, attacker, target, weapon, manner, edge)
        fight.unfired = None


def is_stopped(attacker: Fighter, weapon: Weapon, status_at_first: str) -> bool:
    """Between the bullets of one act. He who fell before it, in the same moment, still fires."""
    return attacker.status != status_at_first or attacker.ammo.get(weapon.name) == 0


def sight(fight: Fight, actor: Fighter, action: Option) -> int | None:
    """How far off the target seems, or None if there is no longer anybody to aim at."""
    target = fight.fighters[action.target]
    zone = believed_zone(target, actor.side)
    if zone is None or target.status != "standing":
        fight.emit(Lost(actor.name, action, "target_gone"))
        return None
    return fight.field.ranges[actor.zone][zone]


def reaches_zone(fight: Fight, actor: Fighter, action: Option) -> bool:
    if fight.weapons[action.weapon].reaches(fight.field.ranges[actor.zone][action.zone]):
        return True
    fight.emit(Lost(actor.name, action, "out_of_range"))
    return False


def swing(fight: Fight, actor: Fighter, attack: Option) -> Option:
    """The attack, turned on another if its target has left the fight and one is seen there."""
    target = fight.fighters[attack.target]
    if target.status == "standing" or not fight.rules.swing or target.secrets.hiding:
        return attack
    enemies = fight.enemies[actor.side]
    others = [it for it in enemies if it.zone == target.zone and not it.secrets.hiding]
    if not others:
        return attack
    other = fight.dice.by_lot(others)[0]
    fight.emit(Swung(actor.name, other.name, target.name))
    return replace(attack, target=other.name)
