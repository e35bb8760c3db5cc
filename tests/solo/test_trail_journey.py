"""What carries from one fight to the next, and what the story does with it."""

from pathlib import Path
from random import Random

import pytest

from sixgun.engine import Game
from sixgun.engine.model.sheet import Mark
from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, load_trail, summary
from sixgun.solo.trail.bot_rides import fight_casting, ride_many
from support.trails import cast_in, fight_it, rider_in, set_out, stop, take


def stops(count, days=1):
    return [stop(f"Stop {number}", f"days = {days}") for number in range(1, count + 1)]


def labels(journey):
    return [way.label for way in journey.ways()]


def test_the_character_takes_the_stand_ins_place_with_his_own_sheet():
    journey = set_out(stop("One", 'story = { set = { you.zone = "barn" } }'), character="Bo Knife")
    rider = rider_in(journey)
    assert (rider.name, rider.side, rider.zone) == ("Bo Knife", "law", "barn")
    assert (rider.weapons, rider.stats.filth) == (("derringer", "knife", "fists"), 2)


def test_fate_jokers_honor_and_filth_carry_over():
    journey = set_out(*stops(2))
    fight_it(journey, fate_points=1, jokers=2, honor=-1, filth=4)
    stats = rider_in(journey).stats
    assert (stats.fate_points, stats.jokers, stats.honor, stats.filth) == (1, 2, -1, 4)


def test_jokers_that_the_deck_has_no_room_for_are_kept_for_later():
    cards = 'rules = { preset = "staircase" }'
    journey = set_out(stop("One", "story = { jokers = 3 }", cards), stop("Two", fight=cards))
    assert rider_in(journey).stats.jokers == 2
    fight_it(journey, jokers=0)
    assert rider_in(journey).stats.jokers == 1


def test_a_mild_consequence_lasts_through_one_whole_scene_however_many_days_pass():
    journey = set_out(*stops(3, days=30))
    fight_it(journey, consequences=("mild",))
    take(journey, "Ride on")
    assert rider_in(journey).start.consequences == ("mild",)
    fight_it(journey)
    assert rider_in(journey).start.consequences == ()


@pytest.mark.parametrize(
    ("severity", "top", "days"),
    [
        ("major", "", 3),
        ("severe", "", 21),
        ("major", "rules = { major_days = 5 }", 5),
        ("severe", "rules = { severe_days = 2 }", 2),
    ],
)
def test_worse_consequences_heal_on_their_day_and_not_before(severity, top, days):
    journey = set_out(stop("One"), stop("Two", f"days = {days - 1}"), stop("Three"), top=top)
    fight_it(journey, consequences=(severity,))
    take(journey, "Ride on")
    assert rider_in(journey).start.consequences == (severity,)
    fight_it(journey)
    assert rider_in(journey).start.consequences == ()


def test_each_rest_on_offer_is_just_long_enough_and_has_its_price():
    journey = set_out(*stops(2), top="deadline = 6")
    fight_it(journey, consequences=("mild", "major", "severe"))
    assert labels(journey) == ["Ride on to Stop 2", "Rest 1 day", "Rest 2 days", "Rest 20 days"]
    assert [way.detail for way in journey.ways()[2:]] == [
        "heals the mild and major by Stop 2; fate points -1; 1 day left to spare",
        "heals the mild, major and severe by Stop 2; fate points -1; 17 days too late",
    ]
    take(journey, "Rest 2 days")
    rider = rider_in(journey)
    assert (journey.ride.day, rider.start.consequences) == (5, ("severe",))
    assert rider.stats.fate_points == 2


def test_a_rest_can_miss_a_stop():
    journey = set_out(stop("One"), stop("Fair", "when = { max_day = 2 }"), stop("Three"))
    fight_it(journey, consequences=("mild",))
    take(journey, "Rest")
    assert journey.stop.name == "Three"


def test_a_story_wound_needs_a_slot_and_may_go_by_the_vigour_left():
    won = 'won = { when = { max_vigour = 50 }, wound = ["mild", "major"] }'
    journey = set_out(stop("One", won), stop("Two", won), stop("Three"), character="Bo Knife")
    fight_it(journey, vigour=0.6)
    assert journey.ride.consequences == []
    fight_it(journey, vigour=0.5)
    assert journey.ride.consequences == ["mild"]


def test_the_killed_stay_dead_and_take_their_duel_with_them():
    duel = 'opening = { kind = "duel", between = ["Stranger", "CAL"] }'
    journey = set_out(stop("One"), stop("Two", fight=duel, foes=("CAL", "Wick")))
    fight_it(journey, killed=["Cal"])
    assert cast_in(journey) == ["Ada", "Wick"]
    assert journey.gunfight().scenario.opening is None


