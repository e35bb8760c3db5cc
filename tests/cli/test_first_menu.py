"""`sixgun play` with nothing else, on a real pseudo-terminal."""

from pathlib import Path

import pytest

from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.bot_rides import ride_out
from sixgun.solo.trail.saves import SaveFolders
from support.terminal import Terminal

MENU = "What will it be?"


def test_enter_begins_the_lessons_with_no_other_question():
    with Terminal("play") as terminal:
        terminal.shows(MENU).press("\r").shows("to the fight")
        assert "Dry Wells" in terminal.text
        assert terminal.press("quit\r").ends() == 0
        assert "Carry on with: sixgun trail lessons" in terminal.text


@pytest.mark.parametrize(("typed", "shown"), [("noon", "Silas Crake"), ("3", "Who rides?")])
def test_it_offers_high_noon_and_the_hunt(typed, shown):
    with Terminal("play") as terminal:
        terminal.shows(MENU).press(f"{typed}\r").shows(shown)


@pytest.mark.parametrize(("keys", "status"), [("quit\r", 0), ("\x03", 130)])
def test_leaving_it_begins_nothing(keys, status):
    with Terminal("play") as terminal:
        assert terminal.shows(MENU).press(keys).ends() == status
    assert not Path("saves").exists()
    assert not Path("logs").exists()


@pytest.mark.parametrize("given", ["high-noon", "--no-pauses", "--seed=0"])
def test_a_scenario_or_a_flag_goes_straight_to_the_fight(given):
    with Terminal("play", given) as terminal:
        terminal.shows("Silas Crake")
        assert MENU not in terminal.raw


def test_once_the_lessons_are_finished_enter_is_high_noon():
    journey = Journey.begin(load_trail("lessons"), "Jody Pike", "green", seed=1)
    ride_out(journey, "gunslinger", {}, Terms())
    SaveFolders.of("lessons", by_bot=False).new_save().write(journey)
    with Terminal("play") as terminal:
        terminal.shows(MENU).press("\r").shows("Silas Crake")
