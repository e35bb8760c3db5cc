import json
import re
import signal
import time
import tomllib
from pathlib import Path
from random import Random

import pytest

from sixgun.agents.tactics import tactics_from_text
from sixgun.arena import Bulk, InputError, simulate, tune
from sixgun.arena.tuning.budget import Budget
from sixgun.arena.tuning.climbing import Climb
from sixgun.arena.tuning.drafts import first_draft
from sixgun.arena.tuning.edits import edits_of
from sixgun.arena.tuning.trials import Showing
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
        fired = sum(sum(odds.fired.get(file, {}).values()) for odds in wins)
        rounds = sum(odds.fights * odds.rounds.mean for odds in wins)
        assert reported.own_turns == pytest.approx(fired / rounds)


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


@pytest.mark.parametrize("against", ["gunslinger", "shy.toml"])
def test_a_gain_that_is_only_the_fallbacks_is_called_so(sixgun, against):
    save("shy.toml", 'turn = [{ do = "defend" }, { do = "fallback" }]')
    flags = ("--scenario", yard(), "-n", 400, "--seed", 1, "--pin", "keep_scramble")
    said = sixgun("tune", "shy.toml", "--against", against, "--out", "out.toml", *flags).stdout
    assert said.startswith("Little is left of shy.toml but its fallback, gunslinger.")
    assert re.search(r"own turns a round\n +before .* (1\.00|0\.9\d)\n +after .* 0\.00\n", said)


class MadeUpFights:
    """A rule that scores 0.1 as written, 0.4 with one of its faults mended and 0.6 with both.

    Dropping it scores 0.5, which is the best single change and leads no further.
    """

    def __init__(self):
        self.budget = Budget(20_000, None)

    def edits(self, draft):
        return edits_of(draft, ["keep_scramble"])

    def spec(self, draft):
        return draft

    def allows(self, draft):
        return True

    def seeds_until(self, share):
        return self.budget.fights_until(share)

    def play(self, drafts, seeds):
        self.budget.played += seeds * len(drafts)
        return [self._showing(draft.rules[0], seeds) for draft in drafts]

    def _showing(self, rule, seeds):
        if rule.is_dropped:
            return Showing([0.5] * seeds, rounds=seeds)
        mended = [rule.buy == (), rule.shots == 2].count(True)
        return Showing([(0.1, 0.4, 0.6)[mended]] * seeds, rounds=seeds, own_turns=seeds)


def test_a_rule_is_mended_before_its_turns_are_left_to_the_fallback():
    text = 'turn = [{ do = "attack", buy = "steady" }]'
    first = first_draft(tomllib.loads(text), tactics_from_text("t", text).chain[0])
    fights, changes = MadeUpFights(), []
    (rule,) = Climb(first, fights, fights, Random(1)).run(changes.append).rules
    assert (rule.is_dropped, rule.buy, rule.shots) == (False, (), 2)
    assert "rule 1: dropped" not in changes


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
