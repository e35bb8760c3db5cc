"""One bullet or blow in a fight, up to the roll."""

from ..events import Parts
from ..model.weapons import Weapon
from ..records import replace
from .blow import Blow, add_up_blow
from .fight import Fight
from .fighter import Fighter
from .hiding import is_misplaced


def let_fly(
    fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon, manner: str, edge: Parts
) -> Blow[Fighter]:
    """Spend the bullet, and add up the blow."""
    if not weapon.thrown:
        fight.spend_round(attacker, weapon, target.zone)
    distance = fight.field.ranges[attacker.zone][target.zone]
    interrupts = fight.interrupts and target.plan is not None and target.plan.exposed
    interrupts |= manner == "watch"
    blow = add_up_blow(fight, attacker, target, weapon, distance, manner, edge, interrupts)
    return replace(blow, blind=True) if weapon.thrown and is_misplaced(target) else blow
