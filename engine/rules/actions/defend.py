"""Full defence, which is what a combatant does when he does nothing else."""

from collections.abc import Iterable

from ...events import Declared
from ...options import DEFEND, Option
from ..fight import Fight
from ..fighter import Fighter
from ..outlook import Outlook
from ..plan import Plan
from .base import Action, Circumstances, Explanation


class DefendAction(Action):
    kind = "defend"
    occasions = ("dodge",)
    keeps_hidden = True
    words = ("defence", "dodge", "duck", "wait")
    label = "full defence"
    told = (
        "{actor} keeps low, on full defence.",
        "{actor} goes on full defence.",
        "{actor} gives them nothing to hit: full defence.",
    )
    event = Declared
    observed = True

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return [DEFEND]

    def declare(self, fight: Fight, fighter: Fighter) -> None:
        if fight.interrupts:
            fighter.defending = True

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        fighter.defending = True

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        bonus = view.rules.full_defence_bonus
        return Explanation(f"{bonus} harder to hit", "but you do nothing else")
