"""The showdown's shot: a sealed game of stakes, in which any fixed stake can be exploited."""

from math import fsum
from operator import mul

from sixgun.engine import Option, Request

from ..lots import Lots
from ..tactician.aspects import fate_price
from ..tactician.assessment import Assessment
from ..tactician.harm_value import harm_value, life_of
from ..view_queries import Reasoned, on_the_field

ITERATIONS = 400
PLACES = 6  # Payoffs are rounded, so that every machine solves the same game.

Matrix = list[list[float]]


def mixed_stake(request: Request) -> Reasoned:
    stakes, payoffs = stake_game(request)
    if len(stakes) == 1:
        return stakes[0], "every tag, and no fate to add"
    mix = optimal_mix(payoffs)
    shares = [f"{it.fate} fate {share:.0%}" for it, share in zip(stakes, mix, strict=True) if share]
    return request.rng.choices(stakes, mix)[0], f"drawn from a mix: {', '.join(shares)}"


def stake_game(request: Request) -> tuple[list[Option], Matrix]:
    """My stakes, and what each gains against each of his. Both spend every tag, which is free."""
    view = request.view
    if not on_the_field(view.enemies):
        return [request.default], [[0.0]]
    showdown, me, foe = view.showdown, view.me, view[view.situation.opponent]
    assessment = Assessment(view, Lots(request))
    # What a point would do later for either, in the same currency as harm.
    price = fate_price(assessment, foe)

    def payoff(stake: Option, his_fate: int) -> float:
        lead = (stake.tags or 0) + (stake.fate or 0) - showdown.foes_tags - his_fate
        on_him, on_me = showdown.shot(lead * view.rules.invoke_bonus)
        dealt = harm_value(life_of(view, foe), (on_him,)).share * assessment.worth(foe)
        taken = harm_value(life_of(view, me), (on_me,)).share * assessment.worth(me)
        return round(dealt - taken + price * (his_fate - (stake.fate or 0)), PLACES)

    stakes = [each for each in request.options if each.tags == request.default.tags]
    his = range(showdown.foes_most_fate + 1)
    return stakes, [[payoff(stake, fate) for fate in his] for stake in stakes]


def optimal_mix(payoffs: Matrix) -> list[float]:
    """The row player's side of a zero-sum game's equilibrium, by regret matching plus."""
    his_payoffs = [[-payoff for payoff in column] for column in zip(*payoffs, strict=True)]
    mine, his = _Learner(payoffs), _Learner(his_payoffs)
    total = [0.0] * len(payoffs)
    for weight in range(1, ITERATIONS + 1):
        mine.learn_against(his.mix)
        his.learn_against(mine.mix)
        total = [so_far + weight * share for so_far, share in zip(total, mine.mix, strict=True)]
    return _shares([round(share, 3) for share in _shares(total)])


class _Learner:
    def __init__(self, payoffs: Matrix) -> None:
        self._payoffs, self._regrets = payoffs, [0.0] * len(payoffs)
        self.mix = _shares(self._regrets)

    def learn_against(self, other: list[float]) -> None:
        gains = [_weighted(row, other) for row in self._payoffs]
        usual = _weighted(gains, self.mix)
        self._regrets = [max(it + gains[at] - usual, 0.0) for at, it in enumerate(self._regrets)]
        self.mix = _shares(self._regrets)


def _weighted(values: list[float], shares: list[float]) -> float:
    return fsum(map(mul, values, shares))


def _shares(weights: list[float]) -> list[float]:
    total = fsum(weights)
    return [weight / total if total else 1 / len(weights) for weight in weights]
