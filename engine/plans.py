"""The one fold of a view's declarations into plans, for forks, policies and boards."""

from .portrait import Portrait
from .rules.declaring import add_to_plan
from .rules.loadout import Loadout
from .rules.mechanics import HARMS
from .rules.muster import arm
from .rules.plan import Plan
from .view import View


def plans_in(view: View) -> dict[str, Plan]:
    """The plan of each who has declared this round, as far as it was heard, in that order."""
    plans: dict[str, Plan] = {}
    for declared in view.declared:
        name = declared.actor
        if name not in plans:
            who = view[name]
            plans[name] = Plan(who.zone or "", loadout_of(view, who), declared.ambush)
        add_to_plan(view, plans[name], declared.action)
    return plans


def loadout_of(view: View, who: Portrait) -> Loadout:
    weapons = [view.weapons[name] for name in who.weapons]
    return arm(view.rules, HARMS[view.rules.harm], weapons, who.ammo)
