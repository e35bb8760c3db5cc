"""A practice trail, whose fights stand alone and may be tried again."""

from pathlib import Path

import pytest

from sixgun.engine import InputError
from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, load_trail, summary
from sixgun.solo.trail.bot_rides import ride_out
from sixgun.solo.trail.saves import Save
from support.trails import cast_in, fight_it, rider_in, stop, take, write_trail


def practise(*stops):
    Path("drill.toml").write_text("\n".join(["practice = true", *stops]))
    return Journey.begin(load_trail("drill.toml"), "Stranger", "normal", seed=1)


def armed(name, guns):
    return stop(name).replace("player = true", f"player = true, skills = {{ guns = {guns} }}")


def test_each_fight_gives_the_rider_its_own_sheet_and_nothing_carries_over():
    journey = practise(armed("One", guns=1), armed("Two", guns=5))
    assert rider_in(journey).skills["guns"] == 1
    fight_it(journey, killed=["Cal"], consequences=("severe",), fate_points=3)
    rider = rider_in(journey)
    assert (rider.skills["guns"], rider.stats.fate_points, rider.start.consequences) == (5, 0, ())
    assert cast_in(journey) == ["Stranger", "Cal"]


def test_a_lost_fight_is_tried_again_with_other_dice_even_by_the_killed():
    journey, tries = practise(stop("One", 'lost = "Get up."'), stop("Two")), []
    for _ in range(3):
        tries.append(journey.gunfight())
        fight_it(journey, winner="gang", killed=["Stranger"])
        assert [line.text for line in journey.ride.page] == ["Get up."]
        take(journey, "Try again")
    assert len({each.seed for each in tries}) == len({each.number for each in tries}) == 3
    assert tries[0].scenario == tries[2].scenario
    fight_it(journey)
    assert (journey.stop.name, summary.standing(journey)) == ("Two", "Won 1 of 2")


def test_he_may_ride_on_from_a_lost_fight():
    journey = practise(stop("One"), stop("Two"))
    fight_it(journey, winner="gang")
    take(journey, "Ride on")
    assert journey.gunfight().scenario.name == "Two"


def test_a_defeat_ends_the_ride_if_its_story_says_so():
    journey = practise(stop("One", "lost = { end = true }"), stop("Two"))
    fight_it(journey, winner="gang")
    assert (journey.ride.phase, journey.ride.completed) == ("over", False)


def test_a_saved_ride_tries_again_with_the_same_other_dice():
    journey, save = practise(stop("One")), Save(Path("ride"))
    fight_it(journey, winner="gang")
    save.write(journey)
    resumed = save.read()
    for each in (journey, resumed):
        take(each, "Try again")
    assert resumed.gunfight() == journey.gunfight()


def test_a_bot_that_cannot_win_rides_on_after_three_tries():
    journey = practise(stop("One"), stop("Two"))
    ride_out(journey, "idle", {}, Terms())
    assert journey.ride.stops_where("lost") == ["One"] * 3 + ["Two"] * 3


def test_characters_are_refused_since_their_sheets_would_be_ignored():
    with pytest.raises(InputError, match="characters: on a practice trail"):
        load_trail(write_trail(stop("One"), top="practice = true"))


def test_a_hunt_is_refused():
    with pytest.raises(InputError, match="a hunt can't be for practice"):
        practise('route = ["fight"]')
