"""A perk in plain words, worked out from its data so that the two can't disagree."""

from ...model.sheet import Perk
from ...options import Option
from ...view import View
from ...words import counted, spaced
from ..actions import ACTIONS
from . import WITH_NO_FOE

# As the attacker would put it, and as his target would.
_CIRCUMSTANCES = {
    "point_blank": ("at point blank", "at point blank"),
    "long_range": ("from 2 zones or more", "from 2 zones or more"),
    "melee": ("hand to hand", "hand to hand"),
    "explosion": ("with explosives", "against explosions"),
    "held_shot": ("with a held shot", "against a held shot"),
    "fanning": ("when fanning", "against fanning"),
    "attacker_faster": ("against the slower", "against the faster"),
    "attacker_wounded": ("while carrying a consequence", "against one with a consequence"),
    "target_moving": ("against one on the move", "while on the move"),
    "target_in_cover": ("against cover", "while in cover"),
    "target_defending": ("against full defence", "while on full defence"),
    "target_hurt": ("against the hurt", "while hurt"),
}
_OCCASIONS = {
    "strike": "hit or miss",
    "hit": "after a hit",
    "take_out": "after a take-out",
    "kill": "after a killing",
    "dodge": "when missed",
    "hurt": "when hit",
    "spared": "if a blow takes him out and leaves him alive",
    "scare": "after a threat that tells",
    "trick": "after an aim, rattle or trip that works",
    "attack": "after an attack",
    "cover": "after covering fire",
    "defend": "after full defence",
    "move": "after a move",
    "step": "after a step",
    "reload": "after a turn's reloading",
    "watch": "on starting a watch",
}
_GAINS = {
    "spin": "spin",
    "guard": "full defence for the rest of the round",
    "reload": "a free reload",
    "recovery": "the highest marked Health box back",
    "watch": "a watch on the foe's zone",
    "tag": "a free tag on the foe",
    "disarm": "the foe's gun is emptied",
    "shot": "a free shot",
    "threat": "a free threat at each other enemy there",
}
_AS_TARGET = ("defence", "dodge", "hurt")


def effect_of(perk: Perk) -> str:
    """As in "after a take-out, +3 Scramble"."""
    parts = [ACTIONS[perk.grants].granted_as] if perk.grants in ACTIONS and perk.grants else []
    if perk.roll:
        bonus = f"{perk.bonus:+}" if perk.bonus else ""
        skill = f"with {spaced(perk.use)}" if perk.use else ""
        parts.append(" ".join(filter(None, [bonus, perk.roll, skill, _circumstance(perk)])))
    if perk.on:
        parts.append(_what_goes_off(perk))
    return "; ".join(parts)


def perks_after(view: View, option: Option) -> list[str]:
    """Each of his perks that this choice can set off, with when it does and what it brings."""
    occasions = (option.kind, *ACTIONS[option.kind].occasions)
    perks = [perk for perk in view.me.perks if perk.on in occasions]
    useful = [perk for perk in perks if perk.gain != "scramble" or view.uses_scramble]
    return [f"{perk.name}: {_what_goes_off(perk)}" for perk in useful]


def _what_goes_off(perk: Perk) -> str:
    occasion = f"{_OCCASIONS.get(perk.on or '', perk.on)} {_circumstance(perk)}".strip()
    return f"{occasion}, {'each friend gets ' if perk.who else ''}{_gain(perk)}"


def _circumstance(perk: Perk) -> str:
    as_attacker, as_target = _CIRCUMSTANCES.get(perk.when or "", ("", ""))
    return as_target if (perk.roll or perk.on) in _AS_TARGET else as_attacker


def _gain(perk: Perk) -> str:
    if perk.gain == "scramble":
        return f"{perk.bonus:+} Scramble"
    if perk.gain == "fate":
        return counted(perk.bonus, "fate point")
    if perk.gain == "watch" and perk.on in WITH_NO_FOE:
        return "a watch on that zone"
    words = _GAINS.get(perk.gain or "", "")
    return f"{words} at {perk.bonus:+}" if perk.bonus else words
