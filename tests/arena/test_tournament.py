import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from sixgun.arena import Bulk, open_scenario, run_tournament
from sixgun.arena.tournament import settings
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.terms import Terms
from support.arena import DEPUTY, IDLER, RAISER, SHOOTER, THIRD_SIDE, moody, save, yard

BUILT_INS = ["random", "idle", "gunslinger"]


def by_name(tournament):
    return {standing.agent: standing for standing in tournament.standings}


def test_the_table_adds_up_to_the_fights_that_were_logged(sixgun):
    flags = ("--scenario", yard(), "-n", 6, "--seed", 1, "--logs", "all", "--out", "out")
    table = sixgun.json("tournament", *BUILT_INS, *flags)
    logs = [read_log(path) for path in Path("all").iterdir()]
    assert table["fights"] == len(logs) == 3 * 6 * 2
    seats = {"law": "Ada", "gang": "Bart"}
    wins = Counter(log.header.agents[seats[log.ending.winner]] for log in logs if log.ending.winner)
    for each in table["standings"]:
        assert each["wins"] == wins[each["agent"]]
        assert each["wins"] + each["draws"] + each["losses"] == 24
        assert each["elo_interval"][0] < each["elo"] < each["elo_interval"][1]
    assert table["standings"][0]["agent"] == "gunslinger"
    assert json.loads(Path("out/standings.json").read_text()) == table

    legs = {}
    for log in logs:
        legs.setdefault(log.header.seed, []).append(list(log.header.agents.values()))
    assert len(legs) == 18, "no two pairings share a seed"
    assert all(first == second[::-1] for first, second in legs.values())

    replay = "out/entrants/idle/lost-to-gunslinger.yard.jsonl"
    winner = sixgun.json("replay", replay, "--verify")["winner"]
    assert read_log(Path(replay)).header.agents[seats[winner]] == "gunslinger"


def test_neither_workers_nor_the_order_of_entry_change_the_table():
    entrants = [f"moody={moody()}", "random"]
    one = run_tournament(entrants, 4, scenarios=yard(), seed=1, bulk=Bulk(workers=1))
    two = run_tournament(entrants[::-1], 4, scenarios=yard(), seed=1, bulk=Bulk(workers=2))
    assert one == two


def test_a_seed_that_is_drawn_is_too_long_to_guess():
    seeds = {run_tournament(BUILT_INS[:2], 1, scenarios=yard()).seed for _ in range(3)}
    assert len(seeds) == 3
    assert 2**45 < max(seeds) < 2**53


def test_entrants_have_processes_of_their_own_and_fresh_ones_for_the_return_legs():
    spy = """\
        import os
        def decide(request):
            print("as", os.getpid(), request.view.me.side)
            return request.default
    """
    entrants = {name: save(f"{name}/bot.py", spy) for name in "ab"}
    run_tournament(entrants, 2, scenarios=yard(), out="out")
    printed = "".join(path.read_text() for path in Path("out").rglob("stderr.txt"))
    sightings = set(re.findall(r"as (\d+) (\w+)", printed))
    assert len({pid for pid, _ in sightings}) == len(sightings) == 4


@pytest.mark.parametrize(
    ("code", "evidence"),
    [
        (RAISER, "ValueError: jammed"),
        ("import os\ndef decide(request):\n    os._exit(0)", "exited with status 0"),
        ("def decide(request):\n    9**9**9", "timeout"),
    ],
)
def test_a_broken_entrant_forfeits_two_fights_of_each_scenario_and_the_rest_unplayed(
    code, evidence
):
    terms = Terms(deadline=0.2 if evidence == "timeout" else 60)
    entrants = {"broken": save("bot.py", code), "idle": "idle"}
    table = run_tournament(entrants, 70, scenarios=[yard(), yard()], out="out", terms=terms)
    broken, idle = by_name(table)["broken"], by_name(table)["idle"]
    assert (table.fights, table.unplayed) == (280, 276)
    assert (broken.losses, broken.forfeits, broken.faults) == (280, 280, 12)
    assert (idle.wins, idle.forfeits, idle.faults) == (280, 0, 0)
    assert evidence in Path("out/entrants/broken/faults.txt").read_text()


@pytest.mark.parametrize(
    ("code", "evidence"),
    [("import nothing", "No module named 'nothing'"), ("def decide(:", "SyntaxError")],
)
def test_a_named_bot_that_cannot_be_imported_plays_no_fight(code, evidence):
    entrants = {"broken": save("a/bot.py", code), "idle": "idle"}
    table = run_tournament(entrants, 70, scenarios=yard(), out="out")
    assert (table.fights, [each.score for each in table.standings]) == (0, [None, None])
    assert evidence in Path("out/entrants/broken/faults.txt").read_text()


def test_a_bot_for_another_seat_that_cannot_be_imported_is_bad_input():
    agents = {"cy": save("bot.py", "import nothing")}
    with pytest.raises(InputError, match="seated with --agent, can't be loaded"):
        run_tournament(["idle", "random"], 1, scenarios=yard(DEPUTY), agents=agents)


def needs_friends(request):
    assert request.view.allies
    return next((each for each in request.options if each.kind == "attack"), request.default)


def test_forfeits_are_counted_by_scenario_whatever_their_order():
    entrants, arenas = {"bot": needs_friends, "random": "random"}, ["arena-1v1", "arena-3v3"]
    one, other = (
        run_tournament(entrants, 5, scenarios=each, seed=1) for each in (arenas, arenas[::-1])
    )
    assert one == other
    assert by_name(one)["bot"].forfeits == 10
    assert by_name(one)["bot"].wins > 0


