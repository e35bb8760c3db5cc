"""The tactician in a standoff, a duel and a showdown."""

from itertools import product

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.odds import blow_odds, chance_to_outdraw
from sixgun.engine.rules.blow import best_skill, perk_bonus
from sixgun.engine.rules.harm.stress import shift_odds

from ..lots import Lots
from ..view_queries import offered
from .aspects import fate_price
from .assessment import Assessment, on_the_field
from .harm_value import life_of, toll
from .quiet_turns import Reasoned
from .scramble_value import scramble_price

OUTMATCHED = 0.5
WORTH_THE_HONOR = 0.03  # Of a life: he accepts a duel that is no worse than this.


def standoff(request: Request) -> Reasoned:
    view = request.view
    if shots := offered(request, "shoot"):
        return shots[0], f"the first shot is the best one: {view.chance(shots[0]):.0%} to hit"
    points = offered(request, "point")
    if not points:
        return request.default, "nobody to draw on"
    assessment = Assessment(view, Lots(request))
    covered = any([each.pointing and each.pointing.target == view.me.name for each in view.enemies])
    if covered and assessment.upper_hand < OUTMATCHED:
        return request.default, "covered and outgunned; drawing would only start it"

    def gain(point: Option) -> float:
        target, bullets = view[point.target], (view.odds(point),) * point.shots
        return toll(life_of(view.rules, target), bullets).share * assessment.worth(target)

    best = assessment.lots.best(points, gain)
    return best, f"only a drawn gun can shoot first: {view.chance(best):.0%} to hit"


def shoot(request: Request) -> Reasoned:
    shot = offered(request, "shoot")[0]
    return shot, f"a free shot, {request.view.chance(shot):.0%} to hit"


def challenge(request: Request) -> Reasoned:
    view = request.view
    me, foe = view.me, view[view.situation.opponent]
    first = chance_to_outdraw(view, foe)
    balance = _duel_toll(view, me, foe, first) - _duel_toll(view, foe, me, 1 - first)
    if balance >= -WORTH_THE_HONOR:
        return offered(request, "accept")[0], f"a fair chance: about {first:.0%} to draw first"
    reason = f"the duel favours him: about {first:.0%} to draw first"
    return offered(request, "refuse")[0], reason


def _duel_toll(view: View, shooter: Portrait, target: Portrait, first: float) -> float:
    gun, life = _weapon(view, shooter, guns_only=True), life_of(view.rules, target)
    early = blow_odds(view, shooter, target, gun, None, edge=view.rules.first_shot_bonus)
    late = blow_odds(view, shooter, target, gun, None)
    return first * toll(life, (early,)).share + (1 - first) * toll(life, (late,)).share


def _weapon(view: View, who: Portrait, guns_only: bool = False) -> Weapon:
    arms = [view.weapons[name] for name in who.weapons if who.ammo.get(name) != 0]
    return next(each for each in arms if each.is_gun or (each.is_melee and not guns_only))


def duel(request: Request) -> Reasoned:
    """Try every way of spending the excess, and buy the first extra of the best."""
    view = request.view
    rules, situation, assessment = view.rules, view.situation, Assessment(view, Lots(request))
    foe, gun = view[situation.opponent], view.weapons[situation.weapon]
    steady, extra_shot = offered(request, "steady"), offered(request, "extra_shot")
    gains: dict[tuple[int, int], float] = {}
    for steadies, shots in product(range(rules.max_steady * len(steady) + 1), {0, len(extra_shot)}):
        cost = steadies * rules.steady_cost + shots * rules.extra_shot_cost
        if cost <= (situation.excess or 0):
            edge = situation.edge + steadies * rules.steady_bonus
            bullets = (blow_odds(view, view.me, foe, gun, None, edge=edge),)
            share, fall = toll(life_of(rules, foe), bullets * (situation.shots + shots))
            price = scramble_price(assessment, cost) * (1 - fall) if view.armour_counts else 0.0
            gains[steadies, shots] = share * assessment.worth(foe) - price
    steadies, shots = max(gains, key=gains.__getitem__)
    if shots or steadies:
        return (extra_shot if shots else steady)[0], "the first shot is the place to spend it"
    return request.default, f"{view.chance(request.default):.0%} to hit; keep the rest"


def _rank(view: View, who: Portrait, step: str, *skills: str) -> int:
    """What he adds to the dice in a step of the showdown, with the best of these skills."""
    rank = max([who.skills[best_skill(who, step, skill)] for skill in skills])
    return rank + perk_bonus(who, step) + who.spin * view.rules.spin_bonus


def _step_rank(view: View, who: Portrait, step: str) -> int:
    weapon = _weapon(view, who).skill
    skills = {
        "staredown": ["intimidation"],
        "clock": ["alertness"],
        "draw": [weapon, "sleight_of_hand"],
    }
    return _rank(view, who, step, *skills.get(step, [weapon]))


def call(request: Request) -> Reasoned:
    view, option = request.view, offered(request, "call")[0]
    foe = view[view.situation.opponent]
    lead = _step_rank(view, view.me, option.step) - _step_rank(view, foe, option.step)
    odds = f"{shift_odds(lead).chance:.0%} to win it, {shift_odds(-lead).chance:.0%} to lose"
    return option if lead >= 0 else request.default, odds


def staredown(request: Request) -> Reasoned:
    """Against his Intimidation: mine can win an aspect, where Resolve can only deny him one."""
    view = request.view
    intimidation, resolve = request.options
    his = _step_rank(view, view[view.situation.opponent], "staredown")
    lead = _step_rank(view, view.me, "staredown") - his
    braced = _rank(view, view.me, "staredown", "resolve") + view.rules.staredown_resolve_bonus
    win, lose = shift_odds(lead).chance, shift_odds(-lead).chance
    lose_braced = shift_odds(his - braced).chance
    if win - lose >= -lose_braced:
        return intimidation, f"{win:.0%} to stare him down"
    return resolve, f"standing firm cuts his chance from {lose:.0%} to {lose_braced:.0%}"


def clock(request: Request) -> Reasoned:
    return request.default, "on oneself it works against anybody, and never pays the foe"


def shot(request: Request) -> Reasoned:
    """He is taken to stake every tag and half of his fate."""
    view = request.view
    rules, me, foe = view.rules, view.me, view[view.situation.opponent]
    if not on_the_field(view.enemies):
        return request.default, "nobody left to spend fate on"
    assessment = Assessment(view, Lots(request))
    his_tags = sum([mark.tag == foe.side for mark in me.marks + foe.marks])
    his_stake = his_tags + min(foe.fate_points, len(foe.sheet_aspects)) // 2
    lead = _step_rank(view, me, "shot") - _step_rank(view, foe, "shot")

    def lead_with(stake: Option) -> int:
        return lead + ((stake.tags or 0) + (stake.fate or 0) - his_stake) * rules.invoke_bonus

    def gain(stake: Option) -> float:
        dealt = toll(life_of(rules, foe), (shift_odds(lead_with(stake)),)).share
        taken = toll(life_of(rules, me), (shift_odds(-lead_with(stake)),)).share
        spent = (stake.fate or 0) * fate_price(assessment, foe)
        return dealt * assessment.worth(foe) - taken * assessment.worth(me) - spent

    best = max([each for each in request.options if each.tags == request.default.tags], key=gain)
    return best, f"about {shift_odds(lead_with(best)).chance:.0%} to win the shot"
