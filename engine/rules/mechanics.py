"""The mechanics that a scenario's `[rules]` can name. Add to a table to offer another."""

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
