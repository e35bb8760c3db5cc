"""Opposed rolls as one of the rollers sees them."""

from typing import final

from ..options import Option
from .blow import add_up_blow
from .dice import FUDGE_TOTALS
from .harm.life import Life
from .harm.stress import shift_odds, stress_from
from .outlook import Outlook


@final
class Contest:
    """The roll that an `invoke` is about. A margin is my total less his, in attack or defence."""

    def __init__(self, view: Outlook) -> None:
        self._view, self._situation = view, view.situation
        self.margin = view.situation.margin or 0
        self._defending = view.situation.role == "defence"
        self._needed = 0 if self._defending else 1  # A tie goes to the defender.
        self.short_by = max(self._needed - self.margin, 0)

    def wins_at(self, margin: int) -> bool:
        """Whether this margin carries the roll."""
        return margin >= self._needed

    def after_reroll(self) -> list[int]:
        """The margins that a reroll may leave, all equally likely."""
        without_dice = self.margin - (self._situation.dice or 0)
        return [without_dice + dice for dice in FUDGE_TOTALS]

    def stress_at(self, margin: int) -> int | None:
        """The stress done at this margin; None if the roll is for a maneuver or initiative."""
        view, act = self._view, self._situation.act
        shifts = -margin if self._defending else margin
        if act == "intimidate":
            return max(shifts, 0)
        if act not in view.weapons:
            return None
        attacker, target = view.me, view[self._situation.opponent]
        if self._defending:
            attacker, target = target, attacker
        declared = [each.action.kind for each in view.declared if each.actor == attacker.name]
        manner = "spray" if "spray" in declared else "attack"
        blow = add_up_blow(view, attacker, target, view.weapons[act], None, manner)
        return stress_from(view.rules, blow, shifts)

    def takes_out_at(self, margin: int) -> bool:
        """Whether the defender falls at this margin, whatever consequences he takes."""
        stress = self.stress_at(margin) or 0
        return stress > 0 and not self.life_at_stake().survives(stress)

    def life_at_stake(self) -> Life:
        """The defender's, against this act. Raises `KeyError` on initiative, which has none."""
        view = self._view
        defender = view.me if self._defending else view[self._situation.opponent]
        return view.life(defender, self._situation.act)

    @property
    def foes_tags(self) -> int:
        """The free tags that my opponent could answer with. On initiative, I have none."""
        if not self._situation.opponent:
            return 0
        foe = self._view[self._situation.opponent]
        marks = [it for it in self._view.me.marks if not it.boon] + [
            it for it in foe.marks if it.boon
        ]
        return sum([mark.tag == foe.side for mark in marks])

    def is_on_opponent(self, invocation: Option) -> bool:
        """Whether the aspect is a mark on my opponent, who gets a fate point spent on it."""
        opponent = self._situation.opponent
        marks = self._view[opponent].marks if opponent else ()
        return any(mark.name == invocation.aspect and not mark.boon for mark in marks)


def chance_to_sneak(view: Outlook, zone: str) -> float:
    watchers = [each for each in view.enemies if each.standing and each.arrives <= view.round]
    if any(each.zone in (view.standpoint, zone) for each in watchers):
        return 0.0
    stealth = view.me.skills["stealth"] + view.me.spin * view.rules.spin_bonus
    alertness = max([each.skills["alertness"] for each in watchers], default=0)
    return shift_odds(stealth - alertness + 1).chance  # A tie will do.
