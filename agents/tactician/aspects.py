"""Invocations: what each would change on this roll, against what it might change on a later one."""

from collections import Counter
from collections.abc import Callable

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.rules.blow import line_up
from sixgun.engine.rules.dice import FUDGE_TOTALS
from sixgun.engine.rules.harm.stress import stress_from

from ..lots import Lots
from .assessment import Assessment, on_the_field
from .harm_value import life_of, share_of
from .quiet_turns import Reasoned
from .strikes import TAG_USE

FATE_PRICE = 0.8  # Of the stress that the bonus is good for, on a later roll.
TAG_PRICE = 0.5  # A tag is good against one man only, and may never get a better chance.
ROLLS_A_POINT = 1.9  # With fewer rounds than this left for each point, they are going spare.
PAYING_HIM = 0.8  # Added to the price of a point that the opponent gets.
_REROLLS = [(total, ways / len(FUDGE_TOTALS)) for total, ways in Counter(FUDGE_TOTALS).items()]

Stakes = Callable[[int], float]  # What the roll is worth at each margin.


def invoke(request: Request) -> Reasoned:
    view = request.view
    if not on_the_field(view.enemies):
        return request.default, "nobody in sight to spend it on"
    assessment, situation, margin = (
        Assessment(view, Lots(request)),
        view.situation,
        view.margin or 0,
    )
    foe = view[situation.opponent] if situation.opponent else assessment.enemies[0]
    stakes = _stakes(assessment, foe)
    bonuses = [option for option in request.options if option.effect == "bonus"]
    prices = {option: _price(assessment, foe, option) for option in bonuses}
    bonuses.sort(key=prices.__getitem__)

    best, profit, after = request.default, 0.0, margin
    paid, fate = 0.0, view.me.fate_points
    raised = margin
    for option in bonuses:
        fate -= not option.free
        if fate < 0 and not option.free:
            continue
        paid, raised = paid + prices[option], raised + view.rules.invoke_bonus
        if (gain := stakes(raised) - stakes(margin) - paid) > profit:
            best, profit, after = bonuses[0], gain, raised
    undiced = margin - (situation.dice or 0)
    rerolled = sum([stakes(undiced + total) * chance for total, chance in _REROLLS])
    if rerolled - stakes(margin) - prices[bonuses[0]] > profit:
        rerolls = [option for option in request.options if option.effect == "reroll"]
        reroll = next(option for option in rerolls if option.aspect == bonuses[0].aspect)
        return reroll, f"dice of {situation.dice:+} are worth rolling again"
    if best is request.default:
        return best, "it would change too little; keep it for a roll that matters"
    return best, _what_it_does(view, margin, after)


def _stakes(assessment: Assessment, foe: Portrait) -> Stakes:
    view, rules = assessment.view, assessment.rules
    role, act = view.situation.role, view.situation.act
    if role == "initiative":
        return lambda margin: assessment.turn_worth * ((margin > 0) + (margin >= 0)) / 2
    attacking = role == "attack"
    attacker, victim = (view.me, foe) if attacking else (foe, view.me)
    life, worth = life_of(rules, victim, act), assessment.worth(victim)
    blow = line_up(view, attacker, victim, view.weapons[act], None) if act in view.weapons else None

    def harm(shifts: int) -> float:
        if shifts <= 0:
            return 0.0
        if blow is None and act != "intimidate":
            return share_of(life, TAG_USE * rules.invoke_bonus)
        return share_of(life, life.loss(stress_from(rules, blow, shifts) if blow else shifts))

    if not attacking:
        return lambda margin: -worth * harm(-margin)
    if victim.side == attacker.side:  # His own dynamite has caught a friend.
        return lambda margin: -worth * harm(margin)
    return lambda margin: worth * harm(margin)


def _price(assessment: Assessment, foe: Portrait, option: Option) -> float:
    if option.free:
        return TAG_PRICE * _later_use(assessment, foe, 1)
    price = fate_price(assessment, foe)
    pays_him = any([mark.name == option.aspect for mark in foe.marks])
    return price * (1 + PAYING_HIM) if pays_him else price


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
