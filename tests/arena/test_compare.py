import json
from pathlib import Path

import pytest

from sixgun.arena import Bulk, Terms, compare, open_scenario
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from support.arena import HANGER, RAISER, SHOOTER, THIRD_SIDE, moody, save, yard


def test_better_and_worse_mirror_each_other_and_worse_exits_1(sixgun):
    flags = ("--scenario", yard(), "--seed", 1)
    better = sixgun.json("compare", "gunslinger", "idle", *flags)
    worse = sixgun.json("compare", "idle", "gunslinger", *flags, status=1)
    assert (better["verdict"], worse["verdict"]) == ("better", "worse")
    assert better["fights"] == worse["fights"] <= 120
    assert better["score"] == pytest.approx(1 - worse["score"])
    assert 0 < better["elo_interval"][0] < better["elo"] <= better["elo_interval"][1]


@pytest.mark.parametrize("side", [None, "LAW"])
def test_an_agent_is_the_same_as_itself_however_lopsided_the_scenario(side):
    lopsided = open_scenario(yard(), {"ada.skills.guns": 5})
    found = compare("random", "random", scenarios=lopsided, side=side, seed=1)
    assert (found.verdict, found.score, found.elo) == ("same", 0.5, 0)
    assert -20 <= found.elo_interval[0] < 0 < found.elo_interval[1] <= 20


def test_each_seed_is_played_from_both_sides_and_only_counted_fights_are_logged():
    found = compare("gunslinger", "idle", scenarios=yard(), seed=7, bulk=Bulk(logs="logs"))
    logs = [read_log(path) for path in Path("logs").iterdir()]
    seatings = sorted((log.header.seed, log.header.agents["Ada"]) for log in logs)
    seeds = range(7, 7 + found.fights // 2)
    assert seatings == [(seed, agent) for seed in seeds for agent in ("gunslinger", "idle")]
    sides = [("law" if log.header.agents["Ada"] == "gunslinger" else "gang", log) for log in logs]
    assert found.a.wins == found.b.losses == sum(log.ending.winner == side for side, log in sides)
    assert found.score == (found.a.wins + found.a.draws / 2) / found.fights


def test_the_cap_leaves_it_undecided(sixgun):
    done = sixgun("compare", "random", "random", "-n", 11, "--seed", 1)
    assert "Undecided" in done.stdout
    assert "6 fights from seed 1" in done.stdout


def test_with_a_side_both_face_the_scenarios_own_agents():
    bulk = Bulk(logs="logs")
    compare("idle", "random", scenarios=yard(THIRD_SIDE), side="gang", max_fights=2, bulk=bulk)
    seated = sorted(list(read_log(path).header.agents.values()) for path in Path("logs").iterdir())
    assert seated == [["gunslinger", each, "gunslinger"] for each in ("idle", "random")]


def test_workers_change_nothing_even_for_a_bot_that_keeps_state():
    one, two = (
        compare(moody(), "random", scenarios=yard(), seed=1, max_fights=120, bulk=Bulk(workers=k))
        for k in (1, 2)
    )
    assert one == two


def test_a_seat_surrenders_at_its_third_fault():
    found = compare(save("bot.py", RAISER), "idle", scenarios=yard(), max_fights=4)
    assert (found.a.faults, found.a.losses, found.b.faults) == (12, 4, 0)


@pytest.mark.parametrize(
    ("more", "options", "complaint"),
    [
        (THIRD_SIDE, {}, "exactly two sides.*--side"),
        ("", {"side": "lav"}, "did you mean 'law'"),
        ("", {"agents": {"law": "idle"}}, "leaves none"),
        ("", {"margin": float("nan")}, "margin"),
        ("", {"max_fights": 1}, "at least 2 fights"),
    ],
)
def test_bad_input_is_refused(more, options, complaint):
    with pytest.raises(InputError, match=complaint):
        compare("idle", "random", scenarios=yard(more), **options)


def test_the_faults_of_other_seats_are_counted_and_warned_of(sixgun):
    bot = save("bot.py", RAISER)
    flags = ("--scenario", yard(), "--side", "law", "--agent", f"gang={bot}", "-n", 4)
    done = sixgun("compare", "idle", "idle", *flags, "--json")
    found = json.loads(done.stdout)
    assert (found["other_faults"], found["a"]["faults"]) == ({bot: 12}, 0)
    assert "bot.py, seated with --agent, made 12 faults" in done.stderr


@pytest.mark.parametrize("side", [None, "law"])
def test_an_agent_that_only_hangs_forfeits_after_two_fights_of_a_batch(side):
    hanger = save("bot.py", HANGER)
    options = {"scenarios": [yard(), yard()], "side": side, "terms": Terms(deadline=0.05)}
    found = compare(hanger, "idle", agents={"gang": "idle"} if side else {}, **options)
    assert (found.verdict, found.a.hung, found.b.hung) == ("worse", True, False)
    assert found.a.faults == (6 if side else 12)
    assert (found.score, found.a.wins, found.b.losses) == (0, 0, 0)


@pytest.mark.parametrize("side", [None, "law"])
def test_two_bots_that_never_play_get_no_verdict(side):
    found = compare("cmd:sh typo1.sh", save("bot.py", RAISER), scenarios=yard(), side=side)
    assert (found.verdict, found.fights) == ("undecided", 40)


def test_two_bots_that_set_up_one_helper_differently_are_told_apart():
    save("core.py", SHOOTER.replace("if attacks", "if attacks and BOLD"))
    code = "import core\ncore.BOLD = {}\ndecide = core.decide\n"
    bold, meek = save("bold.py", code.format(True)), save("meek.py", code.format(False))
    assert compare(bold, meek, scenarios=yard(), seed=1).verdict == "better"


def test_another_seat_that_only_hangs_stops_the_comparison():
    options = {"agents": {"gang": save("bot.py", HANGER)}, "terms": Terms(deadline=0.05)}
    with pytest.raises(InputError, match="has stopped answering"):
        compare("idle", "idle", scenarios=yard(), side="law", **options)
