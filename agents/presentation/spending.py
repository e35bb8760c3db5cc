"""What is worth spending on a roll, so that one answer can settle it."""

import attrs

from sixgun.engine import Option, Request, View

from .roll_outcomes import outcome_at

HOPELESS = 0.1  # A reroll with less chance than this is not offered.


@attrs.frozen
class Outlay:
    """Bonuses to be bought one after another, and the margin that they come to."""

    bonuses: tuple[Option, ...]
    margin: int


def affordable(request: Request, effect: str) -> list[Option]:
    """As many invocations as he can pay for, cheapest first.

    A fate point spent on the foe's aspect goes to him. A tag on him goes when he does.
    """
    view = request.view
    options = [option for option in request.options if option.effect == effect]
    options.sort(key=lambda each: (not each.free, view.contest.is_on_opponent(each) != each.free))
    return options[: sum(bool(each.free) for each in options) + view.me.fate_points]


def outlays(request: Request) -> list[Outlay]:
    """The cheapest way to each outcome that bonuses can buy."""
    view, bonuses = request.view, affordable(request, "bonus")
    margin = view.margin or 0
    outcomes, found = {outcome_at(view, margin)}, []
    for count in range(1, len(bonuses) + 1):
        margin += view.rules.invoke_bonus
        if (outcome := outcome_at(view, margin)) not in outcomes:
            outcomes.add(outcome)
            found.append(Outlay(tuple(bonuses[:count]), margin))
    return found


def reroll_odds(view: View) -> tuple[float, str]:
    """A reroll's chance, and what it is the chance to do."""
    contest, margins = view.contest, view.contest.after_reroll()
    aim, good = "win the roll", [each for each in margins if contest.wins_at(each)]
    if not contest.short_by or not good:
        aim, good = "do better", [each for each in margins if each > contest.margin]
    return len(good) / len(margins), aim


def is_worth_a_reroll(view: View) -> bool:
    """Whether it beats a bonus on average, or may well win a roll that one bonus would not."""
    contest, margins = view.contest, view.contest.after_reroll()
    with_a_bonus = contest.margin + view.rules.invoke_bonus
    if sum(margins) / len(margins) > with_a_bonus:
        return True
    wins = sum(contest.wins_at(each) for each in margins)
    return not contest.wins_at(with_a_bonus) and wins / len(margins) >= HOPELESS


def chance_with_everything(request: Request) -> float:
    """The chance of winning the roll by spending all that he has, in the better way."""
    contest, bonus = request.view.contest, request.view.rules.invoke_bonus
    uses = len(affordable(request, "bonus"))
    if contest.short_by <= uses * bonus:
        return 1
    margins = contest.after_reroll()
    return sum(contest.wins_at(each + (uses - 1) * bonus) for each in margins) / len(margins)
