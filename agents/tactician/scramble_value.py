"""What Scramble is worth unspent: later extras, a place in the order, and not being winded."""

from typing import final

from .assessment import NEAREST, Assessment

POINT_PRICE = 0.2  # Of a turn, for a point that could have bought something later.
PLACE_PRICE = 0.55  # Of a turn, for falling behind all of the enemy.
WINDED_PRICE = 1.05  # Of a turn, for the one that is lost and the d3.
MEAN_D6 = 3.5


@final
class ScrambleValue:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment, self.view = assessment, assessment.view
        self._known: dict[float, float] = {}

    def price(self, cost: int) -> float:
        if not cost:
            return 0.0
        scramble = self.view.me.scramble
        return (self._kept(scramble) - self._kept(scramble - cost)) * self.assessment.turn_worth

    def _kept(self, scramble: float) -> float:
        """What it is worth, in turns, to end this turn with so much."""
        if scramble not in self._known:
            self._known[scramble] = self._in_hand(scramble) if scramble > 0 else self._winded()
        return self._known[scramble]

    def _in_hand(self, scramble: float) -> float:
        rivals = self.assessment.enemies[:NEAREST]
        ahead = sum([self.view.chance_ahead_of(each, scramble) for each in rivals])
        spendable = (scramble - 1) * self._time_to_spend(after=0)
        return POINT_PRICE * spendable + PLACE_PRICE * ahead / len(rivals)

    def _winded(self) -> float:
        score = self.view.scramble_score(self.view.me)
        if score < -1:  # He might be winded again at once.
            return -2 * WINDED_PRICE
        return self._in_hand(MEAN_D6 + score) * self._time_to_spend(after=2) - WINDED_PRICE

    def _time_to_spend(self, after: int) -> float:
        return min(max(self.assessment.rounds_left - after, 0.0) / 2, 1.0)
