"""Stopping the bleeding."""

from collections.abc import Iterable

from ...events import Bandaged
from ...options import Option
from ..fight import Fight
from ..fighter import Fighter
from ..outlook import Outlook
from ..plan import Plan
from .base import Action, Circumstances, Explanation


class BandageAction(Action):
    kind = "bandage"
    label = "bandage the bleeding"
    doing = "bandages"
    event = Bandaged
    told = ("{actor} knots a rag over the wound, and the bleeding stops.",)
    unavailable = "You are not bleeding."

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return [self.option()] if circumstances.bleeding else []

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        fighter.bleeding = False
        fight.emit(Bandaged(fighter.name))

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="stops the loss of Blood each round")
