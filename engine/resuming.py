"""How a fight that has been rebuilt from a view goes on, by what the view's question is about.

From a turn, or from the start of an opening's step, it goes on exactly. In the middle of a roll, a
view doesn't say what has been invoked, or whom else a blast or a burst will strike. So that one
blow is finished, and of the rest of the action only an attack's unfired bullets follow.
"""

from .events import Roll
from .rules.asking import Asking
from .rules.contest import contest
from .rules.fight import Fight
from .rules.harm.stress import take_hit
from .rules.harm.wounds import take_out
from .rules.modifiers import part
from .rules.openings.duel import duel, shoot_it_out
from .rules.openings.showdown import showdown
from .rules.openings.standoff import return_fire, standoff
from .rules.perks.gains import fire_if_spared
from .rules.referee import follow_up
from .rules.rounds import resume_after_opening, resume_at_initiative, resume_in_round
from .rules.seams import Order
from .rules.strikes import strike_each
from .view import View


def rest_of_fight(fight: Fight, view: View) -> Asking[None]:
    fight.begin_turn(view.acting)
    if view.turn:
        choosers = fight.flow.choosing_order(view.order)
        return resume_in_round(fight, choosers[_place_of(view.me.name, choosers) :])
    return _after_the_question(fight, view)


def _place_of(name: str, order: Order) -> int:
    return next(place for place, moment in enumerate(order) if name in moment)


def _after_the_question(fight: Fight, view: View) -> Asking[None]:
    yield from _finish_what_is_asked_about(fight, view)
    if rest := view.unfired:
        attacker, target = fight.fighters[rest.actor], fight.fighters[rest.target]
        weapon = fight.weapons[rest.weapon]
        edges = [part("bonus", edge) for edge in rest.edges]
        yield from strike_each(fight, attacker, target, weapon, rest.manner, edges)
    if not view.round:
        for fighter in fight.present:
            fighter.pointing = None
        yield from resume_after_opening(fight)
        return
    yield from follow_up(fight)
    if not view.order:
        yield from resume_at_initiative(fight)
        return
    to_come = view.order[_place_of(view.acting[0], view.order) + 1 :] if view.acting else ()
    if not fight.interrupts:
        yield from resume_in_round(fight, to_come)
        return
    for fighter in fight.present:
        if not any(fighter.name in moment for moment in to_come):
            fighter.plan = None
    fight.order = to_come
    yield from resume_in_round(fight, ())


def _finish_what_is_asked_about(fight: Fight, view: View) -> Asking[None]:
    situation, me = view.situation, fight.fighters[view.me.name]
    foe = fight.fighters.get(situation.opponent)
    if situation.beat:
        yield from standoff(fight, fight.present, situation.beat)
    elif situation.stress:
        yield from take_hit(fight, me, situation.track, situation.stress, foe)
    elif foe is None:  # It is about initiative, which is settled again.
        return
    elif situation.role:
        yield from _finish_contest(fight, view)
    elif situation.step == "challenge":
        yield from duel(fight, [foe, me])
    elif situation.step:
        yield from showdown(fight, [me, foe], situation.step)
    elif situation.excess is not None:
        yield from shoot_it_out(fight, me, foe, situation.excess)
    elif situation.weapon:
        yield from return_fire(fight, me, foe)
    else:
        take_out(fight, foe, me, "health", "knocked_out")
        yield from fire_if_spared(fight, foe, me)


def _finish_contest(fight: Fight, view: View) -> Asking[None]:
    situation = view.situation
    dice, margin, act = situation.dice or 0, situation.margin or 0, situation.act
    is_attacking = situation.role == "attack"
    skill = view.weapons[act].skill if act in view.weapons else "intimidation"
    my_skill, his_skill = (skill, "athletics") if is_attacking else ("athletics", skill)
    mine = Roll(view.me.name, my_skill, dice, 0, margin - dice, margin)
    his = Roll(situation.opponent, his_skill, 0, 0, 0, 0)
    if is_attacking:
        mine, his = yield from contest(fight, act, mine, his)
    else:
        his, mine = yield from contest(fight, act, his, mine)
    if stress := view.contest.stress_at(mine.total - his.total):
        me, foe = fight.fighters[mine.actor], fight.fighters[his.actor]
        attacker, victim = (me, foe) if is_attacking else (foe, me)
        track = "composure" if act == "intimidate" else "health"
        yield from take_hit(fight, victim, track, stress, attacker)
