"""Reloading a gun: as a turn, or quickly, for Scramble."""

from collections.abc import Iterable

from ...events import Reloaded
from ...model.ruleset import Rules
from ...options import Option
from ..blow import RulesContext
from ..fight import Fight
from ..fighter import Fighter
from ..loadout import Loadout
from ..outlook import Outlook
from ..plan import Plan
from .base import Action, Circumstances, Explanation, Extra

_TOLD = (
    "{actor} thumbs fresh rounds into the {weapon}.",
    "{actor} shakes out the empties and reloads the {weapon}.",
    "{actor} reloads the {weapon}, eyes never leaving the fight.",
)


def _reloads(action: Action, loadout: Loadout) -> list[Option]:
    guns = [weapon for weapon in loadout.kit.weapons if action.takes(weapon)]
    return [action.option(weapon=gun.name) for gun in guns if loadout.ammo[gun.name] < gun.ammo]


class ReloadAction(Action):
    kind = "reload"
    fields = ("weapon",)
    doing = "reloads"
    event = Reloaded
    told = _TOLD
    observed = True
    unavailable = "You have no gun that needs loading."

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return _reloads(self, circumstances.loadout)

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        fight.reload(fighter, fight.weapons[option.weapon])

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        left = (view.turn or view.me).ammo[option.weapon]
        return Explanation(
            f"{left} of {view.weapons[option.weapon].ammo} left", "it takes your turn"
        )


class QuickReloadExtra(Extra):
    kind = "quick_reload"
    fields = ("weapon",)
    doing = "reloads"
    event = Reloaded
    told = _TOLD
    same_as = "reload"
    paid_for = "a quick reload"
    unavailable = "You have no gun that needs loading."

    def cost(self, rules: Rules) -> int:
        return rules.quick_reload_cost

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        return _reloads(self, circumstances.loadout)

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        fight.reload(fighter, fight.weapons[option.weapon])

    def add_to_plan(self, context: RulesContext, plan: Plan, option: Option) -> None:
        plan.errands += (option,)
        plan.loadout = plan.loadout.holding(option.weapon, context.weapons[option.weapon].ammo)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="and you still act")
