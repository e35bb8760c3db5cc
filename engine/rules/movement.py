"""Coming on, going from zone to zone, and leaving: who gets there, and whom he then sees."""

from ..events import Entered, Fled, Lost, Moved, Surrendered
from ..options import Option
from ..records import replace
from .asking import Asking
from .fight import Fight
from .fighter import OFFSTAGE, Fighter
from .hiding import in_the_know, look_around, reveal
from .watching import draw_fire


def enter(fight: Fight, newcomers: list[Fighter]) -> None:
    """Bring combatants onto the field."""
    for fighter in newcomers:
        fighter.zone = fighter.secrets.entry or OFFSTAGE
        fighter.secrets = replace(fighter.secrets, entry=None)
        if fighter.arrives > max(fight.round, 1):
            _bring_forward(fight, fighter)
        fight.emit(Entered(fighter.name, fighter.zone, known_to=in_the_know(fighter)))
    fight.call_roll()
    for fighter in newcomers:
        look_around(fight, fighter)


def _bring_forward(fight: Fight, fighter: Fighter) -> None:
    fighter.arrives = max(fight.round, 1)
    if hiding := fighter.secrets.hiding:
        fighter.secrets = replace(fighter.secrets, hiding=replace(hiding, since=fight.round))


def reinforce(fight: Fight, newcomers: list[Fighter]) -> Asking[None]:
    """Bring them on once the fight has begun, when their zones may be watched."""
    enter(fight, newcomers)
    for fighter in newcomers:
        yield from _arrive(fight, fighter)


def is_closed(fight: Fight, mover: Fighter, way: Option) -> bool:
    """Whether the link has been closed since he chose to take it, which loses him the move."""
    if way.zone in fight.field.zones[mover.zone].links:
        return False
    known_to = (mover.side,) if way.kind == "sneak" else in_the_know(mover)
    fight.emit(Lost(mover.name, way, "closed", known_to=known_to))
    return True


def walk(fight: Fight, mover: Fighter, way: Option) -> Asking[None]:
    """Take a step or a move, unless an enemy coming the other way has got there first."""
    for side, origin, destination in fight.crossings:
        if origin == way.zone and destination == mover.zone and side != mover.side:
            fight.emit(Lost(mover.name, way, "blocked", known_to=in_the_know(mover)))
            return
    if not is_closed(fight, mover, way):
        yield from cross(fight, mover, way)


def cross(fight: Fight, mover: Fighter, way: Option) -> Asking[None]:
    if fight.watches:
        yield from draw_fire(fight, mover)
        if mover.status != "standing":
            return
    origin, mover.zone = mover.zone, way.zone
    fight.crossings.append((mover.side, origin, way.zone))
    fight.emit(Moved(mover.name, way.zone, origin, way.kind, known_to=in_the_know(mover)))
    look_around(fight, mover)
    if fight.watches or fight.triggers:
        yield from _arrive(fight, mover)


def _arrive(fight: Fight, mover: Fighter) -> Asking[None]:
    if fight.spring(mover, enters=mover.zone):
        reveal(fight, mover)
    yield from draw_fire(fight, mover)


def flee(fight: Fight, fighter: Fighter) -> None:
    reveal(fight, fighter)
    fight.emit(Fled(fighter.name, fighter.zone))
    fight.leave(fighter, "fled")


def surrender(fight: Fight, fighter: Fighter) -> None:
    if any(prop.bearer == fighter.name for prop in fight.props):
        reveal(fight, fighter)  # What he drops shows where he was.
    fight.emit(Surrendered(fighter.name))
    fight.leave(fighter, "surrendered")
