import json
import os
import shutil
from pathlib import Path

import pytest

from sixgun.arena import run_fight
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import in_format_1, scenario_of
from sixgun.engine.model.ruleset import RULES_VERSION
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.bot_rides import fight_casting
from sixgun.solo.trail.saves import Save, SaveFolders
from support.arena import SHOOTER
from support.trails import fight_it, rider_in, set_out, stop, take, write_trail

STORED = Path(__file__).parents[1] / "stored" / "ride-format-1"


@pytest.fixture
def saved():
    journey = set_out(stop("One", 'story = { set = { you.zone = "barn" } }'), stop("Two"))
    save = Save(Path("ride"))
    save.write(journey)
    return journey, save


def test_a_save_needs_none_of_the_files_that_its_trail_was_made_of():
    write_trail('[[stops]]\nname = "One"\nfight = "fights/one.toml"', name="tale/tale.toml")
    Path("tale/fights").mkdir()
    Path("tale/fights/one.toml").write_text(
        'combatants = [{ name = "A", side = "x" }, { name = "B", side = "y", agent = "b.toml" }]'
    )
    tactics = 'turn = [{ name = "duck", do = "defend" }]'
    Path("tale/fights/b.toml").write_text(tactics)
    journey = Journey.begin(
        load_trail("tale/tale.toml", {"you.skills.guns": 6}), "Ada", "normal", 5
    )
    Save(Path("ride")).write(journey)
    shutil.rmtree("tale")

    again = Save(Path("ride")).read()
    assert (again.ride, again.gunfight()) == (journey.ride, journey.gunfight())
    assert rider_in(again).skills["guns"] == 6
    with fight_casting(again, again.gunfight(), "idle", {}) as seats:
        assert seats["B"].tactics == tactics


def test_the_stored_sample_still_opens():
    save = Save(STORED)
    journey = save.read()
    ride = journey.ride
    assert (ride.character, ride.day, ride.consequences) == ("The Kid", 4, ["major"])
    assert (journey.stop.name, journey.gunfight().scenario.opening.kind) == ("The Fair", "duel")


def fought(path):
    """Not as written: a header spells out more rules than it did, and a roll names its parts."""
    log = read_log(Path(path))
    return scenario_of(log), list(map(in_format_1, log.events[1:]))


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_a_ride_left_in_mid_fight_under_rules_1_ends_as_it_would_have(sixgun, is_saved_again):
    shutil.copytree(STORED.with_name("ride-rules-1"), ".", dirs_exist_ok=True)
    if is_saved_again:
        save = Save(Path("begun"))
        save.write(save.read())
    Path("bot.py").write_text(SHOOTER)
    flags = ("--rules", "wild", "--set", "rules.max_rounds=8", "--agent", "you=bot.py")
    sixgun("trail", "tale.toml", "--save", "begun", *flags)
    assert fought("begun/fight-1-2.jsonl") == fought("whole/fight-1-1.jsonl")
    assert fought("begun/fight-2-1.jsonl") == fought("whole/fight-2-1.jsonl")
    assert Save(Path("begun")).read().ride == Save(Path("whole")).read().ride


def test_a_new_ride_keeps_todays_rules_in_a_format_that_earlier_releases_refuse(saved):
    _, save = saved
    document = json.loads(save.file.read_text())
    assert (document["format"], document["rules_version"]) == (3, RULES_VERSION)
    assert save.read().gunfight().scenario.rules.swing


def test_a_ride_under_later_rules_is_refused_by_name(saved):
    _, save = saved
    save.file.write_text(json.dumps(json.loads(save.file.read_text()) | {"rules_version": 99}))
    with pytest.raises(InputError, match=r"version 99 of the rules, .* upgrade sixgun"):
        save.read()


def test_a_failed_write_leaves_the_last_save_whole(saved, monkeypatch):
    journey, save = saved
    before = save.file.read_bytes()
    fight_it(journey)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="can't save the ride: No space left"):
        save.write(journey)
    assert (save.file.read_bytes(), os.listdir("ride")) == (before, ["ride.json"])


def test_two_sittings_cannot_overwrite_each_other(saved):
    journey, save = saved
    other = Save(save.folder)
    ahead = other.read()
    fight_it(ahead, consequences=("major",))
    take(ahead, "Rest")
    other.write(ahead)
    with pytest.raises(InputError, match="another sixgun"):
        save.write(journey)
    assert Save(save.folder).read().ride == ahead.ride


def test_a_newer_format_is_refused_by_name(saved):
    _, save = saved
    save.file.write_text('{"format": 4, "ride": "anything"}')
    with pytest.raises(InputError, match=r"in format 4, .* upgrade sixgun"):
        save.read()


@pytest.mark.parametrize(
    "damage",
    [
        {"stop": 9},
        {"stop": -1},
        {"character": "Zed"},
        {"difficulty": "x"},
        {"tallies": {}},
        {"phase": "after"},
        {"day": "soon"},
        {"staging": {"changes": {"you.zone": "loft"}}},
        {"staging": {"no_fight": True}},
    ],
)
def test_a_ride_that_makes_no_sense_is_called_damaged(saved, damage):
    _, save = saved
    document = json.loads(save.file.read_text())
    document["ride"] |= damage
    save.file.write_text(json.dumps(document))
    with pytest.raises(InputError, match="this save is damaged"):
        save.read()


def test_a_save_cut_short_anywhere_is_called_damaged_and_left_alone(saved):
    _, save = saved
    whole = save.file.read_bytes()
    for length in range(0, len(whole) - 2, 37):
        save.file.write_bytes(whole[:length])
        with pytest.raises(InputError, match="this save is damaged"):
            save.read()
        assert save.file.read_bytes() == whole[:length]


def test_a_sitting_killed_while_it_copies_the_last_ones_log_loses_nothing(saved):
    journey, save = saved
    gunfight = journey.gunfight()
    first = save.next_log(gunfight)
    run_fight(gunfight.scenario, seed=gunfight.seed, log=first)
    lines = first.read_bytes().splitlines(keepends=True)
    first.write_bytes(b"".join(lines[:-3]))
    second = save.next_log(gunfight)
    for torn in (b"", lines[0], b"".join(lines[:9])[:-5]):
        second.write_bytes(torn)
        log, complaints = save.fight_so_far(gunfight)
        assert (log.path, complaints) == (first, [])

    second.write_bytes(lines[0] + b"junk\n" + lines[1])
    log, (complaint,) = save.fight_so_far(gunfight)
    assert log.path == first
    assert "fight-1-2.jsonl, line 2" in complaint


def test_two_trails_with_one_file_name_keep_their_own_rides():
    stables = []
    for folder in "ab":
        path = str(write_trail(stop(folder), name=f"{folder}/tale.toml"))
        stables.append(stable := SaveFolders.of(path, by_bot=False))
        assert stable.under_way() is None
        stable.new_save().write(Journey.begin(load_trail(path), "Ada", "normal", 1))
    assert [stable.under_way().read().stop.name for stable in stables] == ["a", "b"]
