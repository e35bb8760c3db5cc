import re
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

from sixgun.arena import Bulk, open_scenario, simulate, sweep
from sixgun.arena.evenness import evenness_of
from sixgun.arena.reports import plots, sweep_page
from sixgun.engine import InputError
from support.arena import RAISER, save, yard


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
    page = Path("aim.html").read_text()
    assert "Nearest to 99.0% for law is ada.skills.guns=3." in page
    assert " ".join(said.splitlines()[-2:]) in page
    assert "<mark>may be as near</mark>" in page
    assert "<th>Fights</th>" in page
    assert "Change" not in page  # It is over fewer seeds than the wins are.
    assert "as in law=60%" in sixgun("sweep", yard(), "--aim", "law=60", *flags, status=2).stderr


@pytest.mark.parametrize("aim", [("lew", 0.5), ("law", 60), "law", ("law", float("nan"))])
def test_a_bad_aim_is_refused(aim):
    with pytest.raises(InputError, match=r"did you mean 'law'|a side and a chance"):
        sweep(yard(), {"ada.skills.guns": [1]}, 5, aim=aim)


def test_a_sweep_names_what_was_changed_and_says_where_it_is_even(sixgun):
    changes = ("--rules", "wild", "--set", "rules.max_rounds=2", "--agent", "gang=random")
    changes += ("--deadline", "2.5", "--max-faults", "4")
    overruled = ("--set", "ada.skills.guns=9")
    flags = ("--vary", "ada.skills.guns=0,3", "-n", 30, "--seed", 1, *changes, *overruled)
    said = sixgun("sweep", yard(), *flags, "--html", "s.html").stdout
    swept, page = sixgun.json("sweep", yard(), *flags), Path("s.html").read_text()
    assert f"Changed with {' '.join(changes)}\n" in said
    for flag, value in zip(changes[::2], changes[1::2], strict=True):
        assert f"<code>{flag} {value}</code>" in page
    assert "guns=9" not in said + page
    assert swept["agents"] == {"gang": "random"}
    assert swept["even"]["words"] in said
    assert swept["even"]["words"] in page
    assert any(point["draws"] for point in swept["points"])
    assert "No winner" in said
    assert "draw at 3" in page
    assert "Faults" not in said + page


@pytest.mark.parametrize("aim", [(), ("--aim", "gang=100%")], ids=["plain", "aimed"])
def test_each_points_faults_are_given(sixgun, aim):
    flags = ("--vary", f"law.agent=gunslinger,{save('bot.py', RAISER)}", "--max-faults", 1, *aim)
    done = sixgun("sweep", yard(), *flags, "-n", 4, "--seed", 7, "--html", "s.html")
    assert re.search(r"gunslinger +0\n +bot.py +4  law 4; first at seed 7\n", done.stdout)
    page = Path("s.html").read_text()
    cells = re.findall(r'class="faults">(.*?)<small>(.*?)<', page)
    assert cells == [("0", ""), ("4", "law 4; first at seed 7")]
    in_all = 8 if aim else 4  # The nearest point plays again, on fresh seeds.
    assert f"{in_all} faults" in done.stderr
    assert f"The agents made {in_all} faults" in page


@pytest.mark.parametrize(
    ("results", "words"),
    [
        (
            [(20, 80, 0), (49, 51, 0), (80, 20, 0)],
            "The fight is even, within luck, at guns=2: a 49.0%, b 51.0%.",
        ),
        (
            [(5, 95, 0), (45, 55, 0), (50, 50, 0), (90, 10, 0), (53, 47, 0)],
            "The fight is even, within luck, at guns=2 to 3 and 5. Nearest to even is guns=3:",
        ),
        ([(50, 30, 20, 0), (33, 33, 34, 0)], "The fight is even, within luck, at guns=2:"),
        ([(50, 10, 40), (30, 30, 40)], "The fight is even, within luck, at guns=2:"),
        (
            [(10, 90, 0), (30, 70, 0), (80, 20, 0)],
            "No variant came out even. The lead passes from b to a between guns=2 and 3.",
        ),
        ([(5300, 4700, 0), (9000, 1000, 0)], "No variant came out even, and a is never behind."),
        ([(3, 1, 0), (0, 0, 4)], "No variant came out even"),
        ([(0, 0, 9), (0, 0, 9)], "Every fight was drawn."),
    ],
)
def test_even_is_an_equal_share_of_the_fights_that_are_won(results, words):
    def odds(*counts):
        wins = dict(zip("abc", counts[:-1], strict=False))
        return SimpleNamespace(wins=wins, draws=counts[-1], fights=sum(counts))

    points = [({"guns": guns}, odds(*counts)) for guns, counts in enumerate(results, 1)]
    assert evenness_of(points).words.startswith(words)


def test_the_chart_takes_even_from_the_number_of_sides():
    swept = sweep("three-graves", {"calico.skills.guns": [1, 2]}, 4, seed=1)
    assert [point.draws for point in swept.points] == [0, 0]
    line = re.search(r'class="grid even" points="(.*?)"', sweep_page(swept))[1]
    assert [place.split(",")[1] for place in line.split()] == ["66.67", "66.67"]
    assert plots.heat(1 / 3, even=1 / 3) == plots.heat(0.5)


def test_each_even_point_is_marked_in_the_terminal_and_on_a_curve(sixgun):
    flags = ("--vary", "ada.skills.guns=-2,3,8", "-n", 100, "--seed", 1, "--html", "s.html")
    said, page = sixgun("sweep", yard(), *flags).stdout, Path("s.html").read_text()
    assert "even, within luck, at ada.skills.guns=3:" in said
    assert re.findall(r"^ +(\S+) .* even$", said, re.MULTILINE) == ["3", "3"]
    assert re.findall(r'class="ring".*\n.*\n *<title>(.*?):', page) == ["law at 3", "gang at 3"]


def test_a_heat_map_frames_each_even_point_and_paints_no_draws_as_even():
    vary = {"gang.agent": ["gunslinger", "idle"], "law.agent": ["gunslinger", "idle"]}
    swept = sweep(yard(), vary, 100, seed=1)
    even, _, _, drawn = swept.points
    assert (swept.even.values, drawn.draws) == ([even.values], 100)
    cells = re.findall(r'<td( class="even")?[^>]* style="(.*?)"', sweep_page(swept))[:4]
    assert [bool(framed) for framed, _ in cells] == [True, False, False, False]
    assert cells[3][1] == plots.draw_heat(1) != plots.heat(0.5)


def test_a_side_that_takes_every_win_is_not_pale_among_many_draws():
    point = SimpleNamespace(wins={"law": 5, "gang": 0}, draws=95, fights=100)
    style = plots.Outcome("law", "").heat_at(point)
    red, _, blue = map(int, re.findall(r"\d+", style)[:3])
    assert red < blue < 128
