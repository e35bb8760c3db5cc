"""Finding, in few trials, the rung of a ladder at which a fight is won a given share of the time.

Each trial is made where the answer now seems to be, and every result tells about every rung. This
is a Bayesian staircase, as in psychophysics.
"""

from collections.abc import Callable
from math import exp, fsum, log

RUNS = 40
SLOPE = 0.8  # What one rung is taken to cost, in log-odds of winning.
_STEPS_A_RUNG = 4


def rung_for(share: float, rungs: int, is_won: Callable[[int, int], bool]) -> int:
    """Rungs count from 0, the easiest. `is_won` is given a rung and the number of the run."""
    log_odds = log(share / (1 - share))
    places = [step / _STEPS_A_RUNG for step in range(-_STEPS_A_RUNG, rungs * _STEPS_A_RUNG + 1)]
    beliefs = dict.fromkeys(places, 1.0)

    def likeliest() -> int:
        mean = fsum(place * belief for place, belief in beliefs.items()) / fsum(beliefs.values())
        return min(max(round(mean), 0), rungs - 1)

    for run in range(RUNS):
        rung = likeliest()
        has_won = is_won(rung, run)
        for place in places:
            chance = 1 / (1 + exp(SLOPE * (rung - place) - log_odds))
            beliefs[place] *= chance if has_won else 1 - chance
    return likeliest()
