"""The tactician in a standoff, a duel and a showdown."""

from itertools import product

from sixgun.engine import HitOdds, Option, Portrait, Request, View
from sixgun.engine.words import as_chance

from ..lots import Lots
from ..view_queries import Reasoned, offered, on_the_field, pointing_at_me
from .aspects import fate_price
from .assessment import Assessment
from .harm_value import harm_value, life_of
from .scramble_value import ScrambleValue

OUTMATCHED = 0.5
WORTH_THE_HONOR = 0.03  # Of a life: he accepts a duel that is no worse than this.


def standoff(request: Request) -> Reasoned:
    view = request.view
    if shots := offered(request, "shoot"):
        reason = f"the first shot is the best one: {as_chance(view.chance(shots[0]))} to hit"
        return shots[0], reason
    points = offered(request, "point")
    if not points:
        return request.default, "nobody to draw on"
    assessment = Assessment(view, Lots(request))
    if pointing_at_me(view) and assessment.upper_hand < OUTMATCHED:
        return request.default, "covered and outgunned; drawing would only start it"

    def gain(point: Option) -> float:
        target, bullets = view[point.target], view.bullet_odds(point)
        return harm_value(life_of(view, target), bullets).share * assessment.worth(target)

    best = assessment.lots.best(points, gain)
    return best, f"only a drawn gun can shoot first: {as_chance(view.chance(best))} to hit"


def shoot(request: Request) -> Reasoned:
    shot = offered(request, "shoot")[0]
    return shot, f"a free shot, {as_chance(request.view.chance(shot))} to hit"


def challenge(request: Request) -> Reasoned:
    view = request.view
    me, foe = view.me, view[view.situation.opponent]
    first = view.chance_to_outdraw(foe)
    balance = _duel_harm(view, me, foe, first) - _duel_harm(view, foe, me, 1 - first)
    if balance >= -WORTH_THE_HONOR:
        reason = f"a fair chance: about {as_chance(first)} to draw first"
        return offered(request, "accept")[0], reason
    reason = f"the duel favours him: about {as_chance(first)} to draw first"
    return offered(request, "refuse")[0], reason


def _duel_harm(view: View, shooter: Portrait, target: Portrait, first: float) -> float:
    life = life_of(view, target)
    early = harm_value(life, (view.duel_odds(shooter, target, view.rules.first_shot_bonus),))
    late = harm_value(life, (view.duel_odds(shooter, target),))
    return first * early.share + (1 - first) * late.share


def duel(request: Request) -> Reasoned:
    """Try every way of spending the excess, and buy the first extra of the best."""
    view = request.view
    rules, situation, assessment = view.rules, view.situation, Assessment(view, Lots(request))
    foe, scramble_value = view[situation.opponent], ScrambleValue(assessment)
    steady, extra_shot = offered(request, "steady"), offered(request, "extra_shot")
    gains: dict[tuple[int, int], float] = {}
    for steadies, shots in product(range(rules.max_steady * len(steady) + 1), {0, len(extra_shot)}):
        cost = steadies * rules.steady_cost + shots * rules.extra_shot_cost
        if cost <= (situation.excess or 0):
            edge = situation.edge + steadies * rules.steady_bonus
            bullets = (view.duel_odds(view.me, foe, edge),)
            share, fall = harm_value(life_of(view, foe), bullets * (situation.shots + shots))
            price = scramble_value.price(cost) * (1 - fall) if view.uses_scramble else 0.0
            gains[steadies, shots] = share * assessment.worth(foe) - price
    steadies, shots = max(gains, key=gains.__getitem__)
    if shots or steadies:
        return (extra_shot if shots else steady)[0], "the first shot is the place to spend it"
    return request.default, f"{as_chance(view.chance(request.default))} to hit; keep the rest"


def call(request: Request) -> Reasoned:
    option = offered(request, "call")[0]
    win, lose = request.view.showdown.chances(option.step)
    reason = f"{as_chance(win)} to win it, {as_chance(lose)} to lose"
    return option if win >= lose else request.default, reason


def staredown(request: Request) -> Reasoned:
    """Against his Intimidation: mine can win an aspect, where Resolve can only deny him one."""
    showdown, (intimidation, resolve) = request.view.showdown, request.options
    win, lose = showdown.chances("staredown")
    _, lose_braced = showdown.chances("staredown", "resolve")
    if win - lose >= -lose_braced:
        return intimidation, f"{as_chance(win)} to stare him down"
    reason = f"standing firm cuts his chance from {as_chance(lose)} to {as_chance(lose_braced)}"
    return resolve, reason


def clock(request: Request) -> Reasoned:
    return request.default, "on oneself it works against anybody, and never pays the foe"


def shot(request: Request) -> Reasoned:
    """He is taken to stake every tag and half of his fate."""
    view = request.view
    showdown, me, foe = view.showdown, view.me, view[view.situation.opponent]
    if not on_the_field(view.enemies):
        return request.default, "nobody left to spend fate on"
    assessment = Assessment(view, Lots(request))
    his_stake = showdown.foes_tags + min(foe.fate_points, len(foe.sheet_aspects)) // 2

    def odds_with(stake: Option) -> tuple[HitOdds, HitOdds]:
        more_than_his = (stake.tags or 0) + (stake.fate or 0) - his_stake
        return showdown.shot(more_than_his * view.rules.invoke_bonus)

    def gain(stake: Option) -> float:
        on_him, on_me = odds_with(stake)
        dealt = harm_value(life_of(view, foe), (on_him,)).share
        taken = harm_value(life_of(view, me), (on_me,)).share
        spent = (stake.fate or 0) * fate_price(assessment, foe)
        return dealt * assessment.worth(foe) - taken * assessment.worth(me) - spent

    best = max([each for each in request.options if each.tags == request.default.tags], key=gain)
    chance = as_chance(odds_with(best)[0].chance)
    return best, f"{chance} to win the shot, if the foe stakes {his_stake}"
