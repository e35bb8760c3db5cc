"""A hunt's difficulties: what a win opens, their twists, and the ration of undos."""

from datetime import date, timedelta

import attrs
import pytest

from sixgun.arena.arguments import FightFlags
from sixgun.engine import InputError
from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, summary
from sixgun.solo.trail.bounty.prizes import is_open_to
from sixgun.solo.trail.sitting import Sitting
from sixgun.solo.trail.starting import NewRide, RideRequest, daily_request
from support.hunts import bounty, page, ride_on, small
from support.trails import fight_it, take

LEVELS = """
difficulties = [
  { name = "soft" },
  { name = "firm", undos = 1 },
  { name = "stiff", undos = 0 },
  { name = "cruel", unlocked_by = "firm", twist = TWIST },
]
characters = [{ name = "Eve", unlocked_by = "stiff" }, { name""".replace(
    "TWIST",
    '{ name = "Dust", text = "it is dear.", prices = 100, outlaws_perks = "Zigzag", '
    "set = { rules.step_cost = 5 } }",
)


def with_levels(*kinds, slip=("", "")):
    return small(*kinds, change=("characters = [{ name", LEVELS.replace(*slip)))


def request_for(level=None, character="Ada", settings=None):
    flags = FightFlags(1, settings or {}, {}, Terms())
    return RideRequest("hunt.toml", character, level, None, True, flags)


def ride_to_the_end(request, winner="posse"):
    sitting = Sitting(request, *NewRide(request).begin(lambda notice: None), bots={})
    journey = sitting.journey
    take(ride_on(journey), "Go")
    fight_it(ride_on(journey), winner)
    sitting.save.write(journey)
    return "\n".join(line.text for line in sitting.last_page())


def locked():
    return {way.label: way.lacking for way in NewRide(request_for()).juncture().ways if way.lacking}


def test_a_win_opens_what_waits_on_that_difficulty_or_an_easier_one():
    with_levels("road")
    assert locked() == {"cruel": ("a win at firm or harder",)}
    with pytest.raises(InputError, match="Eve is not open yet: it takes a win at stiff or harder"):
        NewRide(request_for(character="eve"))
    told = ride_to_the_end(request_for("stiff"))
    assert "This win opens the rider Eve and the difficulty cruel." in told
    assert not locked()
    assert "opens" not in ride_to_the_end(request_for("cruel", "Eve"))


@pytest.mark.parametrize(
    ("level", "winner", "settings"),
    [("soft", "posse", {}), ("firm", "gang", {}), ("firm", "posse", {"you.skills.guns": 8})],
)
def test_an_easier_win_or_a_defeat_or_a_changed_ride_opens_nothing(level, winner, settings):
    with_levels("road")
    assert "opens" not in ride_to_the_end(request_for(level, settings=settings), winner)
    assert "cruel" in locked()


def test_a_bot_needs_to_open_nothing():
    with_levels("road")
    request = attrs.evolve(request_for("cruel", "Eve"), rider="gunslinger")
    assert NewRide(request).begin(pytest.fail)[0].ride.difficulty == "cruel"


def test_the_daily_ride_has_nothing_that_must_be_opened():
    request = RideRequest("bounty", None, None, None, False, FightFlags(None, {}, {}, Terms()))
    rides = [daily_request(request, date(2030, 5, 1) + timedelta(days)) for days in range(5)]
    assert {it.character for it in rides} == {"June Calloway", "Eli Stroud", "Mother Gault"}


def test_a_twist_is_told_and_changes_prices_outlaws_and_rules():
    journey = Journey.begin(with_levels("town", "job"), "Ada", "cruel", 1)
    assert "Dust: it is dear." in page(journey)
    assert "Dust: it is dear." in summary.sheet(journey)
    assert {way.label: way.price for way in ride_on(journey).ways()}["Buy a round"] == 100
    take(journey, "Ride on")
    scenario = ride_on(journey).gunfight().scenario
    assert scenario.rules.step_cost == 5
    assert {(it.side, len(it.perks)) for it in scenario.combatants} == {("posse", 0), ("gang", 1)}


def test_some_prizes_are_found_only_at_the_harder_difficulties():
    trail = bounty()

    def prizes_at(level):
        ride = Journey.begin(trail, "Eli Stroud", level, 1).ride
        prizes = trail.territory.prizes.values()
        return {it.name for it in prizes if is_open_to(trail, trail.territory, ride, it)}

    assert prizes_at("legend") < prizes_at("drifter") < prizes_at("marked")


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (('unlocked_by = "firm"', 'unlocked_by = "cruel"'), "earlier difficulty"),
        (('unlocked_by = "stiff"', 'unlocked_by = "stif"'), "did you mean 'stiff'"),
        (("step_cost = 5", "step_cost = 0"), "step_cost.*with the twist Dust"),
        (("undos = 1", "undos = -1"), "undos"),
        (('name = "Dust", ', ""), "twist.*name"),
        (("difficulties = [", 'difficulty = "cruel"\ndifficulties = ['), "can't be the usual"),
    ],
)
def test_a_slip_in_a_difficulty_is_named(slip, message):
    with pytest.raises(InputError, match=message):
        with_levels("job", slip=slip)


def test_undos_run_out_and_stay_spent_in_the_next_sitting(sixgun):
    with_levels("job")
    ride = ("trail", "hunt.toml", "--as", "ada", "--difficulty", "firm", "--seed", 1)
    told = sixgun(*ride, input="1\n1\ndefend\nundo\ndefend\nundo\nquit\n").stdout
    assert "| 1 undo" in told
    assert (told.count("Undone."), told.count("no undos left")) == (1, 1)
    assert "no undos left" in sixgun(*ride, input="undo\nquit\n").stdout
