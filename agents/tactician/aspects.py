"""Invocations: what each would change on this roll, against what it might change on a later one."""

from collections import Counter
from collections.abc import Callable

from sixgun.engine import Contest, Option, Portrait, Request, View

from ..lots import Lots
from ..view_queries import Reasoned, on_the_field
from .assessment import Assessment
from .harm_value import share_of
from .strikes import TAG_USE

FATE_PRICE = 0.8  # Of the stress that the bonus is good for, on a later roll.
TAG_PRICE = 0.5  # A tag is good against one man only, and may never get a better chance.
ROLLS_A_POINT = 1.9  # With fewer rounds than this left for each point, they are going spare.
PAYING_HIM = 0.8  # Added to the price of a point that the opponent gets.

Payoff = Callable[[int], float]  # What the roll is worth at each margin.


def invoke(request: Request) -> Reasoned:
    view = request.view
    if not on_the_field(view.enemies):
        return request.default, "nobody in sight to spend it on"
    assessment, situation, contest = Assessment(view, Lots(request)), view.situation, view.contest
    margin = contest.margin
    foe = view[situation.opponent] if situation.opponent else assessment.enemies[0]
    payoff = _payoff(assessment, contest, foe)
    bonuses = [option for option in request.options if option.effect == "bonus"]
    prices = {option: _price(assessment, contest, foe, option) for option in bonuses}
    bonuses.sort(key=prices.__getitem__)

    best, profit, after = request.default, 0.0, margin
    paid, fate = 0.0, view.me.fate_points
    raised = margin
    for option in bonuses:
        fate -= not option.free
        if fate < 0 and not option.free:
            continue
        paid, raised = paid + prices[option], raised + view.rules.invoke_bonus
        if (gain := payoff(raised) - payoff(margin) - paid) > profit:
            best, profit, after = bonuses[0], gain, raised
    margins = contest.after_reroll()
    ways = Counter(margins).items()
    rerolled = sum([payoff(each) * (count / len(margins)) for each, count in ways])
    if rerolled - payoff(margin) - prices[bonuses[0]] > profit:
        rerolls = [option for option in request.options if option.effect == "reroll"]
        reroll = next(option for option in rerolls if option.aspect == bonuses[0].aspect)
        return reroll, f"dice of {situation.dice:+} are worth rolling again"
    if best is request.default:
        return best, "it would change too little; keep it for a roll that matters"
    return best, _what_it_does(view, margin, after)


def _payoff(assessment: Assessment, contest: Contest, foe: Portrait) -> Payoff:
    view = assessment.view
    if view.situation.role == "initiative":
        return lambda margin: assessment.turn_worth * ((margin > 0) + (margin >= 0)) / 2
    attacking = view.situation.role == "attack"
    victim = foe if attacking else view.me
    life, worth = contest.life_at_stake(), assessment.worth(victim)
    if victim.side == view.me.side:  # He is defending, or his own dynamite has caught a friend.
        worth = -worth

    def payoff(margin: int) -> float:
        if contest.wins_at(margin) != attacking:
            return 0.0
        stress = contest.stress_at(margin)
        loss = TAG_USE * view.rules.invoke_bonus if stress is None else life.loss(stress)
        return worth * share_of(life, loss)

    return payoff


def _price(assessment: Assessment, contest: Contest, foe: Portrait, option: Option) -> float:
    if option.free:
        return TAG_PRICE * _later_use(assessment, foe, 1)
    price = fate_price(assessment, foe)
    return price * (1 + PAYING_HIM) if contest.is_on_opponent(option) else price


def fate_price(assessment: Assessment, foe: Portrait) -> float:
    return FATE_PRICE * _later_use(assessment, foe, assessment.me.fate_points)


def _later_use(assessment: Assessment, foe: Portrait, held: int) -> float:
    point = (assessment.point_worth(foe) + assessment.point_worth(assessment.me)) / 2
    time_for_it = min(assessment.rounds_left / (ROLLS_A_POINT * max(held, 1)), 1.0)
    return assessment.rules.invoke_bonus * point * time_for_it


def _what_it_does(view: View, margin: int, after: int) -> str:
    match view.situation.role:
        case "initiative":
            return "going first is worth it"
        case "attack":
            return "it makes the hit count for more" if margin > 0 else "it turns a miss into a hit"
    return "it turns a hit into a miss" if after >= 0 else "it takes the worst off the hit"
