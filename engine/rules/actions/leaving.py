"""Leaving the fight on one's feet: by an exit, or with hands up."""

from collections.abc import Iterable

from ...events import Fled, Lost, Surrendered
from ...model.set_piece import Objective
from ...options import Option
from ..asking import Asking
from ..effects import outcome_of
from ..fight import Fight
from ..fighter import Fighter
from ..hiding import in_the_know
from ..movement import flee, surrender
from ..outlook import Outlook
from ..plan import Plan
from ..watching import draw_fire
from .base import Action, Circumstances, Explanation


def _is_last_to_leave(view: Outlook, objective: Objective) -> bool:
    left = [name for name in objective.who if view[name].standing]
    return objective.kind == "escape" and left == [view.me.name]


class FleeAction(Action):
    kind = "flee"
    exposing = True
    keeps_hidden = True
    words = ("escape",)
    doing = "flees"
    event = Fled
    told = ("{actor} flees by way of {zone}.",)
    observed = True
    unavailable = "You can flee only from a zone that is an exit."

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return [self.option()] if circumstances.here.exit else []

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> Asking[None]:
        if not fight.field.zones[fighter.zone].exit:
            fight.emit(Lost(fighter.name, option, "no_exit", known_to=in_the_know(fighter)))
            return
        yield from draw_fire(fight, fighter)
        if fighter.status == "standing":
            flee(fight, fighter)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        carried = [prop.name for prop in view.props if prop.bearer == view.me.name]
        for trigger in view.triggers:
            if (
                view.me.name in trigger.when.flees
                and trigger.state == "set"
                and (trigger.win or trigger.lose)
            ):
                return Explanation(outcome_of(trigger))
        ours = [it for it in view.objectives if it.side == view.me.side and it.status == "open"]
        met = [it for it in ours if it.prop in carried or _is_last_to_leave(view, it)]
        if any(it.is_owed and it not in met for it in ours):
            return Explanation("meets an objective" if met else "", "leave the fight")
        if loot := [it.prop for it in met if it.prop]:
            return Explanation(f"wins, with the {loot[0]}")
        if met or view.me.goal == "escape":
            return Explanation("wins the fight")
        return Explanation(detail="leave the fight")


class SurrenderAction(Action):
    kind = "surrender"
    doing = "gives up"
    event = Surrendered
    told = ("{actor} surrenders.",)
    gives_up = True

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return [self.option()]

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        surrender(fight, fighter)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="you are out of the fight")
