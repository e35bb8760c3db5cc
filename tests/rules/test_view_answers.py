"""What a view says of take-outs, contests, openings and Scramble, against what then happens."""

from collections import Counter
from itertools import product
from math import sqrt

import pytest

from sixgun.engine.model.sheet import SHOWDOWN_STEPS
from sixgun.engine.rules.dice import FUDGE_TOTALS
from support.choices import (
    ACCEPT,
    DEFEND,
    EXTRA_SHOT,
    PASS,
    RELOAD,
    STEADY,
    absorb,
    attack,
    call,
    drain,
    intimidate,
    invoke,
    maneuver,
    sneak,
    spray,
    stare,
)
from support.table import row, sheet, table

TRIALS = 600
LUCKY = {"aspects": ["Lucky"], "fate_points": 1}


def perk(roll, **effect):
    return {"name": f"Good at the {roll}", "roll": roll, **effect}


def assert_about(count, chance):
    """Within four standard deviations. The seeds are fixed, so this can't be flaky."""
    assert 0.05 < chance < 0.95
    assert abs(count - TRIALS * chance) <= 4 * sqrt(TRIALS * chance * (1 - chance))


def trials(preset, **setting):
    """Fights in which the marshal's is the first turn to be chosen, and the dice are unscripted."""
    for seed in range(TRIALS):
        yield table(preset, seed=seed, **setting)


DEADEYE = {"guns": 2, "fists": 2, "intimidation": 3, "perks": [perk("attack", bonus=1)]}
BATTERED = {
    "consequence_slots": 1,
    "stress_boxes": 3,
    "armour": 1,
    "perks": [perk("defence", use="resolve")],
    "resolve": 1,
    "start": {"health": [2, 3], "composure": [2, 3, 4], "blood": 3, "brain": 1, "endurance": 1},
}


@pytest.mark.parametrize(
    ("harm", "option"),
    [
        ("stress", attack("kid")),
        ("stress", intimidate("kid")),
        ("pools", attack("kid")),
        ("pools", attack("kid", "fists")),
        ("endurance", attack("kid")),
    ],
)
def test_the_chance_to_take_out_is_how_often_he_falls(harm, option):
    cast = {"marshal": sheet(**DEADEYE), "kid": sheet(**BATTERED)}
    fallen = 0
    for fight in trials("wild", rules={"harm": harm}, **cast):
        chance = fight.request.view.chance_to_take_out(option)
        fallen += not fight.play(marshal=option)["kid"].standing
    assert_about(fallen, chance)


def test_an_option_that_does_no_harm_takes_nobody_out():
    view = table("farwest", kid=sheet(stress_boxes=0, consequence_slots=0)).request.view
    assert view.chance(maneuver("kid", "aim")) > 0
    assert view.chance_to_take_out(maneuver("kid", "aim")) == view.chance_to_take_out(RELOAD) == 0


@pytest.mark.parametrize("taken", [(), ("mild",), ("major",), ("mild", "severe")])
def test_a_life_names_the_box_that_a_hit_then_marks(taken):
    fight = table("farwest", kid=sheet(marked=[4]), fudge=[4, -2])
    fight.answer([attack("kid")])
    view = fight.request.view
    box = view.life(view.me).box_for(view.stress, taken)
    fight.play(kid=absorb(*taken))
    assert box == {(): None, ("mild",): 5, ("major",): 2, ("mild", "severe"): 0}[taken]
    assert fight["kid"].standing == (box is not None)
    assert fight.each("stress", "box") == ([box] if box else [])


@pytest.mark.parametrize("harm", ["stress", "pools"])
@pytest.mark.parametrize("pool", ["brain", "belly"])
def test_he_survives_winding_if_a_three_leaves_him_standing(harm, pool):
    start = {"health": [3, 4, 5], "composure": [3, 4], "belly": 3, "brain": 4}
    marshal = sheet(has_scramble=0, consequence_slots=0, start=start)
    fight = table("wild", rules={"harm": harm}, marshal=marshal, d3=[3], seed=1)
    survives = fight.request.view.survives_winding(pool)
    assert survives == fight.play(marshal=drain(pool))["marshal"].standing == (pool == "brain")


@pytest.mark.parametrize("role", ["attack", "defence"])
@pytest.mark.parametrize("dice", [-4, -3, 0, 2, 4])
@pytest.mark.parametrize(
    "option", [attack("kid", "gatling"), spray("street"), intimidate("kid")], ids=lambda it: it.kind
)
def test_a_contest_comes_out_as_it_stood(option, dice, role):
    marshal = sheet(carries=["gatling"], **DEADEYE, **(LUCKY if role == "attack" else {}))
    kid = sheet(**BATTERED, **(LUCKY if role == "defence" else {}))
    cast = {"marshal": marshal, "kid": kid, "zones": row("street")}
    fight = table("frontier", rules={"flow": "turns"}, fudge=[dice, -1], **cast)
    fight.answer([option])
    contest = fight.request.view.contest
    fight.play()
    (stress,) = fight.each("attack", "damage") + fight.each("intimidated", "stress")
    assert contest.stress_at(contest.margin) == stress
    assert contest.takes_out_at(contest.margin) == (not fight["kid"].standing)
    assert contest.wins_at(contest.margin) == (bool(stress) == (role == "attack"))
    assert contest.wins_at(contest.margin) == (contest.short_by == 0)


