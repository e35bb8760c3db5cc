"""What Scramble is worth unspent: later extras, a place in the order, and not being winded."""

from .assessment import NEAREST, Assessment

POINT_PRICE = 0.2  # Of a turn, for a point that could have bought something later.
PLACE_PRICE = 0.55  # Of a turn, for falling behind all of the enemy.
WINDED_PRICE = 1.05  # Of a turn, for the one that is lost and the d3.
MEAN_D6 = 3.5


def scramble_price(assessment: Assessment, cost: int) -> float:
    if not cost:
        return 0.0
    scramble = assessment.me.scramble
    return (
        _kept(assessment, scramble) - _kept(assessment, scramble - cost)
    ) * assessment.turn_worth


def _kept(assessment: Assessment, scramble: int) -> float:
    """What it is worth, in turns, to end this turn with so much."""
    if scramble > 0:
        return _in_hand(assessment, scramble)
    score = assessment.view.scramble_score(assessment.me)
    if score < -1:  # He might be winded again at once.
        return -2 * WINDED_PRICE
    fresh = _in_hand(assessment, MEAN_D6 + score)
    return fresh * _time_to_spend(assessment, after=2) - WINDED_PRICE


def _in_hand(assessment: Assessment, scramble: float) -> float:
    rivals = assessment.enemies[:NEAREST]
    ahead = sum([assessment.view.chance_ahead_of(each, scramble) for each in rivals])
    spendable = (scramble - 1) * _time_to_spend(assessment, after=0)
    return POINT_PRICE * spendable + PLACE_PRICE * ahead / len(rivals)


def _time_to_spend(assessment: Assessment, after: int) -> float:
    return min(max(assessment.rounds_left - after, 0.0) / 2, 1.0)
