"""The mechanics that a scenario's `[rules]` can name. Add to a table to offer another."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ..model.ruleset import Rules
from .fight import Fight
from .flow.interrupts import Interrupts
from .flow.turns import Turns
from .harm.endurance import Endurance
from .harm.pools import Pools
from .harm.stress import StressTracks
from .initiative.alertness import Alertness
from .initiative.cards import Cards
from .initiative.scramble import Scramble
from .seams import Flow, Harm, Initiative, Mechanics

INITIATIVES: dict[str, Initiative[Fight]] = {
    "alertness": Alertness(),
    "scramble": Scramble(),
    "cards": Cards(),
}
FLOWS: dict[str, Flow[Fight]] = {"turns": Turns(), "interrupts": Interrupts()}
HARMS: dict[str, Harm[Fight]] = {
    "stress": StressTracks(),
    "pools": Pools(),
    "endurance": Endurance(),
}


def mechanics_of(rules: Rules) -> Mechanics[Fight]:
    return Mechanics(INITIATIVES[rules.initiative], FLOWS[rules.flow], HARMS[rules.harm])


class RulesetTraits(msgspec.Struct, frozen=True):
    """What a ruleset's mechanics say of the parts of a portrait that are in play."""

    interrupts: bool
    uses_scramble: bool
    deals_cards: bool  # For initiative.
    uses_fate: bool
    stress: bool
    jokers: bool  # A banked one makes any hit a take-out.
    pools: tuple[str, ...]  # With none, wounds are boxes.


def traits_of(rules: Rules | Mapping[str, Any]) -> RulesetTraits:
    """A mechanic from outside the package needn't say, and a log may name one that isn't here."""
    initiative, harm = INITIATIVES.get(rules["initiative"]), HARMS.get(rules["harm"])
    stress = _has(harm, "stress")
    return RulesetTraits(
        interrupts=_has(FLOWS.get(rules["flow"]), "interrupts"),
        uses_scramble=_has(initiative, "uses_scramble"),
        deals_cards=_has(initiative, "deals_cards"),
        uses_fate=stress or _has(initiative, "invokes"),
        stress=stress,
        jokers=_has(harm, "jokers"),
        pools=tuple(getattr(harm, "pools", ())),
    )


def _has(mechanic: object, flag: str) -> bool:
    return bool(getattr(mechanic, flag, False))
