"""The hunt: its map, its pay, its prizes and how hard its fights are."""

import io
import json
from copy import deepcopy
from datetime import date
from itertools import pairwise
from math import exp
from pathlib import Path
from random import Random

import attrs
import pytest

from sixgun.agents.lineup import line_up
from sixgun.arena import Bulk, simulate
from sixgun.arena.arguments import FightFlags
from sixgun.engine import InputError
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.terms import Terms
from sixgun.solo.table.trail_map import draw_map
from sixgun.solo.table.trail_prompts import TrailPrompts
from sixgun.solo.trail import Journey, Way, load_trail, summary
from sixgun.solo.trail.bot_rides import bots_way, ride_out
from sixgun.solo.trail.bounty.hunt_map import map_of
from sixgun.solo.trail.bounty.route import avoid_repeats
from sixgun.solo.trail.bounty.staircase import rung_for
from sixgun.solo.trail.bounty.state import Hunt, Waypoint
from sixgun.solo.trail.fight_odds import ways_with_odds
from sixgun.solo.trail.juncture import Juncture, ways_meant
from sixgun.solo.trail.saves import Save
from sixgun.solo.trail.sitting import Sitting
from sixgun.solo.trail.starting import NewRide, RideRequest, daily_request
from support.hunts import bounty, hunt, page, ride_on, set_out, small, wanted, win
from support.trails import cast_in, fight_it, rider_in, take


def test_a_live_man_pays_double_and_honor_but_only_in_a_town():
    journey = set_out("job", "town")
    win(journey)
    assert journey.ride.dollars == 10
    ride_on(journey)
    assert (journey.ride.dollars, journey.ride.tallies["honor"]) == (110, 1)


def test_a_dead_man_pays_at_once_and_his_filth_brings_a_reputation():
    journey = set_out("job", "town")
    win(journey, killed=[wanted(journey), "Hand 1"])
    assert (journey.ride.dollars, journey.ride.tallies["filth"]) == (60, 1)
    assert "Zigzag" in journey.ride.hunt.offer
    assert "You are now Feared: prices +50%" in page(journey)
    take(journey, "Zigzag")
    ride_on(journey)
    assert {way.label: way.lacking for way in journey.ways()}["Buy a round"] == ("$75",)
    take(journey, "Ride on")
    ride_on(journey)
    assert [perk.name for perk in rider_in(journey).perks] == ["Zigzag", "Finisher"]
    assert "Hand 1" in cast_in(journey)


def test_one_who_is_left_standing_is_with_the_boss_and_pays_there():
    journey = set_out("job")
    fugitive = wanted(journey)
    win(journey, down=[])
    assert fugitive in cast_in(ride_on(journey))
    win(journey, down=["King", fugitive])
    assert journey.ride.completed
    assert journey.ride.hunt.earned == 10 + 400 + 100


def test_some_prisoners_slip_the_rope_on_the_road():
    trail, at_large = small("job", "road"), []
    for seed in range(20):
        journey = Journey.begin(trail, "Ada", "normal", seed)
        win(ride_on(journey))
        at_large.append(len(ride_on(journey).ride.hunt.at_large))
        assert at_large[-1] + len(journey.ride.hunt.prisoners) == 1
    assert 1 <= sum(at_large) <= 8


@pytest.mark.parametrize(
    ("fate", "posse"), [("down", [False, True]), ("killed", [False, False]), ("", [True, True])]
)
def test_a_fallen_recruit_misses_a_fight_and_a_dead_one_stays_dead(fate, posse):
    journey = set_out("job", "job")
    fight_it(journey, "posse", **{fate: ["Bo"]} if fate else {})
    rides = ["Bo" in cast_in(ride_on(journey))]
    win(journey)
    assert [*rides, "Bo" in cast_in(ride_on(journey))] == posse


@pytest.mark.parametrize(
    ("winner", "down", "phase"),
    [("gang", ["Ada"], "over"), ("gang", [], "camp"), ("posse", ["Ada"], "after")],
)
def test_only_a_defeat_that_the_rider_does_not_walk_away_from_ends_the_ride(winner, down, phase):
    journey = set_out("job")
    fight_it(journey, winner, down=down)
    assert (journey.ride.phase, journey.ride.completed) == (phase, False)
    assert journey.ride.consequences == ["severe"] * (phase == "after")


def test_losing_to_the_boss_ends_it_uncompleted():
    journey = set_out("town")
    take(journey, "Ride on")
    fight_it(ride_on(journey), "gang")
    assert (journey.ride.phase, journey.ride.completed) == ("over", False)


