"""Reloading a gun: as a turn, or quickly, for Scramble."""

from collections.abc import Iterable

from ...events import Reloaded
from ...model.ruleset import Rules
from ...options import Option, OptionKind
from ..fight import Fight
from ..fighter import Fighter, Plan
from ..outlook import Outlook
from .base import Action, Circumstances, Explanation, Extra


class ReloadAction(Action):
    kind: OptionKind = "reload"
    fields = ("weapon",)
    doing = "reloads"
    event = Reloaded
    told = (
        "{actor} thumbs fresh rounds into the {weapon}.",
        "{actor} shakes out the empties and reloads the {weapon}.",
        "{actor} reloads the {weapon}, eyes never leaving the fight.",
    )

    def offers_in(self, circumstances: Circumstances) -> Iterable[Option]:
        loadout = circumstances.loadout
        guns = filter(self.takes, loadout.kit.weapons)
        return [self.option(weapon=gun.name) for gun in guns if loadout.ammo[gun.name] < gun.ammo]

    def resolve(self, fight: Fight, fighter: Fighter, option: Option, plan: Plan) -> None:
        gun = fight.weapons[option.weapon]
        fighter.carry(fighter.loadout.holding(gun.name, gun.ammo))
        fight.emit(Reloaded(fighter.name, gun.name, gun.ammo))

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        left = (view.turn or view.me).ammo[option.weapon]
        return Explanation(
            f"{left} of {view.weapons[option.weapon].ammo} left", "it takes your turn"
        )


class QuickReloadExtra(Extra, ReloadAction):
    kind = "quick_reload"
    same_as = "reload"
    paid_for = "a quick reload"

    def cost(self, rules: Rules) -> int:
        return rules.quick_reload_cost

    def add_to_plan(self, fight: Fight, plan: Plan, option: Option) -> None:
        plan.errands += (option,)
        plan.loadout = plan.loadout.holding(option.weapon, fight.weapons[option.weapon].ammo)

    def explain(self, view: Outlook, option: Option, chance: str) -> Explanation:
        return Explanation(detail="and you still act")
