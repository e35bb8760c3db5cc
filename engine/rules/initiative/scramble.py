"""Scramble (WILD): initiative that is also a purse. Whoever empties it is winded."""

from ...events import ScrambleRolled
from ..asking import Asking
from ..blow import Combatant, RulesContext, perk_bonus
from ..fight import Fight
from ..fighter import Fighter
from ..seams import Order
from . import one_at_a_time


def scramble_score(context: RulesContext, who: Combatant) -> int:
    """What he adds to his d6."""
    rules, stats = context.rules, who.stats
    score = stats.scramble + perk_bonus(who, "initiative")
    score += stats.drinks * rules.drink_penalty + stats.cocaine * rules.cocaine_bonus
    return score + (stats.armour * rules.armour_penalty if context.armour_counts else 0)


def roll_scramble(fight: Fight, fighter: Fighter, purpose: str, bonus: int = 0) -> int:
    die = fight.dice.d6()
    total = die + scramble_score(fight, fighter) + bonus
    fight.emit(ScrambleRolled(fighter.name, die, total, purpose))
    return total


class Scramble:
    uses_scramble = True

    def order(self, fight: Fight) -> Asking[Order]:
        ready, winded = [], []
        for fighter in fight.present:
            if fighter.initiative is None:
                fighter.scramble = roll_scramble(fight, fighter, "initiative")
            fighter.initiative = fighter.scramble
            if fighter.scramble > 0:
                ready.append(fighter)
            else:
                winded.append(fighter)
        if winded:
            yield from _catch_breath(fight, winded)
        return one_at_a_time(fight, ready, lambda fighter: _rank(fighter, fighter.scramble))


def _rank(who: Combatant, scramble: float) -> tuple[float, int]:
    return scramble, who.stats.speed


def chance_ahead(who: Combatant, scramble: float, rival: Combatant) -> float:
    his, rivals = _rank(who, scramble), _rank(rival, rival.scramble)
    return 0.5 if his == rivals else float(his > rivals)


def _catch_breath(fight: Fight, winded: list[Fighter]) -> Asking[None]:
    for fighter in winded:
        fighter.drop_guard()
        fight.end_watch(fighter)
    pools = yield from fight.harm.choose_pools(winded)
    for fighter, pool in zip(winded, pools, strict=True):
        if fighter.status == "standing":
            yield from fight.harm.wind(fight, fighter, pool)
        if fighter.status == "standing":
            fighter.scramble = roll_scramble(fight, fighter, "winded")