def test_those_only_knocked_out_come_back_for_their_duel():
    duel = 'opening = { kind = "duel", between = ["Stranger", "Cal"] }'
    journey = set_out(stop("One"), stop("Two", fight=duel))
    fight_it(journey)
    assert journey.gunfight().scenario.opening.between == ("Ada", "Cal")


def test_a_fight_with_only_the_dead_in_it_is_won():
    journey = set_out(stop("One"), stop("Two", "won = { honor = 1 }"))
    fight_it(journey, killed=["Cal"])
    assert (journey.ride.completed, journey.ride.tallies["honor"]) == (True, 1)


def test_a_killed_rider_rides_no_further_even_if_his_side_wins():
    journey = set_out(*stops(2))
    fight_it(journey, killed=["Ada"])
    assert (journey.ride.phase, journey.ride.completed) == ("over", False)


@pytest.mark.parametrize(
    ("more", "reason", "phase"),
    [("", "last_standing", "over"), ('lost = "Up."', "all_down", "fight"), ("", "peace", "fight")],
)
def test_a_defeat_ends_the_ride_unless_the_stop_says_what_follows(more, reason, phase):
    journey = set_out(stop("One", more), stop("Two"))
    fight_it(journey, winner="gang" if reason == "last_standing" else None, reason=reason)
    assert journey.ride.phase == phase


CHALLENGE = """
[[stops.choices]]
label = "Call him out"
challenge = { max_filth = 1 }
set = { opening = { kind = "duel", between = ["Stranger", "Cal"] } }
refused = { bring = "Wick" }
"""


def test_filth_decides_who_accepts_a_challenge_and_the_menu_says_so():
    clean = set_out(stop("One", CHALLENGE, foes=("Cal", "Wick")))
    assert clean.ways()[0].detail == "will be accepted"
    take(clean, "Call")
    assert (cast_in(clean), clean.gunfight().scenario.opening.kind) == (["Ada", "Cal"], "duel")

    dirty = set_out(stop("One", CHALLENGE, foes=("Cal", "Wick")), character="Bo Knife")
    assert dirty.ways()[0].detail == "will be refused: it takes Filth 1 or less"
    take(dirty, "Call")
    assert cast_in(dirty) == ["Bo Knife", "Cal", "Wick"]
    assert dirty.gunfight().scenario.opening is None


def test_choices_he_cannot_afford_are_locked_and_those_outside_his_story_are_hidden():
    choices = """choices = [
      { label = "Bribe", fate_points = -4 },
      { label = "Knife", when = { character = "bo knife" } },
      { label = "Boast", when = { did = "ran" } },
      { label = "Run", remember = "ran", no_fight = true, weapons = "sabre", aspects = "Quick" },
    ]"""
    journey = set_out(stop("One", choices), stop("Two"))
    assert [(way.label, way.lacking) for way in journey.ways()] == [
        ("Bribe", ("fate points 4 or more",)),
        ("Knife", ("bo knife",)),
        ("Run", ()),
    ]
    with pytest.raises(ValueError, match="needs fate points 4"):
        take(journey, "Bribe")
    take(journey, "Run")
    rider = rider_in(journey)
    assert (journey.stop.name, rider.weapons) == ("Two", ("revolver", "sabre", "fists"))
    assert [aspect.name for aspect in rider.aspects] == ["Quick"]


@pytest.mark.parametrize(
    ("winner", "honor", "ending"), [("law", 2, "Hero"), ("law", 1, "Nobody"), ("gang", 2, "Dust")]
)
def test_the_first_ending_that_holds_is_told(winner, honor, ending):
    top = """endings = [
      { name = "Dust", when = { completed = false } },
      { name = "Hero", when = { min_honor = 2 } },
      { name = "Nobody" },
    ]"""
    journey = set_out(stop("One"), top=top)
    fight_it(journey, winner, honor=honor)
    assert journey.ride.ending == ending


def test_a_difficulty_picks_the_enemies_agents_and_the_command_line_beats_it():
    top = 'difficulties = [{ name = "mean", agent = "random", agents = { cal = "idle" } }]'
    turncoat = 'story = { set = { Dob.side = "law" } }'
    journey = set_out(
        stop("One", turncoat, foes=("Cal", "Wick", "Dob", "Eli")), top=top, difficulty="mean"
    )
    with fight_casting(
        journey, journey.gunfight(), "human", {"eli": "coward", "absent": "idle"}
    ) as seats:
        names = {who: getattr(agent, "name", agent) for who, agent in seats.items()}
    expected = {"Ada": "human", "Cal": "idle", "Wick": "random", "Dob": "gunslinger"}
    assert names == expected | {"Eli": "coward"}


