from random import Random

import pytest

from sixgun.engine import InputError
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.set_piece import Objective, Prop, Trigger, When
from sixgun.engine.model.sheet import WAITING
from sixgun.engine.terms import Terms
from sixgun.solo.trail import load_trail
from sixgun.solo.trail.bot_rides import ride_many
from sixgun.solo.trail.recasting import recast
from support.brawls import brawl
from support.trails import cast_in, rider_in, set_out, stop, write_trail

GANG = ("Cal", "Dell", "Eli")


def staged(fight, dead="[]"):
    return set_out(stop("One", f"story = {{ kill = {dead} }}", fight, GANG))


def scenario_of(fight, dead="[]"):
    return staged(fight, dead).gunfight().scenario


def test_all_that_names_the_seat_names_the_rider():
    scenario = scenario_of("""
        objectives = [{ side = "gang", kind = "take_out", who = "Stranger" }]
        props = [{ name = "deed", bearer = "Stranger" }]
        triggers = [{ when = { enters = "barn", who = "Stranger" }, rout = "Stranger" }]
    """)
    (objective,), (prop,), (trigger,) = scenario.objectives, scenario.props, scenario.triggers
    assert objective.who == (prop.bearer,) == trigger.when.who == trigger.rout == ("Ada",)


def test_an_objective_goes_on_with_those_who_are_left_or_is_dropped():
    fight = """objectives = [
        { side = "law", kind = "take_out", who = ["Cal", "Dell"] },
        { side = "gang", kind = "protect", who = "Cal" },
    ]"""
    assert scenario_of(fight, '"Cal"').objectives == (Objective("law", "take_out", who=("Dell",)),)


def test_a_dead_mans_prop_lies_where_he_would_have_stood_and_no_longer_calls_him():
    fight = """props = [
        { name = "key", bearer = "Cal" },
        { name = "bell", zone = "barn", uses = 2, use = { say = "Cal comes.", bring = "Cal" } },
    ]"""
    props = (Prop("key", "street", portable=True), Prop("bell", "barn"))
    assert scenario_of(fight, '"Cal"').props == props


def test_those_whom_only_a_dead_mans_fall_would_bring_stay_away():
    fight = """triggers = [
        { when = { down = "Cal" }, bring = "Dell" },
        { when = { down = "Dell" }, say = "A door swings.", open = ["street", "barn"] },
    ]"""
    journey = staged(fight, '"Cal"')
    assert cast_in(journey) == ["Ada", "Eli"]
    way_in = Trigger(when=When(round=1), open=(("street", "barn"),))
    assert journey.gunfight().scenario.triggers == (way_in,)


def test_enemies_who_all_wait_offstage_are_no_fight():
    journey = staged('triggers = [{ when = { round = 2 }, bring = "Eli" }]', '["Cal", "Dell"]')
    assert [(fight.outcome, fight.rounds) for fight in journey.ride.fights] == [("won", 0)]


@pytest.mark.parametrize(("dead", "arrives"), [("[]", WAITING), ('"Cal"', 1)])
def test_a_rider_waits_offstage_only_while_a_friend_holds_the_field(dead, arrives):
    story = f"story = {{ kill = {dead} }}"
    fight = 'triggers = [{ when = { round = 2 }, bring = "Stranger" }]'
    journey = set_out(
        stop("One", story, fight, GANG).replace('"Cal", side = "gang"', '"Cal", side = "law"')
    )
    assert rider_in(journey).arrives == arrives


@pytest.mark.parametrize(("side", "ending"), [("law", "Held"), ("gang", "Routed")])
def test_a_fight_that_an_objective_settles_leads_to_its_winners_story(side, ending):
    fight = f'objectives = [{{ side = "{side}", kind = "survive", rounds = 1 }}]'
    endings = '[[endings]]\nname = "Held"\nwhen.won = "One"\n[[endings]]\nname = "Routed"'
    trail = load_trail(write_trail(stop("One", fight=fight), endings))
    tally = ride_many(trail, "Ada", "normal", range(1), "idle", {"gang": "idle"}, Terms())
    assert tally.endings == {ending: 1}


def test_a_choice_that_makes_an_objective_impossible_is_caught_on_loading():
    choices = 'choices = [{ label = "Dawdle", set = { rules.max_rounds = 2 } }]'
    fight = 'objectives = [{ side = "law", kind = "survive", rounds = 3 }]'
    with pytest.raises(InputError, match=r"can never be met.*in One"):
        load_trail(write_trail(stop("One", choices, fight)))


def test_any_fight_can_be_staged_without_any_of_its_people():
    for seed in range(150):
        rng = Random(seed)
        scenario = parse_scenario(brawl(rng, {}))
        seat, *others = (sheet.name for sheet in scenario.combatants)
        left = recast(scenario, seat, "Rider", {name for name in others if rng.random() < 0.3})
        if len({sheet.side for sheet in left.combatants if sheet.arrives != WAITING}) > 1:
            again = parse_scenario(as_document(left), allow_late_arrivals=True)
            assert (again.combatants, again.objectives) == (left.combatants, left.objectives)