def test_a_town_heals_and_sells_what_he_can_pay_for():
    journey = set_out("job", "town")
    win(journey, consequences=("severe",))
    take(journey, "shotgun")
    ride_on(journey)
    take(journey, "Doctor")
    assert (journey.ride.consequences, journey.ride.dollars) == ([], 20)
    with pytest.raises(ValueError, match=r"needs \$50"):
        take(journey, "Buy a round")
    take(journey, "Ride on")
    assert "shotgun" in rider_in(ride_on(journey)).weapons


def test_a_habit_is_told_before_the_fight_and_its_answer_once_after():
    journey = set_out("job", "job")
    assert " (hand): Shoots." in page(journey)
    win(journey)
    assert "duck." in page(journey)
    win(ride_on(journey))
    assert "duck." not in page(journey)


def strength(journey):
    muster = journey.ride.hunt.muster
    return muster.members, muster.edge


def true_chance(journey):
    scenario = journey.gunfight().scenario
    odds = simulate(scenario, 300, seed=1, agents={"Ada": "tactician"}, bulk=Bulk(workers=1))
    return odds.wins["posse"] / odds.fights


def test_more_of_the_gang_turns_out_for_longer_odds():
    easy, hard = (set_out("job", odds=odds) for odds in (90, 40))
    assert strength(easy) < strength(hard)
    assert true_chance(easy) > true_chance(hard) + 0.25


def with_a_recruit(skills, *kinds):
    recruit = ("skills = { guns = 2 } } },", f"skills = {{ {skills} }} }} }},")
    return set_out(*kinds, odds=80, change=recruit)


def test_a_gang_on_the_road_is_set_for_the_real_posse():
    usual, better = (with_a_recruit(it, "job") for it in ("guns = 2", "guns = 6, athletics = 4"))
    assert strength(better) > strength(usual)
    assert [true_chance(usual), true_chance(better)] == pytest.approx([0.8, 0.8], abs=0.15)


def at_the_boss(skills):
    journey = with_a_recruit(skills, "road")
    take(journey, "Go")
    return ride_on(journey)


def test_the_boss_is_set_for_a_plain_posse_unless_that_would_be_a_formality():
    usual, better = at_the_boss("guns = 2"), at_the_boss("guns = 3")
    assert strength(usual) == strength(better)
    assert true_chance(better) > true_chance(usual)
    assert strength(at_the_boss("guns = 8, athletics = 8")) > strength(usual)


@pytest.mark.parametrize("true_rung", [0, 3, 7])
def test_the_staircase_finds_the_rung_that_is_won_as_often_as_is_asked(true_rung):
    def found(dice):
        def is_won(rung, run):
            return dice.random() < 1 / (1 + exp(rung - true_rung) / 4)

        return rung_for(0.8, 8, is_won)

    misses = [abs(found(Random(seed)) - true_rung) for seed in range(30)]
    assert max(misses) <= 1
    assert misses.count(0) >= 18


def test_a_ride_from_before_the_odds_were_true_is_no_harder_than_it_was():
    journey = Journey.begin(small("job", odds=50), "Ada", "normal", 1)
    old = Journey(attrs.evolve(journey.trail, rules_version=2), deepcopy(journey.ride))
    assert strength(ride_on(old)) < strength(ride_on(journey))


def test_each_of_the_bosss_men_costs_more_to_buy_off():
    journey = set_out(
        "road", change=("stops = [", "bribe = 40\nstory = { dollars = 130 }\nstops = [")
    )
    take(journey, "Go")
    unbribed = Journey(journey.trail, deepcopy(journey.ride))
    take(unbribed, "King")
    road, bribe = ways_with_odds(journey, {})
    assert bribe.chance > road.chance
    for _ in range(2):
        take(journey, "Buy off")
    assert journey.ride.dollars == 130 - 40 - 80
    assert all(way.lacking for way in journey.ways()[1:])
    take(journey, "King")
    assert cast_in(journey) == cast_in(unbribed)[:-2]


def test_a_shop_does_not_stock_what_was_just_refused():
    journey = set_out("job", "town")
    win(journey)
    take(journey, "shotgun")
    assert journey.ride.hunt.offer == ["Blood up"]
    assert "Blood up" not in [way.label for way in ride_on(journey).ways()]


@pytest.mark.parametrize("seed", range(25))
def test_a_ride_has_no_ground_or_job_twice(seed):
    state, had = hunt(seed).ride.hunt, []
    for leg in state.legs:
        avoid_repeats(bounty().territory, state, seed)
        state.path.append(max(state.places_ahead, key=lambda it: bool(leg[it].gang)))
        had += [state.place.name, state.place.job] if state.place.gang else []
    assert len(set(had)) == len(had) >= 10


