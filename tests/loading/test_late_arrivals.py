"""An arrival after the last round is refused, but not in what version 0.1.0 has stored."""

import shutil
from pathlib import Path

import pytest

from sixgun.arena import InputError, open_scenario
from sixgun.engine.log.reader import read_log
from sixgun.solo.trail import load_trail
from sixgun.solo.trail.saves import Save
from support.arena import YARD, yard
from support.trails import stop, write_trail

STORED = Path(__file__).parents[1] / "stored" / "late-arrival-0.1.0"
ENTERS = "\n" * 300


def test_in_a_file():
    Path("late.toml").write_text(YARD + "arrives = 13\n")
    with pytest.raises(
        InputError, match=r"combatants\[1\].arrives: round 13 is after the last, 12"
    ):
        open_scenario("late.toml")


def test_through_settings():
    assert open_scenario(yard(), {"bart.arrives": 12}).combatants[1].arrives == 12
    with pytest.raises(InputError, match="round 12 is after the last, 11"):
        open_scenario(yard(), {"bart.arrives": 12, "rules.max_rounds": 11})


@pytest.mark.parametrize(
    ("written", "settings"),
    [
        (stop("One").replace('side = "gang"', 'side = "gang", arrives = 51'), {}),
        (stop("One", "story = { set = { cal.arrives = 51 } }"), {}),
        (stop("One"), {"cal.arrives": 51}),
    ],
    ids=["fight", "story", "settings"],
)
def test_in_a_trail(written, settings):
    with pytest.raises(InputError, match=r"Cal\.arrives: round 51 is after the last, 50"):
        load_trail(write_trail(written), settings)


def test_a_stored_log_verifies_and_carries_on(sixgun):
    log = STORED / "fight-1-1.jsonl"
    sixgun("replay", log, "--verify")
    sixgun("play", "--from", log, "--log", "rest.jsonl", input=ENTERS)
    assert read_log(Path("rest.jsonl")).is_finished


def test_a_stored_ride_carries_on(sixgun):
    shutil.copytree(STORED, "ride")
    done = sixgun("trail", "--save", "ride", input=ENTERS)
    assert done.stderr == ""
    assert Save(Path("ride")).read().ride.phase == "over"
