"""Going from zone to zone: steps, moves, charges, sneaks and flight."""

from msgspec.structs import replace

from ..events import Entered, Fled, Lost, Moved, Roll, Sneaked
from ..options import Option
from ..portrait import Hiding
from .asking import Asking
from .attacks import strike
from .contest import roll_in_secret
from .fight import Fight
from .fighter import OFFSTAGE, Fighter
from .hiding import in_the_know, look_around, reveal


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
    _cross(fight, mover, way)
    return True


def _cross(fight: Fight, mover: Fighter, way: Option) -> None:
    origin, mover.zone = mover.zone, way.zone
    fight.crossings.append((mover.side, origin, way.zone))
    fight.emit(Moved(mover.name, way.zone, origin, way.kind, known_to=in_the_know(mover)))
    look_around(fight, mover)


def move(fight: Fight, mover: Fighter, way: Option) -> Asking[None]:
    """Go to a joined zone. One who carries no gun charges whomever he saw there."""
    if mover.loadout.carries_gun:
        walk(fight, mover, way)
        return
    enemies = fight.enemies[mover.side]
    seen_there = [each for each in enemies if each.zone == way.zone and not each.secrets.hiding]
    if walk(fight, mover, way) and seen_there:
        target = fight.dice.by_lot(seen_there)[0]
        yield from strike(fight, mover, target, mover.loadout.first_melee, "charge")


def sneak(fight: Fight, crawler: Fighter, way: Option) -> None:
    enemies = fight.enemies[crawler.side]
    spin = fight.rules.spin_bonus if crawler.spin else 0
    roll = roll_in_secret(fight, crawler, crawler, "stealth", spin)
    alertness = max([enemy.skills["alertness"] for enemy in enemies], default=0)
    dice = fight.dice.secret_fudge(crawler.name)
    watch = Roll("", "alertness", dice, alertness, 0, dice + alertness)
    coast_clear = all(enemy.zone not in (crawler.zone, way.zone) for enemy in enemies)
    unseen = coast_clear and roll.total >= watch.total
    if unseen:
        hiding = Hiding(since=fight.round, last_seen=crawler.zone)
        crawler.secrets = replace(crawler.secrets, hiding=hiding, spent_spin=crawler.spin)
    else:
        crawler.drop_guard()
    crawler.spin = False
    fight.emit(Sneaked(crawler.name, roll, watch, unseen, known_to=in_the_know(crawler)))
    _cross(fight, crawler, way)


def flee(fight: Fight, runner: Fighter, flight: Option) -> None:
    if not fight.field.zones[runner.zone].exit:
        fight.emit(Lost(runner.name, flight, "no_exit", known_to=in_the_know(runner)))
        return
    reveal(fight, runner)
    fight.emit(Fled(runner.name, runner.zone))
    fight.leave(runner, "fled")