def test_the_odds_on_the_map_are_what_sim_finds_for_that_fight():
    journey = Journey.begin(small("job", odds=40), "Ada", "normal", 1)
    take(journey, "Bo")
    (way,) = ways_with_odds(journey, {})
    scenario = ride_on(journey).gunfight().scenario
    odds = simulate(scenario, 600, seed=1, agents={"Ada": "tactician"}, bulk=Bulk(workers=1))
    assert way.chance == pytest.approx(odds.wins["posse"] / odds.fights, abs=0.08)


@pytest.mark.parametrize("seed", range(25))
def test_every_place_on_a_map_can_be_reached_and_leads_on_to_the_boss(seed):
    legs = hunt(seed).ride.hunt.legs
    assert [place.kind for place in legs[-1]] == ["boss"]
    for leg, following in pairwise(legs):
        assert all(place.leads_to for place in leg)
        assert {end for place in leg for end in place.leads_to} == set(range(len(following)))
    names = [place.wanted for leg in legs for place in leg if place.wanted]
    assert len(set(names)) == len(names)
    assert max(map(len, draw_map(map_of(hunt(seed).ride.hunt)))) < 80


def test_the_seed_makes_the_map():
    assert hunt(1).ride == hunt(1).ride
    assert hunt(1).ride.hunt.legs != hunt(2).ride.hunt.legs


def test_the_map_shows_only_the_roads_that_are_still_open():
    legs = [
        [Waypoint("town", "A", (0,)), Waypoint("road", "B", (0, 1)), Waypoint("town", "C", (2,))],
        [
            Waypoint("road", "D", (0,)),
            Waypoint("hard_job", "E", (0,), wanted="Cal Roe"),
            Waypoint("town", "F", (0,)),
        ],
        [Waypoint("boss", "G", wanted="Old King")],
    ]
    assert draw_map(map_of(Hunt(legs=legs, path=[1]))) == [
        "               ? -----------",
        "             /              \\",
        "@ ------------ !Roe --------- KING",
    ]


def test_there_are_thirty_prizes_or_more_and_most_are_no_plain_bonus():
    prizes = bounty().territory.prizes.values()
    bonuses = [it for it in prizes if it.perk and it.perk.roll and not it.perk.grants]
    assert len(prizes) >= 30
    assert len(bonuses) < len(prizes) / 4


