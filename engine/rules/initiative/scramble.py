"""Scramble (WILD): initiative that is also a purse. Whoever empties it is winded."""

from ...events import ScrambleRolled
from ..asking import Asking
from ..blow import perk_bonus
from ..fight import Fight
from ..fighter import Fighter
from ..seams import Order
from . import one_at_a_time


def roll_scramble(fight: Fight, fighter: Fighter, purpose: str, bonus: int = 0) -> int:
    rules, stats = fight.rules, fighter.stats
    die = fight.dice.d6()
    total = die + stats.scramble + perk_bonus(fighter, "initiative") + bonus
    total += stats.drinks * rules.drink_penalty + stats.cocaine * rules.cocaine_bonus
    if fight.armour_counts:
        total += stats.armour * rules.armour_penalty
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
        return one_at_a_time(fight, ready, _rank)


def _rank(fighter: Fighter) -> tuple[int, int]:
    return fighter.scramble, fighter.stats.speed


def _catch_breath(fight: Fight, winded: list[Fighter]) -> Asking[None]:
    for fighter in winded:
        fighter.drop_guard()
    pools = yield from fight.harm.choose_pools(winded)
    for fighter, pool in zip(winded, pools, strict=True):
        if fighter.status == "standing":
            yield from fight.harm.wind(fight, fighter, pool)
        if fighter.status == "standing":
            fighter.scramble = roll_scramble(fight, fighter, "winded")
