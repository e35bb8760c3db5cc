import json
import signal
import time
from pathlib import Path

import pytest

from sixgun.arena import Bulk, InputError, simulate, tune
from sixgun.cli.checking import check
from support.arena import save, started, yard

SHY = """\
# He hides.
turn = [
  { name = "hide", if = "round <= 9", do = "defend" },  # For a long time.
]
"""
STILL_HIDES = '[[test]]\nscenario = "yard"\nexpect = { ada = "defend" }\n'
ONE_WORKER = Bulk(workers=1)


def tuned(text=SHY, **options):
    usual = {"out": "out.toml", "fights": 700, "seed": 1, "bulk": ONE_WORKER, "scenarios": yard()}
    return tune(save("shy.toml", text), **usual | {"pin": ["keep scramble"]} | options)


def test_a_bad_habit_goes_and_the_gain_is_measured_on_seeds_that_did_not_choose_it():
    found = tuned()
    assert found.improved
    assert 0 < found.gain_interval[0] < found.gain < found.gain_interval[1]
    assert found.fights <= 700
    assert found.seed < found.fresh_seed
    assert Path("shy.toml").read_text() == SHY
    assert "# He hides." in Path("out.toml").read_text()
    for file, reported in (("shy.toml", found.before), ("out.toml", found.after)):
        wins = [
            simulate(yard(), found.fresh_fights // 2, seed=found.fresh_seed, agents={side: file})
            for side in ("law", "gang")
        ]
        points = wins[0].wins["law"] + wins[1].wins["gang"] + (wins[0].draws + wins[1].draws) / 2
        assert reported.score == pytest.approx(points / found.fresh_fights)


def test_a_seed_and_a_number_of_fights_repeat_it_from_the_command_line(sixgun):
    found = tuned(fights=400)
    flags = ("--scenario", yard(), "-n", 400, "--seed", 1, "--pin", "keep_scramble", "--json")
    done = sixgun("tune", "shy.toml", "--against", "gunslinger", "--out", "again.toml", *flags)
    again = json.loads(done.stdout)
    assert (again["changes"], again["gain"]) == (found.changes, found.gain)
    assert found.changes
    assert Path("again.toml").read_bytes() == Path("out.toml").read_bytes()
    assert "50%: " in done.stderr


def test_no_gain_is_said_plainly_and_the_file_is_unchanged(sixgun):
    save("same.toml", '[answers]\nchallenge = "refuse"  # Never asked.\n')
    flags = ("--scenario", yard(), "-n", 200, "--seed", 1, "--pin", "keep_scramble")
    assert sixgun("tune", "same.toml", "--out", "out.toml", *flags).stdout.startswith("No gain")
    assert Path("out.toml").read_bytes() == Path("same.toml").read_bytes()


def test_what_the_files_tests_expect_still_holds():
    found = tuned(SHY + STILL_HIDES, side="law", fights=500)
    assert "hide: dropped" not in found.changes
    assert check("out.toml", None).verdict == "ok"
    assert "hide: dropped" in tuned(side="law", fights=500, out="free.toml").changes


def test_a_file_that_is_replaced_is_kept():
    save("shy.toml.bak", "older")
    found = tuned(out="shy.toml", force=True)
    assert found.backup == "shy.toml.1.bak"
    assert Path(found.backup).read_text() == SHY != Path("shy.toml").read_text()
    assert Path("shy.toml.bak").read_text() == "older"


@pytest.mark.parametrize(
    ("force", "result", "mine"),
    [(False, "out.new-1.toml", "out.toml"), (True, "out.toml", "out.toml.bak")],
)
def test_a_file_that_takes_the_name_during_the_run_is_kept_too(force, result, mine):
    bulk = Bulk(workers=1, progress=lambda done, total: save("out.toml", "mine"))
    found = tuned(fights=100, force=force, bulk=bulk)
    assert found.out == result
    assert "# He hides." in Path(result).read_text()
    assert Path(mine).read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (SHY, {"out": "shy.toml"}, "there already"),
        (f'fallback = "base.toml"\n{SHY}', {"out": "base.toml", "force": True}, "falls back on it"),
        (SHY, {"out": "out.txt"}, "must end in .toml"),
        (SHY, {"out": "base.toml/out.toml"}, "can't write it"),
        (SHY, {"pin": ["hid"]}, "did you mean 'hide'"),
        (SHY, {"pin": "hide"}, "a list of names"),
        (SHY.replace("do =", "pinned = true, do ="), {}, "everything in it is pinned"),
        (SHY, {"fights": 50}, "at least 100 fights"),
        (SHY, {"seconds": float("nan")}, "seconds must be"),
        (SHY, {"side": "lew"}, "did you mean 'law'"),
    ],
)
def test_bad_input_is_refused_before_any_fight(text, options, message):
    save("base.toml", SHY)
    with pytest.raises(InputError, match=message):
        tuned(text, bulk=Bulk(progress=pytest.fail), **options)
    assert Path("base.toml").read_text() == SHY
    assert not Path("out.toml").exists()


def test_only_files_can_be_tuned():
    with pytest.raises(InputError, match="only a tactics file or a Python bot"):
        tune("tactician", out="out.toml")


def test_seconds_bound_the_run():
    began = time.monotonic()
    assert tuned(fights=10**8, seconds=0.5).fresh_fights
    assert time.monotonic() - began < 20


def test_ctrl_c_leaves_every_file_as_it_was(sixgun):
    flags = ("--out", "shy.toml", "--force", "--scenario", yard(), "--workers", 1, "-v")
    with started(*sixgun.argv, "tune", save("shy.toml", SHY), *flags) as running:
        running.stderr.readline()
        running.send_signal(signal.SIGINT)
        running.communicate()
    assert running.returncode == 130
    assert sorted(path.name for path in Path().iterdir()) == ["shy.toml", "yard.toml"]
    assert Path("shy.toml").read_text() == SHY