@pytest.mark.parametrize(("seed", "preset"), [(1, None), (2, None), (3, "staircase"), (4, "wild")])
def test_a_ride_that_is_saved_and_read_at_every_step_is_the_same_ride(seed, preset):
    trail = load_trail("bounty", {"rules.preset": preset}) if preset else bounty()
    whole = Journey.begin(trail, "Eli Stroud", "greenhorn", seed)
    steps = []

    def choose(journey):
        steps.append(deepcopy(journey.ride))
        assert summary.sheet(journey)
        return bots_way(journey)

    assert ride_out(whole, "gunslinger", {}, Terms(), choose=choose) == 0
    assert all(Journey.resume(trail, ride).can_go_on() for ride in steps)
    Save(Path("half")).write(Journey.resume(trail, steps[len(steps) // 2]))
    rest = Save(Path("half")).read()
    ride_out(rest, "gunslinger", {}, Terms())
    assert rest.ride == whole.ride


@pytest.mark.parametrize(
    "damage",
    [
        {"path": [7]},
        {"path": []},
        {"prizes": ["Nothing"]},
        {"legs": []},
        {"at_large": [{"name": "X", "gang": "Nobody", "bounty": 1}]},
    ],
)
def test_a_hunt_that_does_not_fit_its_trail_is_reported_as_damaged(damage):
    save = Save(Path("ride"))
    save.write(set_out("job"))
    stored = json.loads(save.file.read_text())
    stored["ride"]["hunt"] |= damage
    save.file.write_text(json.dumps(stored))
    with pytest.raises(InputError, match="this save is damaged"):
        save.read()


@pytest.mark.parametrize(
    ("written", "slip", "message"),
    [
        ('"boss", odds', '"job", odds', "the last leg is"),
        ('leader = "Hand", wanted = "King"', 'leader = "Hnd", wanted = "King"', "mean 'Hand'"),
        ('camp = "west"', 'camp = "wset"', r"^[^\n]*posts.camp: [^\n]*did you mean 'west'[^\n]*$"),
        ('name = "Fight",', 'name = "Fight", won = "Got {wantd}.",', "did you mean 'wanted'"),
        (', { name = "Last", boss = true }', "", r"needs \[\[jobs\]\] with boss = true"),
        ('"Cal", "Dob", "Eb", "Fay"', '"Cal"', "may be on the map 2 times"),
        ('"Cal", "Dob"', '"Cal", "Bo"', "two are called 'Bo'"),
        ('perk = "Blood up",', 'perk = "Blood up", weapon = "knife",', "just one of"),
        ('habit = "Shoots."', 'agent = "bot.py"', "code"),
        ('habit = "Shoots."', 'zone = "east"', "each fight decides this"),
        ('name = "A Well",', 'name = "A Well", fight = "high-noon",', "no `fight`"),
    ],
)
def test_a_slip_in_a_hunt_is_named(written, slip, message):
    with pytest.raises(InputError, match=message):
        small("job", "job", change=(written, slip))


def daily(day, **flags):
    request = RideRequest("bounty", None, None, None, False, FightFlags(None, {}, {}, Terms()))
    return daily_request(attrs.evolve(request, **flags), day)


def test_the_date_decides_the_daily_ride():
    today, tomorrow = daily(date(2030, 5, 1)), daily(date(2030, 5, 2))
    assert (today.flags.seed, today.difficulty) == (20300501, "gunhand")
    assert today.character != tomorrow.character
    with pytest.raises(InputError, match="takes no --as"):
        daily(date(2030, 5, 1), character="june")


def test_a_hunt_is_ridden_from_its_first_question_to_its_reckoning_with_no_terminal(capfd):
    small("town", change=("stops = [", "story = { dollars = 120 }\nstops = ["))
    request = RideRequest("hunt.toml", None, None, None, False, FightFlags(1, {}, {}, Terms()))

    def answer(asker, line):
        juncture = asker.juncture()
        (way,) = ways_meant(line, juncture.open_ways)
        asker.choose(way)
        return juncture

    new = NewRide(request)
    assert answer(new, "Easy").default.label == "normal"
    sitting = Sitting(request, *new.begin(pytest.fail), bots={})
    answer(sitting, "bo")
    hunt_map = answer(sitting, "1").page[-1]
    assert (hunt_map.here, [leg[0].kind for leg in hunt_map.ahead]) == (None, ["town", "boss"])
    shop = {way.label: (way.price, bool(way.lacking)) for way in answer(sitting, "ride on").ways}
    assert (shop["Blood up"], shop["shotgun"]) == ((100, False), (500, True))
    assert 0.5 < answer(sitting, "king").default.chance <= 1

    gunfight = sitting.journey.gunfight()
    sitting.start_fight(gunfight)
    scenario = gunfight.scenario
    with sitting.casting(gunfight) as seats, line_up(scenario, seats | {"Ada": "idle"}) as lineup:
        encounter = Encounter(scenario, gunfight.seed, lineup, Terms())
        result = run_in_bulk(encounter)
    sitting.leave_fight(gunfight, result, encounter.game.combatants())
    assert any(line.text.startswith("Ada, easy, seed 1.") for line in sitting.last_page())
    assert request.saves.finished_rides() == [sitting.journey.ride]
    assert capfd.readouterr() == ("", "")


def test_the_record_book_has_the_finished_rides_best_first(sixgun):
    small("job")
    bot = ("trail", "hunt.toml", "--agent", "you=tactician")
    assert "no ride" in sixgun(*bot, "--records").stdout
    rides = [sixgun.json(*bot, "--seed", 1), sixgun.json(*bot, "--daily")]
    assert sixgun.json(*bot, "--daily") == rides[1]
    rides.sort(key=lambda ride: (ride["completed"], ride["earned"]), reverse=True)
    book = sixgun.json(*bot, "--records")
    assert [ride["earned"] for ride in book] == [ride["earned"] for ride in rides]
    assert sorted(ride["daily"] for ride in book) == [False, True]
    assert "daily" in sixgun(*bot, "--records").stdout


def test_a_daily_ride_says_who_rides(sixgun):
    small("job")
    assert ", Ada rides." in sixgun("trail", "hunt.toml", "--daily", status=130).stdout


def test_the_terminal_gives_the_odds_of_a_way_in_words(monkeypatch):
    monkeypatch.setattr(TrailPrompts, "_ask", lambda *_: "roe")
    ways, out = [Way("Doe", "2 strong", chance=0.4), Way("Roe", "9 strong")], io.StringIO()
    assert TrailPrompts(out, attended=True).choose(Juncture("Day 1", ways, ways[0])) is ways[1]
    assert "Doe: 2 strong; odds about 40%\n  2. Roe: 9 strong\n" in out.getvalue()


def test_a_bundled_personality_gives_an_outlaw_his_habit():
    trail = small("job", change=('habit = "Shoots."', 'agent = "hothead"'))
    assert trail.territory.gangs["Boys"].leader.sheet.habit
