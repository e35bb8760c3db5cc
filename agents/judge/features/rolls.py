"""What an opposed roll comes to, as it stands or after an invocation."""

import msgspec

from sixgun.engine import Contest

from ...tactician.harm_value import share_of


class RollOutcome(msgspec.Struct, frozen=True, eq=False):
    won: float
    harm: float  # The share of the defender's life that it takes,
    fall: float  # and the chance that it takes him out.


NOTHING = RollOutcome(0.0, 0.0, 0.0)


def outcome_at(contest: Contest, margin: int) -> RollOutcome:
    won = 1.0 if contest.wins_at(margin) else 0.0
    stress = contest.stress_at(margin)
    if not stress:
        return RollOutcome(won, 0.0, 0.0)
    life = contest.life_at_stake()
    return RollOutcome(
        won, share_of(life, life.loss(stress)), 0.0 if life.survives(stress) else 1.0
    )


def outcome_of_reroll(contest: Contest) -> RollOutcome:
    margins = contest.after_reroll()
    won = harm = fall = 0.0
    for margin in range(min(margins), max(margins) + 1):
        chance, outcome = margins.count(margin) / len(margins), outcome_at(contest, margin)
        won += chance * outcome.won
        harm += chance * outcome.harm
        fall += chance * outcome.fall
    return RollOutcome(won, harm, fall)
