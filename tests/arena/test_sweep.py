from pathlib import Path

import attrs
import pytest

from sixgun.arena import Bulk, open_scenario, simulate, sweep
from sixgun.engine import InputError
from support.arena import save, yard


def test_each_point_is_what_sim_gives_on_the_same_seeds():
    swept = sweep(yard(), {"bart.count": [1, 2], "law.agent": ["random", "gunslinger"]}, 25, seed=9)
    assert [list(point.values.values()) for point in swept.points] == [
        [1, "random"],
        [1, "gunslinger"],
        [2, "random"],
        [2, "gunslinger"],
    ]
    for point in swept.points:
        count, agent = point.values.values()
        scenario = open_scenario(yard(), {"bart.count": count})
        odds = simulate(scenario, 25, seed=9, agents={"law": agent})
        assert attrs.asdict(odds).items() <= attrs.asdict(point).items()
        gain = point.wins["law"] - swept.points[0].wins["law"]
        assert point.change["law"].by == pytest.approx(gain / 25)


def test_the_changes_interval_profits_from_the_shared_seeds():
    _, idle, real = sweep(yard(), {"ada.skills.guns": [3, "Good", 6]}, 150, seed=1).points
    assert idle.change["law"].by == 0
    assert idle.change["law"].interval[1] < 0.02 < idle.intervals["law"][1] - 0.5
    assert not idle.change["law"].is_clear
    assert real.change["law"].interval[0] > 0 > real.change["gang"].interval[1]


def test_a_varied_preset_overrules_the_flag_and_keeps_other_settings():
    settings = {"rules.preset": "farwest", "rules.flow": "turns"}
    (point,) = sweep(yard(), {"Preset": ["wild"]}, 20, settings=settings, seed=1).points
    wild = open_scenario(yard(), settings | {"rules.preset": "wild"})
    assert point.decisions == simulate(wild, 20, seed=1).decisions


def test_values_as_they_are_typed(sixgun):
    vary = ("--vary", "Ada.weapons=[revolver, knife], knife", "--vary", "ada.skills.guns=2..1,+4")
    swept = sixgun.json("sweep", yard(), *vary, "-n", 2)
    assert swept["vary"] == {
        "Ada.weapons": [["revolver", "knife"], "knife"],
        "ada.skills.guns": [2, 1, 4],
    }
    assert swept["points"][5]["values"] == {"Ada.weapons": "knife", "ada.skills.guns": 4}
    assert "[revolver, knife]" in sixgun("sweep", yard(), *vary, "-n", 2).stdout


@pytest.mark.parametrize(
    ("vary", "complaint"),
    [
        ({}, "what to vary"),
        ({"rules.step_cots": [1]}, "did you mean 'step_cost'"),
        ({"zed.skills.guns": [1]}, "unknown name 'zed'"),
        ({"ada.skills.guns": [1, 2.5]}, "2.5"),
        ({"law.agent": ["idle", "human"]}, "only in play"),
        ({"preset": ["wild"], "Rules.Preset": ["wild"]}, "varied twice"),
        ({"rules.max_rounds": range(1, 1002)}, "limit is 1,000"),
    ],
)
def test_bad_input_is_refused_before_any_fight(vary, complaint):
    with pytest.raises(InputError, match=complaint):
        sweep(yard(), vary, bulk=Bulk(logs="logs"))
    assert not Path("logs").exists()


@pytest.mark.parametrize(
    "flags",
    [
        ("--vary", "preset=wild,,frontier"),
        ("--vary", "rules.max_rounds=1..999999999"),
        ("--vary", "preset=wild", "-n", 0),
        ("--vary", "preset=wild", "--html", "notes.txt"),
        ("--vary", "preset=wild", "--html", "notes.txt/page.html"),
        ("--vary", "preset=wild", "--html", "x" * 300 + ".html"),
        ("--vary", "law.agent=idle,random", "--agent", "ada=idle"),
    ],
)
def test_bad_flags_exit_2(sixgun, flags):
    save("notes.txt", "mine")
    assert sixgun("sweep", yard(), *flags, status=2).stdout == ""
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs a folder that even root can't write")
def test_a_page_that_cannot_be_written_is_refused_before_any_fight(sixgun):
    flags = ("--vary", "preset=wild", "--html", "/proc/x/x.html", "--logs", "logs")
    assert "can't write the page" in sixgun("sweep", yard(), *flags, status=2).stderr
    assert not Path("logs").exists()


def test_an_aim_spends_its_fights_near_the_answer_and_measures_that_afresh():
    swept = sweep(yard(), {"ada.skills.guns": [-2, 3, 8]}, 120, aim=("LAW", 0.5), seed=1)
    aim, (weak, even, strong) = swept.aim, swept.points
    assert (aim.side, aim.values, aim.as_near) == ("law", even.values, [])
    assert weak.fights + even.fights + strong.fights < 3 * 120 / 2
    assert even.fights == max(point.fights for point in swept.points)
    assert aim.seed >= 1 + even.fights
    assert aim.chance == simulate(yard(), 120, seed=aim.seed).wins["law"] / 120
    assert aim.is_met


def test_an_aim_that_no_point_meets_is_said_to_be_missed(sixgun):
    flags = ("--vary", "ada.skills.guns=-2,3,Good", "-n", 60, "--seed", 1, "--html", "aim.html")
    said = sixgun("sweep", yard(), "--aim", "law=99%", *flags).stdout
    assert "Nearest to 99.0%: ada.skills.guns=3\n" in said
    assert "may be as near" in said
    assert "That misses 99.0%" in said
    assert "Nearest to 99.0% for law" in Path("aim.html").read_text()
    assert "as in law=60%" in sixgun("sweep", yard(), "--aim", "law=60", *flags, status=2).stderr


@pytest.mark.parametrize("aim", [("lew", 0.5), ("law", 60), "law", ("law", float("nan"))])
def test_a_bad_aim_is_refused(aim):
    with pytest.raises(InputError, match=r"did you mean 'law'|a side and a chance"):
        sweep(yard(), {"ada.skills.guns": [1]}, 5, aim=aim)