def test_a_reroll_leaves_the_margins_that_were_foreseen():
    margins = Counter()
    for dice in FUDGE_TOTALS:
        fight = table(rules={"flow": "turns"}, marshal=sheet(guns=2, **LUCKY), fudge=[-3, 1, dice])
        fight.answer([attack("kid")])
        foreseen = fight.request.view.contest.after_reroll()
        (shot,) = fight.play(marshal=invoke("Lucky", "reroll")).events("attack")
        margins[shot.roll.total - shot.defence.total] += 1
    assert margins == Counter(foreseen)


@pytest.mark.parametrize("name", ["contest", "showdown"])
def test_a_turn_has_neither_a_contest_nor_a_showdown(name):
    with pytest.raises(ValueError, match=name):
        getattr(table().request.view, name)


def duellists():
    perks = [perk("staredown", use="guns"), perk("draw", bonus=1), perk("shot", bonus=1)]
    marshal = sheet(carries=["dynamite", "shotgun"], guns=2, sleight_of_hand=3, perks=perks)
    perks = [perk("clock", bonus=1, use="resolve"), perk("twitch", bonus=2)]
    kid = sheet(carries=["sabre"], skills={"weapons": 2}, resolve=3, armour=2, perks=perks)
    return {"opening": "showdown", "marshal": marshal, "kid": kid}


def test_a_showdowns_ranks_are_what_is_added_to_the_dice():
    fight = table(fudge=[-4, 4], seed=1, **duellists())  # The kid stands firm, and earns spin.
    quoted = {}
    while fight.game.pending[0].kind != "turn":
        choices = []
        for request in fight.game.pending:
            choice = request.options[0]
            if request.kind == "staredown" and request.actor == "kid":
                choice = stare("resolve")
            if request.kind in ("call", "staredown", "shot"):
                step, view = choice.step or request.kind, request.view
                quoted[step, request.actor] = view.showdown.rank(
                    view.me, step, choice.skill or "intimidation"
                )
            choices.append(choice)
        fight.answer(choices)
    rolls = [(each.step, roll) for each in fight.events("showdown_step") for roll in each.rolls]
    rolled = {(step, roll.actor): roll.total - roll.dice for step, roll in rolls}
    assert rolled.keys() == set(product(SHOWDOWN_STEPS, ["marshal", "kid"]))
    assert rolled["twitch", "kid"] == 2 + 2 + 1
    assert quoted.items() <= rolled.items()
    assert len(quoted) >= 8


def test_the_shot_does_the_stress_that_was_quoted():
    setting = duellists()
    setting["marshal"] |= {"aspects": ["Lucky"], "stats": {"fate_points": 1}}
    stress = Counter()
    for fight in trials("frontier", in_order=False, **setting):
        while fight.game.pending[0].kind == "call":
            fight.answer([PASS, PASS])
        on_him, on_me = fight.request.view.showdown.shot()
        fight.answer([fight.request.default])
        stress.update((each.target, each.damage) for each in fight.play().events("attack"))
    for target, odds in (("kid", on_him), ("marshal", on_me)):
        assert_about(TRIALS - stress[target, 0], odds.chance)
        least, chance = odds.damage[0]
        assert_about(stress[target, least], chance)


def test_the_foes_tags_are_those_that_he_may_stake():
    fight = table(opening="showdown", kid=sheet(**LUCKY), fudge=[-4, 4, 4, -4, -4, 4], seed=1)
    fight.answer([PASS, PASS])
    for step in ("twitch", "clock", "draw"):
        fight.answer([call(step), PASS])
        if fight.game.pending[0].kind == "clock":
            fight.answer([fight.request.default])
    marshal, kid = fight.game.pending
    assert marshal.view.showdown.foes_tags == kid.default.tags == 2
    assert kid.view.showdown.foes_tags == marshal.default.tags == 1


