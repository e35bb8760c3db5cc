"""Perks that go off: on some occasion, each brings a gain. A gain never sets off another perk."""

from copy import copy

from ...records import replace
from ..asking import Asking
from ..blow import Blow, applies
from ..fight import Fight
from ..fighter import Fighter
from .gains import GAINS, SPARED, Occasion, fire_if_spared

OF_HIS_BLOW = ("strike", "hit", "take_out", "kill")
OF_A_BLOW = (*OF_HIS_BLOW, "dodge", "hurt")
OF_A_TRICK = ("scare", "trick")
WITH_NO_FOE = ("cover", "defend", "move", "step", "reload", "watch")  # Actions, as "attack" is.
OCCASIONS = (*OF_A_BLOW, *OF_A_TRICK, "attack", *WITH_NO_FOE, SPARED)


def set_off(
    fight: Fight,
    owner: Fighter,
    occasion: str,
    foe: Fighter | None,
    blow: Blow[Fighter] | None = None,
) -> Asking[None]:
    perks = [it for it in owner.perks if it.on == occasion and applies(it, blow)]
    for perk in perks:
        friends = [it for it in fight.gangs[owner.side] if it is not owner]
        for gainer in friends if perk.who else [owner]:
            is_on = fight.round > 0 and not fight.is_decided()
            if is_on and perk.gain and _is_in_play(owner) and _is_in_play(gainer):
                yield from GAINS[perk.gain](Occasion(fight, perk, gainer, foe)) or ()


def _is_in_play(fighter: Fighter) -> bool:
    """A perk would give away one who is unseen."""
    return fighter.is_present and not fighter.secrets.hiding


def strike_with_perks(fight: Fight, blow: Blow[Fighter]) -> Asking[None]:
    attacker, target = blow.attacker, blow.target
    # Whose perks apply goes by how the two stood before the blow.
    before = replace(blow, attacker=copy(attacker), target=copy(target))
    hits = attacker.hits
    yield from fight.harm.strike(fight, blow)
    if attacker.side == target.side:
        return
    is_a_hit = attacker.hits > hits
    occasions = ["strike"]
    if is_a_hit:
        occasions.append("hit")
    if target.status == "taken_out":
        occasions += ["take_out", "kill"] if target.how == "killed" else ["take_out"]
    yield from fire_if_spared(fight, target, attacker)
    for occasion in occasions:
        yield from set_off(fight, attacker, occasion, target, before)
    yield from set_off(fight, target, "hurt" if is_a_hit else "dodge", attacker, before)
