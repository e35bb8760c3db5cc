"""What the kinds of harm share: the record of a blow, losing from a pool, being taken out."""

from collections.abc import Callable, Sequence

from ...events import Attack, Roll, TakenOut, Wounded
from ...options import Option
from ..asking import Asking, Question, ask_together
from ..blow import Blow
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import reveal
from ..modifiers import negated, roll_of

BRAIN, BELLY = Option("drain", pool="brain"), Option("drain", pool="belly")
WORST_WIND = 3  # Whoever has the choice of those two loses a d3.


def unopposed_roll(blow: Blow[Fighter], dice: int, rank: int) -> Roll:
    """Where the target rolls nothing, what is in his favour comes off the attacker's roll."""
    parts = blow.modifier_parts + negated(blow.difficulty_parts)
    return roll_of(blow.attacker.name, blow.skill, dice, rank, parts)


def report(
    fight: Fight,
    blow: Blow[Fighter],
    damage: int,
    roll: Roll,
    defence: Roll | None = None,
    needs: int | None = None,
    damage_die: int | None = None,
    card: str | None = None,
) -> None:
    """Record a bullet or blow, before what it causes. No damage is a miss."""
    attacker, weapon, hit = blow.attacker, blow.weapon.name, damage > 0
    attacker.hits += hit
    fight.emit(
        Attack(
            attacker.name,
            blow.target.name,
            weapon,
            hit,
            damage,
            blow.interrupts,
            blow.manner,
            attacker.ammo.get(weapon),
            roll,
            defence,
            needs,
            damage_die,
            card,
            known_to=(blow.target.side,) if blow.blind and not hit else (),
        )
    )


def take_out(fight: Fight, victim: Fighter, by: Fighter | None, cause: str, how: str) -> None:
    if victim.status == "standing":  # His seat may have been forfeited in mid-roll.
        victim.how, victim.vigour = how, 0.0
        fight.emit(TakenOut(victim.name, by.name if by and by.name else None, cause, how))
        fight.leave(victim, "taken_out")


def drain(
    fight: Fight, victim: Fighter, pool: str, loss: int, cause: str, by: Fighter | None = None
) -> None:
    """Take from Blood, Brain, Belly or Endurance. At 0 he is out."""
    reveal(fight, victim)
    before: int = getattr(victim, pool)
    left = max(before - loss, 0)
    setattr(victim, pool, left)
    victim.vigour = fight.harm.vigour(victim)
    fight.emit(Wounded(victim.name, pool, before - left, left, cause, victim.vigour))
    if not left:
        is_stunned = pool == "brain" or (cause == "many" and fight.rules.many_knocks_out)
        take_out(fight, victim, by, pool, "knocked_out" if is_stunned else "out_of_action")


def brain_or_belly(
    winded: Sequence[Fighter], brain_has_more: Callable[[Fighter], bool]
) -> Asking[list[str]]:
    questions = [
        Question(fighter, "winded", (BRAIN, BELLY), BRAIN if brain_has_more(fighter) else BELLY)
        for fighter in winded
    ]
    choices = yield from ask_together(questions)
    return [choice.pool for choice in choices]
