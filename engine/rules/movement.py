"""Going from zone to zone: who gets there, and whom he then sees."""

from msgspec.structs import replace

from ..events import Entered, Lost, Moved
from ..options import Option
from .fight import Fight
from .fighter import OFFSTAGE, Fighter
from .hiding import in_the_know, look_around


def enter(fight: Fight, newcomers: list[Fighter]) -> None:
    """Bring combatants onto the field, at the start or as reinforcements."""
    for fighter in newcomers:
        fighter.zone = fighter.secrets.entry or OFFSTAGE
        fighter.secrets = replace(fighter.secrets, entry=None)
        fight.emit(Entered(fighter.name, fighter.zone, known_to=in_the_know(fighter)))
    fight.call_roll()
    for fighter in newcomers:
        look_around(fight, fighter)


def walk(fight: Fight, mover: Fighter, way: Option) -> bool:
    """Take a step or a move, unless an enemy coming the other way has got there first."""
    for side, origin, destination in fight.crossings:
        if origin == way.zone and destination == mover.zone and side != mover.side:
            fight.emit(Lost(mover.name, way, "blocked", known_to=in_the_know(mover)))
            return False
    cross(fight, mover, way)
    return True


def cross(fight: Fight, mover: Fighter, way: Option) -> None:
    origin, mover.zone = mover.zone, way.zone
    fight.crossings.append((mover.side, origin, way.zone))
    fight.emit(Moved(mover.name, way.zone, origin, way.kind, known_to=in_the_know(mover)))
    look_around(fight, mover)