def test_settings_change_the_rider_once_and_each_fight_that_they_fit():
    settings = {"you.stats.fate_points": 9, "wick.skills.guns": 5, "rules.major_days": 1}
    journey = set_out(stop("One"), stop("Two", foes=["Wick"]), settings=settings)
    assert rider_in(journey).stats.fate_points == 9
    fight_it(journey, fate_points=4, consequences=("major",))
    rider, wick = journey.gunfight().scenario.combatants
    assert (rider.stats.fate_points, rider.start.consequences, wick.skills["guns"]) == (4, (), 5)


def test_a_setting_for_the_riders_place_reaches_every_fight():
    journey = set_out(*stops(2), settings={"you.zone": "barn", "ada.skills.fists": 4})
    fight_it(journey)
    assert (rider_in(journey).zone, rider_in(journey).skills["fists"]) == ("barn", 4)


def test_a_showdown_becomes_a_duel_when_the_rules_flag_takes_stress_away():
    showdown = 'opening = { kind = "showdown", between = ["Stranger", "Cal"] }'
    journey = set_out(stop("One", fight=showdown), settings={"rules.preset": "wild"})
    assert journey.gunfight().scenario.opening.kind == "duel"


def test_a_fight_takes_the_trails_rules_where_it_has_none_of_its_own():
    top = "rules = { step_cost = 5, max_rounds = 7 }"
    rules = (
        set_out(stop("One", fight='rules = { "Step Cost" = 4 }'), top=top).gunfight().scenario.rules
    )
    assert (rules.step_cost, rules.max_rounds) == (4, 7)


def wander(trail, character, rng):
    """One ride with dictated fights, by a rider with a taste for one kind of choice."""
    journey = Journey.begin(trail, character, "gunhand", 0)
    taste, constancy = rng.choice(["Honor +", "Filth +", "Rest"]), rng.choice([0.3, 1])
    while journey.ride.phase != "over":
        if gunfight := journey.gunfight():
            rider, opening = gunfight.scenario.players[0], gunfight.scenario.opening
            winner = rider.side if rng.random() < 0.85 else "nobody"
            honor = rider.stats.honor + (opening is not None and opening.kind == "duel")
            fight_it(journey, winner, vigour=rng.random(), honor=honor)
            continue
        ways = [way for way in journey.ways() if not way.lacking]
        liked = [way for way in ways if taste in way.detail + way.label or "accepted" in way.detail]
        journey.choose(rng.choice(liked if liked and rng.random() < constancy else ways))
    return journey.ride


def test_every_ending_of_the_bundled_trail_can_be_reached_and_a_whole_ride_is_six_fights():
    trail = load_trail("mercy")
    rides = [wander(trail, trail.characters[seed % 4].name, Random(seed)) for seed in range(60)]
    assert {ride.ending for ride in rides} == {ending.name for ending in trail.endings}
    assert {len(ride.fights) for ride in rides if ride.completed} == {6}


@pytest.mark.parametrize("preset", [None, "frontier", "farwest", "wild", "staircase"])
def test_a_bot_rides_the_bundled_trail_under_any_rules_without_a_fault(preset):
    trail = load_trail("mercy", {"rules.preset": preset} if preset else None)
    for character, level in zip(trail.characters, trail.difficulties, strict=False):
        tally = ride_many(
            trail, character.name, level.name, range(1), "gunslinger", {}, Terms(deadline=0)
        )
        assert (tally.rides, tally.faults) == (1, 0)
    assert not Path("saves").exists()


def test_a_fight_under_other_rules_than_the_last_says_what_is_different():
    cards = 'rules = { initiative = "cards" }'
    journey = set_out(stop("One"), stop("Two", fight=cards), stop("Three", fight=cards))
    pages = []
    for _ in range(3):
        pages.append(" ".join(line.text for line in journey.ride.page))
        fight_it(journey)
    assert ["not those of your last" in page for page in pages] == [False, True, False]
    assert "A card dealt each round" in pages[1]
    assert "fills a box" not in pages[1]


def test_a_wound_keeps_the_name_that_its_fight_gave_it():
    journey = set_out(stop("One"), stop("Two", 'story = { wound = "major" }'))
    fight_it(journey, consequences=("major",), marks=[Mark("The shakes", "major")])
    assert 'a major consequence "The shakes"' in journey.ride.page[0].text
    take(journey, "Ride on")
    assert summary.wounds(journey) == ['Your major consequence "The shakes" heals on day 6.']
    game = Game.start(journey.gunfight().scenario, 1)
    assert journey.gunfight().riders_marks(game.combatants()) == (Mark("The shakes", "major"),)
