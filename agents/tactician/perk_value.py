"""What his perks add to an option, in turns."""

from typing import final

from sixgun.engine import Option, View
from sixgun.engine.model.sheet import Perk
from sixgun.engine.records import replace

from .assessment import Assessment
from .intentions import Intentions
from .scramble_value import POINT_PRICE
from .strikes import Strike, Strikes

SHOT_POINT = 0.17  # What each point of a free shot's modifier adds to it.
MISSED = 0.5  # The share of attacks that full defence turns away.
PLAIN_GAINS = {"fate": 0.5, "spin": 0.15, "guard": 0.3, "watch": 0.2, "tag": 0.2, "reload": 0.1}
ON_SUCCESS = {"intimidate": "scare", "maneuver": "trick", "attack": "hit", "fan": "hit"}
DISARMING = 0.5
THREAT = 0.3  # For each enemy that it reaches.
RECOVERY = 1.5  # For one who is nearly down.


@final
class PerkValue:
    def __init__(self, assessment: Assessment, intentions: Intentions, strikes: Strikes) -> None:
        self.assessment, self.intentions, self.strikes = assessment, intentions, strikes
        self.view = assessment.view

    def of(self, option: Option, strike: Strike | None) -> float:
        total = 0.0
        for perk in self.view.me.perks:
            if times := self._times(perk, option, strike):
                total += times * self._gain(perk, strike.option if strike else option)
        return total

    def _times(self, perk: Perk, option: Option, strike: Strike | None) -> float:
        """How often the option should set it off. Most circumstances are too rare to count on."""
        if option.kind == "defend" and perk.on == "dodge" and perk.when == "target_defending":
            return MISSED * len(self.intentions.attacks_on(self.view.me.name))
        if perk.when:
            return 0.0
        if perk.on == option.kind:
            return 1.0
        if strike is None or strike.option.kind not in ON_SUCCESS:
            return 0.0
        if perk.on == strike.option.kind:  # The attack that an extra leads to.
            return 1.0
        if perk.on == ON_SUCCESS[strike.option.kind]:
            return strike.chance
        return strike.fall if perk.on == "take_out" else 0.0

    def _gain(self, perk: Perk, option: Option) -> float:
        assessment = self.assessment
        gainers = assessment.friends[1:] if perk.who else [assessment.me]
        match perk.gain:
            case "shot":
                shots = len(gainers) if perk.who else self._best_shot(option)
                return shots * (1 + SHOT_POINT * perk.bonus)
            case "scramble":
                return POINT_PRICE * perk.bonus * len(gainers)
            case "recovery":
                return RECOVERY * sum([1 - each.vigour for each in gainers if each.health])
            case "threat" if option.target:
                zone = self.view[option.target].zone
                return THREAT * (sum([each.zone == zone for each in assessment.enemies]) - 1)
            case "disarm" if option.target:
                return DISARMING * any(self.view[option.target].ammo.values())
        return PLAIN_GAINS.get(perk.gain or "", 0.0) * len(gainers)

    def _best_shot(self, option: Option) -> float:
        view: View = self.view
        if option.kind == "move" and view.turn:
            view = replace(view, turn=replace(view.turn, zone=option.zone))
        strike = self.strikes.best_attack(view)
        return strike.gain / self.assessment.turn_worth if strike else 0.0
