"""The stages of training, in order."""

import attrs

Ramp = tuple[float, float]  # It goes in a straight line from its first value to its second.


@attrs.frozen(kw_only=True)
class Stage:
    rounds: int  # Each is about 8,000 decisions.
    rate: Ramp
    curiosity: Ramp = (0.0, 0.0)  # The weight on the entropy of its choices.
    imitates: bool = False
    against_teacher: float = 0.0  # Of the fights.
    trace: float = 0.85  # λ: how far the result, and not the network's later opinion, is believed.
    frontier: float = 0.0  # The share of scenarios that are given this preset, and not one by lot.
    cut_short: float = 0.0  # The share of fights that are dropped once they are all but decided.
    team_weight: float = (
        0.0  # One choice among many men sways less, so it can be made to count more.
    )


STAGES = {
    "lessons": Stage(rounds=63, rate=(2e-3, 7e-4), imitates=True),
    "practice": Stage(
        rounds=537, rate=(7e-4, 2.7e-4), curiosity=(0.03, 0.013), against_teacher=0.4
    ),
    "close-fights": Stage(
        rounds=550,
        rate=(3.5e-4, 1e-5),
        curiosity=(0.012, 0.002),
        against_teacher=0.65,
        trace=0.9,
        frontier=0.4,
        cut_short=0.75,
        team_weight=0.5,
    ),
}


def along(ramp: Ramp, progress: float) -> float:
    return ramp[0] + (ramp[1] - ramp[0]) * progress
