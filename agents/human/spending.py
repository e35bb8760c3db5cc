"""What is worth spending on a roll, so that one answer can settle it."""

import attrs

from sixgun.engine import Option, Request, View

from . import stakes

HOPELESS = 0.1  # A reroll with less chance than this is not offered.


@attrs.frozen
class Outlay:
    """Bonuses to be bought one after another, and the margin that they come to."""

    bonuses: tuple[Option, ...]
    margin: int


def is_the_foes(view: View, option: Option) -> bool:
    foe = view.situation.opponent
    return bool(foe) and any(mark.name == option.aspect for mark in view[foe].marks)


def affordable(request: Request, effect: str) -> list[Option]:
    """As many invocations as he can pay for, cheapest first.

    A fate point spent on the foe's aspect goes to him. A tag on him goes when he does.
    """
    view = request.view
    options = [option for option in request.options if option.effect == effect]
    options.sort(key=lambda each: (not each.free, is_the_foes(view, each) != each.free))
    return options[: sum(bool(each.free) for each in options) + view.me.fate_points]


def outlays(request: Request) -> list[Outlay]:
    """The cheapest way to each outcome that bonuses can buy."""
    view, bonuses = request.view, affordable(request, "bonus")
    margin = view.margin or 0
    outcomes, found = {stakes.outcome_at(view, margin)}, []
    for count in range(1, len(bonuses) + 1):
        margin += view.rules.invoke_bonus
        if (outcome := stakes.outcome_at(view, margin)) not in outcomes:
            outcomes.add(outcome)
            found.append(Outlay(tuple(bonuses[:count]), margin))
    return found


def reroll_odds(view: View) -> tuple[float, str]:
    """A reroll's chance, and what it is the chance to do."""
    margin, margins = view.margin or 0, stakes.margins_after_reroll(view)
    aim, good = "win the roll", [each for each in margins if stakes.wins_at(view, each)]
    if stakes.wins_at(view, margin) or not good:
        aim, good = "do better", [each for each in margins if each > margin]
    return len(good) / len(margins), aim


def is_worth_a_reroll(view: View) -> bool:
    """Whether it beats a bonus on average, or may well win a roll that one bonus would not."""
    with_a_bonus = (view.margin or 0) + view.rules.invoke_bonus
    margins = stakes.margins_after_reroll(view)
    if sum(margins) / len(margins) > with_a_bonus:
        return True
    wins = sum(stakes.wins_at(view, each) for each in margins)
    return not stakes.wins_at(view, with_a_bonus) and wins / len(margins) >= HOPELESS


def chance_with_everything(request: Request) -> float:
    """The chance of winning the roll by spending all that he has, in the better way."""
    view, uses = request.view, len(affordable(request, "bonus"))
    bonus = view.rules.invoke_bonus
    if stakes.wins_at(view, (view.margin or 0) + uses * bonus):
        return 1
    margins = stakes.margins_after_reroll(view)
    return sum(stakes.wins_at(view, each + (uses - 1) * bonus) for each in margins) / len(margins)
