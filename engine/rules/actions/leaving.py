"""Leaving the fight on one's feet: by an exit, or with hands up."""

from collections.abc import Iterable

from ...events import Fled, Lost, Surrendered
from ...options import Option
from ..fight import Fight
from ..fighter import Fighter, Plan
from ..hiding import in_the_know, reveal
from ..outlook import Outlook
from .base import Action, Circumstances, Explanation


class FleeAction(Action):
    kind = "flee"
    exposing = keeps_hidden = True
    words = ("escape",)
    doing = "flees"
    event = Fled
    told = ("{actor} flees by way of {zone}.",)

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return [self.option()] if circumstances.here.exit else []

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        if not fight.field.zones[fighter.zone].exit:
            fight.emit(Lost(fighter.name, option, "no_exit", known_to=in_the_know(fighter)))
            return
        reveal(fight, fighter)
        fight.emit(Fled(fighter.name, fighter.zone))
        fight.leave(fighter, "fled")

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        if view.me.goal == "escape":
            return Explanation("wins the fight")
        return Explanation(detail="leave the fight")


def surrender(fight: Fight, fighter: Fighter) -> None:
    fight.emit(Surrendered(fighter.name))
    fight.leave(fighter, "surrendered")


class SurrenderAction(Action):
    kind = "surrender"
    doing = "gives up"
    event = Surrendered
    told = ("{actor} surrenders.",)

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return [self.option()]

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        surrender(fight, fighter)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="you are out of the fight")
