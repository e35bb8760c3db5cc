import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from sixgun.arena import Bulk, open_scenario, read_tournament, run_tournament
from sixgun.engine import InputError
from sixgun.engine.terms import Terms
from support.arena import IDLER, SHOOTER, save, started, wait_until, yard
from support.programs import program

STORED = Path(__file__).parents[1] / "stored" / "tournament-format-1"
BUILT_INS = ["random", "idle", "gunslinger"]


def stored_fights(folder):
    with suppress(InputError):
        return read_tournament(folder).fights
    return 0


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def resumed(entrants, **options):
    """The table, and how many of its fights were there already."""
    counts = []
    bulk = Bulk(workers=1, progress=lambda done, total: counts.append(done))
    return run_tournament(entrants, 1, scenarios=yard(), out="out", bulk=bulk, **options), counts[0]


def test_killed_again_and_again_it_still_gives_the_table_of_an_unbroken_run(sixgun):
    argv = ("tournament", *BUILT_INS, "--scenario", yard(), "-n", 110, "--out", "out")
    for fights in (1, 250):
        with started(*sixgun.argv, *argv, "--workers", 1) as run:
            wait_until(lambda: stored_fights("out") >= fights)  # noqa: B023
            run.kill()
    table = sixgun.json(*argv)
    assert table["fights"] == 660
    unbroken = run_tournament(BUILT_INS, 110, scenarios=yard(), seed=table["seed"], out="whole")
    assert read_tournament("out") == unbroken
    assert Path("out/standings.csv").read_text() == Path("whole/standings.csv").read_text()


def stop_after(fights):
    def progress(done, total):
        if done >= fights:
            raise KeyboardInterrupt

    return Bulk(workers=1, progress=progress)


def test_with_no_folder_named_an_unfinished_one_is_resumed_and_a_finished_one_left_alone():
    options = {"scenarios": yard(), "under": "logs"}
    with pytest.raises(KeyboardInterrupt):
        run_tournament(BUILT_INS, 2, bulk=stop_after(6), **options)
    begun = read_tournament("logs/tournament-1")
    assert (begun.finished, begun.fights) == (False, 6)
    assert run_tournament(BUILT_INS, 2, **options).seed == begun.seed
    assert run_tournament(BUILT_INS, 2, **options).seed != begun.seed
    assert sorted(os.listdir("logs")) == ["tournament-1", "tournament-2"]


def test_a_default_folder_that_cannot_be_made_does_not_stop_it(sixgun):
    save("logs", "a file")
    done = sixgun("tournament", "idle", "random", "--scenario", yard(), "-n", 1)
    assert "nothing is kept" in done.stderr
    assert "2 fights" in done.stdout


def test_only_a_changed_entrants_pairings_are_played_again():
    save("x/plan.py", IDLER)
    entrants = [*BUILT_INS[:2], save("x/bot.py", "from plan import decide\n")]
    before, _ = resumed(entrants, seed=1)
    assert resumed(entrants) == (before, 6)

    save("x/plan.py", SHOOTER)
    after, kept = resumed(entrants)
    assert kept == 2
    assert after == run_tournament(entrants, 1, scenarios=yard(), seed=1) != before


def test_a_changed_tactics_file_counts_too():
    entrants = ["idle", "random", save("plan.toml", 'fallback = "idle"\n')]
    resumed(entrants)
    save("plan.toml", 'fallback = "gunslinger"\n')
    assert resumed(entrants)[1] == 2


def test_a_file_that_an_entrant_reads_is_part_of_it_and_one_that_it_writes_is_not():
    save("weights.txt", "1")
    save("diary.txt", "")
    writer = program(at_start="open(sys.argv[2], 'a').write('woke')")
    entrants = ["idle", f"bot={writer} weights.txt diary.txt"]
    resumed(entrants)
    assert resumed(entrants)[1] == 2
    save("weights.txt", "2")
    assert resumed(entrants)[1] == 0


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"pairing": "rating"}, "it has --pairing round-robin"),
        ({"seed": 2}, "another --seed"),
        ({"terms": Terms(max_faults=9)}, "it has --max-faults 3"),
        ({"settings": {"ada.skills.guns": 4}}, "scenarios or their settings differ"),
    ],
)
def test_a_different_tournaments_folder_is_refused_and_untouched(change, complaint):
    def run(settings=None, **options):
        return run_tournament(**options, scenarios=open_scenario(yard(), settings), out="out")

    first = {"entrants": ["random", "idle"], "pairs": 2, "seed": 1}
    run(**first)
    before = contents("out")
    with pytest.raises(InputError, match=complaint):
        run(**first | change)
    assert contents("out") == before


@pytest.mark.parametrize("name", ["standings.csv", "results.sqlite"])
def test_somebody_elses_file_is_never_overwritten(name):
    save(f"out/{name}", "mine, and long enough to be taken for a header of some kind\n" * 3)
    before = contents("out")
    with pytest.raises(InputError, match=name):
        resumed(BUILT_INS)
    assert contents("out") == before