def test_an_entrants_losses_hold_nothing_of_a_rivals(sixgun):
    plan = save("plan.toml", 'turn = [{ name = "TOP SECRET", do = "attack" }]')
    sly = """\
        def decide(request):
            request.note("TOP SECRET")
            assert request.view.round > 1, "TOP SECRET"
            return next((it for it in request.options if it.kind == "attack"), request.default)
    """
    mine = save("me/bot.py", IDLER.replace("    return", "    request.note('my own')\n    return"))
    entrants = (f"me={mine}", f"plan={plan}", f"sly={save('TOP SECRET/bot.py', sly)}")
    sixgun("tournament", *entrants, "--scenario", yard(), "-n", 5, "--seed", 1, "--out", "out")
    losses = sorted(Path("out/entrants/me").glob("lost-to-*"))
    assert len(losses) == 2
    assert '"cause":"crash"' in losses[1].read_text()
    for loss in losses:
        assert "SECRET" not in loss.read_text()
        assert "my own" in sixgun("why", loss).stdout
        sixgun("replay", loss, "--verify")


def raises(request):
    raise ValueError


def test_broken_entrants_cost_the_others_nothing_and_win_nothing_from_each_other():
    sound = {name: name for name in BUILT_INS}
    alone = run_tournament(sound, 5, scenarios=yard(), seed=1)
    table = run_tournament(sound | {"x": raises, "y": raises}, 5, scenarios=yard(), seed=1)
    for name, against in alone.crosstable.items():
        assert against.items() <= table.crosstable[name].items()
    assert by_name(table)["x"].wins == by_name(table)["y"].wins == 0


def test_a_mute_entrant_forfeits_even_where_fights_end_before_its_third_fault():
    brief = open_scenario(yard(), {"rules.max_rounds": 1})
    table = run_tournament({"mute": raises, "idle": "idle"}, 20, scenarios=brief)
    assert table.unplayed >= 36


def fails_in(*fights):
    """A bot for one seat, which is made once a fight."""
    made = []

    class Bot:
        def __init__(self):
            made.append(self)
            self.jammed = len(made) in fights

        def decide(self, request):
            return None if self.jammed else request.default

    return Bot


@pytest.mark.parametrize(("fights", "forfeits"), [((1, 3, 5), 3), ((3, 4), 10), ((2, 3), 11)])
def test_only_forfeits_running_end_a_pairing_even_across_batches(monkeypatch, fights, forfeits):
    monkeypatch.setattr(settings, "_SHORTEST_BATCH", 3)
    table = run_tournament({"bot": fails_in(*fights), "idle": "idle"}, 6, scenarios=yard())
    assert (table.fights, by_name(table)["bot"].forfeits) == (12, forfeits)


def test_an_entrants_output_is_kept_for_it_alone_up_to_a_limit(sixgun):
    loud = "print('first \\x1b[2J')\nprint('x' * 3_000_000)\nprint('last')\n" + SHOOTER
    entrants = (f"loud={save('a/bot.py', loud)}", f"quiet={save('b/bot.py', IDLER)}")
    done = sixgun("tournament", *entrants, "--scenario", yard(), "-n", 1, "--out", "out")
    kept = Path("out/entrants/loud/stderr.txt").read_text()
    assert kept.count("first \\x1b[2J") == kept.count("last") == 2
    assert len(kept) < 40_000
    assert Path("out/entrants/quiet/stderr.txt").read_text() == ""
    assert "xxx" not in done.stdout + done.stderr


def test_strict_stops_and_stores_nothing_of_the_fault(sixgun):
    argv = ("tournament", save("bot.py", RAISER), "idle", "-n", 1, "--out", "out")
    assert "ValueError: jammed" in sixgun(*argv, "--strict", status=1).stderr
    with closing(sqlite3.connect("out/results.sqlite")) as results:
        assert results.execute("SELECT count(*) FROM fights").fetchone() == (0,)


@pytest.mark.parametrize(
    ("entrants", "more", "complaint"),
    [
        (["idle"], "", "from 2 to 200 entrants, not 1"),
        (["entris/"], "", "entris/: no such folder"),
        (["idle", "IDLE"], "", "NAME=AGENT"),
        (["idle", "me="], "", "expected AGENT or NAME=AGENT"),
        (["idle", "me=human"], "", "only in play"),
        (["a.py", "b.py"], "", "a.py: no such file\nb.py: no such file"),
        (["idle", "random"], THIRD_SIDE, "exactly two sides"),
        (["idle", raises], "", "by name or file"),
    ],
)
def test_bad_input_is_refused_before_a_folder_is_made(entrants, more, complaint):
    with pytest.raises(InputError, match=complaint):
        run_tournament(entrants, scenarios=yard(more), out="out")
    assert not Path("out").exists()


def test_the_faults_of_other_seats_are_kept_and_warned_of(sixgun):
    flags = ("--scenario", yard(DEPUTY), "--agent", f"cy={save('bot.py', RAISER)}", "--out", "out")
    argv = ("tournament", "a=idle", "b=idle", "-n", 1, *flags)
    assert "bot.py, seated with --agent, made 6 faults" in sixgun(*argv).stderr
    table = sixgun.json(*argv)
    assert table["other_faults"] == {"bot.py": 6}
    assert [each["faults"] for each in table["standings"]] == [0, 0]


def test_names_in_any_script_have_folders_of_their_own():
    names = ["Иван", "李", "अर्जुन", "\U00020000" * 60, "!", "?"]
    table = run_tournament(dict.fromkeys(names, "random"), 1, scenarios=yard(), out="out")
    folders = [by_name(table)[name].folder.removeprefix("entrants/") for name in names]
    assert folders == ["иван", "李", "अर्जुन", "\U00020000" * 25, "unnamed", "unnamed-2"]
    assert {path.name for path in Path("out/entrants").iterdir()} == set(folders)
