"""The attacker in a blast, whom the rules of harm need and the fight doesn't have."""

from copy import copy
from functools import cache

from ..model.readonly import ReadOnly
from ..model.ruleset import Rules
from ..model.sheet import SKILLS, Sheet
from ..model.stats import Stats
from ..model.weapons import FISTS, WEAPONS
from .fighter import Fighter, fighter_from
from .loadout import Kit, load


def nobody() -> Fighter:
    """He has no name, no skill and nothing to spend."""
    return copy(_original())


@cache
def _original() -> Fighter:
    skills = ReadOnly(dict.fromkeys(SKILLS, 0))
    sheet = Sheet(name="", side="", zone="", skills=skills, stats=Stats(), weapons=(FISTS,))
    return fighter_from(sheet, load(Kit(Rules(), (WEAPONS[FISTS],), False, False), ()))