def test_a_duel_goes_by_its_odds():
    marshal = sheet(carries=["knife", "shotgun"], guns=2, perks=[perk("duel", bonus=1)])
    kid = sheet(blood=50, cocaine=1, perks=[perk("defence", bonus=1)])
    first = hits = 0
    for fight in trials("wild", opening="duel", in_order=False, marshal=marshal, kid=kid):
        view = fight.request.view
        fight.play(kid=ACCEPT)
        first += fight.each("outdrew", "actor") == ["kid"]
        hits += any(each.hit for each in fight.events("attack") if each.actor == "marshal")
    chance = view.chance_to_outdraw(view["marshal"])
    assert_about(first, chance)
    early = view.duel_odds(view["marshal"], view.me, view.rules.first_shot_bonus)
    late = view.duel_odds(view["marshal"], view.me)
    assert_about(hits, (1 - chance) * early.chance + chance * late.chance)


def test_duel_odds_need_a_loaded_gun():
    view = table(kid=sheet(ammo=0)).request.view
    with pytest.raises(ValueError, match="kid has no loaded gun"):
        view.duel_odds(view["kid"], view.me)


def test_the_scramble_score_is_what_is_added_to_the_die():
    marshal = sheet(scramble=3, drinks=1, cocaine=1, armour=1, perks=[perk("initiative", bonus=4)])
    fight = table("wild", rules={"drink_penalty": -2}, marshal=marshal, in_order=False, d6=[2, 1])
    view, roll = fight.request.view, fight.events("scramble_rolled")[0]
    assert view.scramble_score(view["marshal"]) == roll.total - roll.die == 6


@pytest.mark.parametrize(("speed", "ahead", "place"), [(9, 1, 1), (1, 0, 2)])
def test_an_extra_leaves_him_the_place_that_was_quoted(speed, ahead, place):
    cast = {"marshal": sheet(has_scramble=7, speed=speed), "kid": sheet(has_scramble=4, ammo=5)}
    fight = table("wild", rules={"steady_cost": 3}, d6=[1], **cast)
    view = fight.request.view
    left = view.me.scramble - view.extra_cost("steady")
    fight.play(marshal=[STEADY, attack("kid")], kid=RELOAD)
    assert left == fight["marshal"].scramble
    assert view.place_with(left) == fight.order.index("marshal") + 1 == place
    assert view.chance_ahead_of(view["kid"], left) == ahead


def test_a_tie_on_scramble_and_speed_goes_by_lot():
    cast = {"marshal": sheet(has_scramble=4), "kid": sheet(has_scramble=4)}
    ahead = 0
    for fight in trials("wild", **cast):
        ahead += fight.order[0] == "marshal"
    view = fight.request.view
    assert_about(ahead, view.chance_ahead_of(view.enemies[0], 4))


def test_each_bullet_of_a_volley_and_its_extra_shot_hits_as_often_as_was_quoted():
    zones, option = row("street", "porch", porch=1), attack("kid", shots=2)
    cast = {"marshal": sheet(zone="street", **DEADEYE), "kid": sheet(zone="porch", blood=50)}
    hits = Counter()
    for fight in trials("wild", zones=zones, **cast):
        view = fight.play(marshal=[STEADY, EXTRA_SHOT]).request.view
        fight.play(marshal=option)
        hits.update(place for place, hit in enumerate(fight.each("attack", "hit")) if hit)
    bullets, gun = view.bullet_odds(option), view.weapons["revolver"]
    assert [odds.chance for odds in bullets] == pytest.approx([3 / 6, 3 / 6, 4 / 6])
    for place, odds in enumerate(bullets):
        assert_about(hits[place], odds.chance)
    assert view.attack_odds(view.me, view["kid"], gun, 1, 2, steady=1, extra_shot=True) == bullets


@pytest.mark.parametrize("preset", ["frontier", "wild"])
@pytest.mark.parametrize("weapon", ["gatling", "dynamite", "knife"])
def test_the_most_shots_are_the_most_on_offer(preset, weapon):
    fight = table(preset, rules={"flow": "turns"}, marshal=sheet(carries=[weapon]))
    view = fight.request.view
    offered = [each.shots for each in fight.offered("attack", "throw") if each.weapon == weapon]
    assert view.most_shots(view.weapons[weapon], view.ammo.get(weapon, 0)) == max(offered)


def test_a_sneak_counts_spin_and_a_hidden_watcher():
    zones = row("street", "porch", "alley", "roof", street=1, roof=1)
    cast = {
        "kid": sheet(zone="alley"),
        "marshal": sheet(zone="street", stealth=1),
        "boss": sheet(zone="roof", alertness=3, unseen=True),
    }
    unseen = 0
    for fight in trials("farwest", zones=zones, rules={"spin_bonus": 2}, fudge=[-4, 4], **cast):
        view = fight.play(kid=attack("marshal"), boss=DEFEND).request.view
        unseen += fight.play(marshal=sneak("porch")).each("sneaked", "unseen") == [True]
    assert view.me.spin
    assert view["boss"].zone is None
    assert_about(unseen, view.chance_to_sneak("porch"))
    assert view.chance_to_sneak("alley") == 0
