"""A tournament that grows: it plays only what is missing, and gives the table of a fresh run."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from sixgun.arena import Bulk, InputError, read_tournament, run_tournament
from sixgun.arena.reports import tournament_page
from sixgun.arena.tournament import rounds
from sixgun.engine.log import read_log
from support.arena import IDLER, SHOOTER, moody, save, yard

STORED = Path(__file__).parents[1] / "stored"


def rows(query, folder="out"):
    with closing(sqlite3.connect(Path(folder, "results.sqlite"))) as results:
        return results.execute(query).fetchall()


def week(pairs, entrants="entries", **options):
    """How many fights were played for it. Its table must be that of a fresh run."""
    options = {"scenarios": yard(), "seed": 1} | options
    shutil.rmtree("new", ignore_errors=True)
    table = run_tournament(entrants, pairs, out="out", bulk=Bulk(workers=1, logs="new"), **options)
    assert table.finished
    assert table == read_tournament("out")
    assert table == run_tournament(entrants, pairs, bulk=Bulk(workers=1), **options)
    return len(os.listdir("new"))


def tactics(name, fallback):
    save(f"entries/{name}.toml", f'fallback = "{fallback}"')


def test_each_week_plays_only_what_is_missing():
    tactics("ann", "random")
    tactics("ben", "gunslinger")
    tactics("cy/tactics", "gunslinger")
    assert week(2) == 12
    assert week(2) == 0
    tactics("al", "idle")
    assert week(2) == 12
    os.rename("entries/ben.toml", "ben.toml")
    assert week(2) == 0
    assert not list(Path("out/site").rglob("*ben*")) + list(Path("out").rglob("lost-to-ben*"))
    tactics("cy/tactics", "idle")
    assert week(2) == 8
    tactics("cy/tactics", "gunslinger")
    os.rename("ben.toml", "entries/ben.toml")
    assert week(2) == 0
    assert week(3) == 12
    assert week(1) == 0
    assert rows("SELECT count(*) FROM fights") == [(12,)]
    assert rows("SELECT count(*) FROM played") == [(44,)]


def test_a_bot_with_a_memory_gets_the_same_fights_however_n_grew():
    entrants = {"moody": moody(), "random": "random"}
    assert [week(pairs, entrants) for pairs in (3, 12, 7)] == [6, 18, 0]


def test_forfeits_running_are_those_of_a_fresh_run_as_n_grows_and_shrinks():
    tires = """\
        class Bot:
            made = 0
            def __init__(self):
                Bot.made += 1
            def decide(self, request):
                return request.default if Bot.made <= 3 else None
    """
    entrants = {"tires": save("tires/bot.py", tires), "idle": "idle"}
    assert week(8, entrants) == 5
    assert read_tournament("out").unplayed == 11
    assert week(3, entrants) == 3
    assert read_tournament("out").unplayed == 0
    assert week(4, entrants) == 1


def test_a_name_that_stands_for_another_agent_is_another_version():
    assert week(1, ["a=idle", "b=random"]) == 2
    assert week(1, ["a=gunslinger", "b=random"]) == 2
    assert week(1, ["a=idle", "b=random"]) == 0


def test_it_says_what_has_changed_and_how_much_is_left():
    for name in ("ann", "ben", "cy"):
        tactics(name, "random")
    run_tournament("entries", 1, scenarios=yard(), out="out")
    os.rename("entries/cy.toml", "entries/di.toml")
    news = []
    run_tournament("entries", 2, scenarios=yard(), out="out", tell=news.append)
    assert news[:3] == [
        "entered: di",
        "withdrawn: cy, whose fights are kept but don't count",
        "resuming in out, which has 2 of 12 fights",
    ]


def test_moving_the_folders_changes_nobody(monkeypatch):
    save("entries/ann/bot.py", SHOOTER)
    tactics("ben", "random")
    assert week(1, ["ann=entries/ann/bot.py", "ben=entries/ben.toml"]) == 2
    os.mkdir("term")
    os.rename("out", "term/out")
    monkeypatch.chdir("term")
    assert week(1, "../entries") == 0


def test_a_rewritten_bot_meets_dice_that_its_author_has_not_seen():
    tactics("ann", "random")
    for code in (IDLER, SHOOTER, IDLER):
        save("entries/ben.py", code)
        run_tournament("entries", 2, scenarios=yard(), out="out")
    assert rows("SELECT count(DISTINCT seed), count(*) FROM played") == [(4, 8)]


def test_a_latecomer_is_never_given_a_namesakes_folder():
    tactics("ann", "random")
    tactics("ben", "idle")
    run_tournament("entries", 1, scenarios=yard(), out="out")
    tactics("Ann", "gunslinger")
    table = run_tournament("entries", 1, scenarios=yard(), out="out")
    folders = {each.agent: each.folder for each in table.standings}
    assert (folders["ann"], folders["Ann"]) == ("entrants/ann", "entrants/ann-2")


FIELD = {f"{agent} {n}": agent for agent in ("idle", "random", "gunslinger") for n in range(3)}


def test_pairing_by_rating_grows_too():
    assert week(2, FIELD, pairing="rating") == 2 * 5 * 2
    assert week(5, FIELD, pairing="rating") == 3 * 5 * 2
    assert week(1, FIELD, pairing="rating") == 0
    assert all(read_tournament("out").crosstable.values()), "the first round has everybody"
    assert 0 < week(5, FIELD | {"late": "random"}, pairing="rating") < 5 * 5 * 2


@pytest.mark.parametrize("working", [0, 1, 3])
def test_pairing_by_rating_gives_no_meetings_to_those_that_cannot_be_loaded(working, sixgun):
    for name in ("al", "di", "zed"):
        save(f"entries/{name}.zip", "")
    names = ["ann", "ben", "cy"][:working]
    for name in names:
        tactics(name, "random")
    assert week(2, pairing="rating") == (8 if working == 3 else 0)
    standings = read_tournament("out").standings
    last = [(it.agent, it.rank, it.elo, it.score, it.draws) for it in standings[working:]]
    assert last == [(name, working + 1, None, None, 0) for name in ("al", "di", "zed")]
    argv = ("--scenario", yard(), "-n", 2, "--pairing", "rating", "--out", "out")
    assert sixgun("tournament", "entries", *argv).stdout.count("could not be loaded") == 3
    if working == 3:
        alone = [f"{name}=entries/{name}.toml" for name in names]
        table = run_tournament(alone, 2, scenarios=yard(), seed=1, pairing="rating")
        assert standings[:working] == table.standings


def test_a_league_that_has_grown_has_the_replays_of_a_fresh_run():
    entrants = ["a=random", "b=random", "c=gunslinger"]
    for pairs, out in [(2, "out"), (4, "out"), (10, "out"), (10, "fresh")]:
        run_tournament(entrants, pairs, scenarios=yard(), seed=1, out=out)
    assert rows("SELECT count(*) FROM logs WHERE pair >= 2") > [(0,)]
    assert sorted(os.listdir("out/site/replays")) == sorted(os.listdir("fresh/site/replays"))


def test_what_a_file_manager_leaves_behind_changes_nobody():
    save("entries/ann/bot.py", SHOOTER)
    tactics("ben", "random")
    run_tournament("entries", 1, scenarios=yard(), out="out")
    for name in ("Thumbs.db", "ann/Thumbs.db", "ann/art/Desktop.ini", "ann/~$essay.docx"):
        save(f"entries/{name}", "clutter")
    news = []
    run_tournament("entries", 1, scenarios=yard(), out="out", tell=news.append)
    assert news[0] == "resuming in out, which has 2 of 2 fights"


def test_pairing_by_rating_is_resumed_in_the_middle_of_a_round(monkeypatch):
    def stop(done, total):
        if done >= 15:
            raise KeyboardInterrupt

    monkeypatch.setattr(rounds, "LOGGED_MEETINGS", 4)
    options = {"scenarios": yard(), "seed": 1, "pairing": "rating", "out": "out"}
    with pytest.raises(KeyboardInterrupt):
        run_tournament(FIELD, 3, bulk=Bulk(workers=1, progress=stop), **options)
    assert week(3, FIELD, pairing="rating") == 15
    assert rows("SELECT count(*) FROM logs") == [(8,)]


def test_a_round_robin_too_large_points_to_pairing_by_rating():
    with pytest.raises(InputError, match="not 201; --pairing rating takes 1000"):
        run_tournament({str(number): "idle" for number in range(201)})


def test_a_folder_of_format_1_grows():
    shutil.copytree(STORED / "tournament-format-1-with-data", ".", dirs_exist_ok=True)
    save("mood.txt", "angry")
    before, logs = rows("SELECT * FROM fights"), rows("SELECT log FROM replays ORDER BY 1")
    entrants = ["x=cmd:python3 -S x.py mood.txt", "idle", "random", "late=random"]
    table = run_tournament(entrants, 2, out="out", bulk=Bulk(workers=1, logs="new"))
    assert (table.fights, len(os.listdir("new"))) == (48, 36)
    assert set(before) < set(rows("SELECT * FROM fights"))
    assert set(logs) < set(rows("SELECT log FROM logs"))
    for loss in Path("out/entrants/idle").glob("lost-to-*"):
        log = read_log(loss)
        winners = [each.name for each in log.header.combatants if each.side == log.ending.winner]
        assert log.header.agents[winners[0]] != "idle"


def test_a_folder_from_0_2_0_opens_as_it_was_and_carries_on():
    shutil.copytree(STORED / "tournament-0.2.0", ".", dirs_exist_ok=True)
    stored, played = read_tournament("out"), rows("SELECT * FROM played")
    assert msgspec.json.decode(msgspec.json.encode(stored)) == json.loads(
        Path("out/standings.json").read_text()
    )
    assert "could not be loaded" in tournament_page(stored)

    def carry_on(loose):
        entrants = ["entries", "ann=ann/bot.py", f"loose={loose}", "broken=broken.py"]
        options = {"scenarios": "yard.toml", "agents": {"cy": "deputy/bot.py"}, "out": "out"}
        table = run_tournament(entrants, 1, **options)
        assert rows("SELECT * FROM played") == played
        return table

    table = carry_on("loose.py")
    assert [each.agent for each in table.paired] == ["ann", "idle"]
    os.mkdir("loose")
    for name in ("loose.py", "helper.py"):
        os.rename(name, f"loose/{name}")
    table = carry_on("loose/loose.py")
    assert [each.agent for each in table.paired] == ["ann", "loose", "idle"]
    for name in ("ann", "loose", "idle"):
        assert table.crosstable[name].items() < stored.crosstable[name].items()


KILLED_UPGRADE = """\
import os, shutil, sys
from itertools import count
from pathlib import Path
from sixgun.arena.tournament.database import writing

for last in count(1):
    folder = shutil.copytree(sys.argv[1], Path(f"killed-{last}"))
    if not os.fork():
        with writing(folder) as database:
            steps = count(1)
            database._db.set_trace_callback(lambda _: next(steps) == last and os._exit(9))
            database.upgrade()
        os._exit(0)
    if not os.wait()[1]:
        print(folder)
        break
"""


def test_an_upgrade_killed_at_any_statement_loses_nothing():
    old = shutil.copytree(STORED / "tournament-format-1", "old")
    untouched = Path(old, "results.sqlite").read_bytes()
    table = read_tournament(old)
    assert Path(old, "results.sqlite").read_bytes() == untouched
    command = [sys.executable, "-c", KILLED_UPGRADE, old]
    whole = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    folders = list(Path().glob("killed-*"))
    assert len(folders) > 30
    for folder in folders:
        assert read_tournament(folder) == table
        kept = "logs" if rows("PRAGMA user_version", folder) == [(2,)] else "replays"
        counts = [
            rows(f"SELECT count(*) FROM {each}", folder) for each in (kept, "faults", "stderr")
        ]
        assert counts == [[(3,)], [(10,)], [(2,)]]
    assert rows("SELECT count(*) FROM played", whole) == [(18,)]