def test_a_folder_in_use_is_refused():
    def barge_in(done, total):
        with pytest.raises(InputError, match="running there now"):
            resumed(BUILT_INS[:2])

    bulk = Bulk(progress=barge_in)
    assert run_tournament(BUILT_INS[:2], 1, scenarios=yard(), out="out", bulk=bulk).finished


def test_a_stored_tournament_of_format_1_opens():
    table = read_tournament(shutil.copytree(STORED, "old"))
    assert (table.finished, table.fights, table.unplayed) == (True, 18, 8)
    assert [each.agent for each in table.standings] == ["gunslinger", "random", "broken"]
    assert table.standings[-1].forfeits == 12
    assert table.other_faults == {}


@pytest.mark.parametrize(("mood", "kept"), [("angry", 12), ("calm", 4)])
def test_a_stored_tournament_resumes_with_its_own_order_and_knows_its_bots(mood, kept):
    shutil.copytree(STORED.with_name("tournament-format-1-with-data"), ".", dirs_exist_ok=True)
    before = read_tournament("out")
    save("mood.txt", mood)
    counts = []
    bulk = Bulk(workers=1, progress=lambda done, total: counts.append(done))
    entrants, scenarios = (
        ["x=cmd:python3 -S x.py mood.txt", "idle", "random"],
        ["arena-1v1", "arena-3v3"],
    )
    after = run_tournament(entrants, 1, scenarios=scenarios, out="out", bulk=bulk)
    assert (counts[0], after.fights, after.scenarios) == (kept, 12, before.scenarios)
    assert (after == before) == (mood == "angry")


@pytest.fixture
def rules_1():
    """Two half-done tournaments of sixgun 0.1.0, and its unbroken run of each."""
    shutil.copytree(STORED.with_name("tournament-rules-1"), ".", dirs_exist_ok=True)
    return ("tournament", "a=random", "b=random", "-n", 10, "--workers", 1)


def fights_in(folder):
    with closing(sqlite3.connect(Path(folder, "results.sqlite"))) as results:
        return results.execute("SELECT * FROM fights").fetchall()


WILD_YARD = ("--scenario", "yard.toml", "--rules", "wild")


@pytest.mark.parametrize("is_numbered", [False, True])
@pytest.mark.parametrize(("name", "flags"), [("defaults", ()), ("yard", WILD_YARD)])
def test_one_begun_under_rules_1_ends_as_it_would_have(sixgun, rules_1, name, flags, is_numbered):
    folder = shutil.copytree(name, "logs/tournament-1" if is_numbered else "out")
    assert not read_tournament(folder).finished
    done = sixgun(*rules_1, *flags, *([] if is_numbered else ["--out", folder]))
    assert "version 1 of the rules" in done.stderr
    assert fights_in(folder) == fights_in(f"{name}-whole")
    assert read_tournament(folder) == read_tournament(f"{name}-whole")


def test_scenarios_that_the_caller_opened_resume_one_of_rules_1(rules_1):
    scenarios = [open_scenario("arena-3v3"), open_scenario("arena-1v1", rules_version=1)]
    run_tournament(rules_1[1:3], 10, scenarios=scenarios, out="defaults", bulk=Bulk(workers=1))
    assert fights_in("defaults") == fights_in("defaults-whole")


def test_a_new_tournament_is_allowed_nothing_that_only_rules_1_were(sixgun, rules_1):
    assert "arrives" in sixgun(*rules_1, *WILD_YARD, "--out", "new", status=2).stderr


def test_a_new_rule_cannot_be_slipped_into_one_of_rules_1(sixgun, rules_1):
    done = sixgun(*rules_1, "--set", "rules.swing=true", "--out", "defaults", status=2)
    assert "scenarios or their settings differ" in done.stderr


def test_one_of_rules_1_whose_scenario_was_rewritten_says_what_to_do(sixgun, rules_1):
    save("yard.toml", Path("yard.toml").read_text().replace("= 8", "= 9"))
    done = sixgun(*rules_1, *WILD_YARD, "--out", "yard", status=2)
    assert "that sixgun's own file of Yard" in done.stderr

    shutil.copytree("yard", "logs/tournament-1")
    done = sixgun(*rules_1, *WILD_YARD)
    assert "that sixgun's own file of Yard" in done.stderr
    assert read_tournament("logs/tournament-2").finished
    assert fights_in("logs/tournament-1") == fights_in("yard")


def test_a_new_tournament_is_also_fought_for_the_hill():
    table = run_tournament(["idle", "random"], 1, bulk=Bulk(workers=1))
    assert table.fights == 6
    assert open_scenario("contest-hill").name in table.scenarios


def test_a_newer_format_is_refused_by_name():
    with closing(sqlite3.connect(shutil.copytree(STORED, Path("out")) / "results.sqlite")) as old:
        old.execute("PRAGMA user_version = 3")
    with pytest.raises(InputError, match="format 3, and this sixgun reads format 2"):
        resumed(BUILT_INS)
