"""The record book says what flags and bots changed, however a ride was begun or carried on."""

import shutil
from pathlib import Path

import pytest

from support.trails import stop, write_trail

STORED = Path(__file__).parents[1] / "stored"
# Nobody can hit, so each fight is one question and then a draw.
TOP = 'rules = { preset = "farwest", attack_edge = -20, max_rounds = 1 }'
RIDE = ("trail", "tale.toml", "--as", "bo", "--difficulty", "easy", "--seed", 7)
SAME_RIDE = ("--save", "saves/tale/ride-1")
TO_THE_END = "\n" * 20


@pytest.fixture(autouse=True)
def _tale(_in_an_empty_folder):
    write_trail(stop("One", 'lost = "Dusk."'), stop("Two"), top=TOP)


def book(sixgun, *flags):
    return [it["changed_by"] for it in sixgun.json("trail", "tale.toml", "--records", *flags)]


def test_a_plain_ride_has_no_mark_though_a_flag_came_and_went_without_touching_it(sixgun):
    write_trail(stop("One", 'choices = [{ label = "Knock" }, { label = "Kick" }]'), top=TOP)
    sixgun(*RIDE, "--agent", "gang=idle", input="quit\n")
    assert "Changed by" not in sixgun(*RIDE, input=TO_THE_END).stdout
    assert book(sixgun) == [[]]
    assert "*" not in sixgun("trail", "tale.toml", "--records").stdout


@pytest.mark.parametrize(
    ("begun", "carried_on", "changes"),
    [
        (
            ["--rules", "wild", "--set", "you.skills.guns=8"],
            [],
            ["--rules wild", "--set you.skills.guns=8"],
        ),
        (["--agent", "gang=idle"], [], ["idle as an enemy"]),
        (
            [],
            ["--agent", "cal=human", "--max-faults", 3],
            ["a person as an enemy", "--max-faults 3"],
        ),
        ([], ["--agent", "you=idle", *SAME_RIDE], ["a person as the rider", "idle as the rider"]),
    ],
)
def test_a_change_in_any_sitting_is_in_the_book(sixgun, begun, carried_on, changes):
    sixgun(*RIDE, *begun, input="quit\n")
    assert "; ".join(changes) in sixgun(*RIDE, *carried_on, input=TO_THE_END).stdout
    assert book(sixgun) == [changes]
    page = sixgun("trail", "tale.toml", "--records").stdout
    assert f"*1: changed by {'; '.join(changes)}" in page


def test_a_daily_ride_takes_no_other_agents_when_it_is_carried_on_by_its_folder(sixgun):
    folder = sixgun.json("trail", "tale.toml", "--daily", input="quit\n")["save"]
    done = sixgun("trail", "--save", folder, "--agent", "gang=idle", status=2)
    assert "the same for everybody" in done.stderr


def test_saves_of_formats_1_and_2_tell_it_by_their_settings_and_their_logs(sixgun):
    shutil.copytree(STORED / "rides-format-2", ".", dirs_exist_ok=True)
    shutil.copytree(STORED / "ride-rules-1/whole", "saves/tale/ride-0")
    before = Path("saves/tale/ride-1/ride.json").read_bytes()
    assert sorted(book(sixgun)) == [
        [],
        ["--rules wild", "--set rules.max_rounds=8", "bot.py as the rider"],
        ["--set you.skills.guns=8", "idle as an enemy"],
    ]
    assert Path("saves/tale/ride-1/ride.json").read_bytes() == before
    ended = sixgun.json("trail", "tale.toml", input=TO_THE_END)
    assert (ended["over"], ended["changed_by"]) == (True, ["expert as an enemy"])
