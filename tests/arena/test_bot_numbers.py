import os
from pathlib import Path

import pytest

from sixgun.agents import tunable
from sixgun.agents.numbers.declarations import declarations_in
from sixgun.arena import Bulk, InputError, compare, run_tournament, simulate, sweep, tune
from sixgun.arena.tournament.entrants import enter
from support.arena import save, yard

BOT = """\
import os
from sixgun.agents import tunable

with open("pids", "a") as pids:
    print(os.getpid(), file=pids)
é, WAIT, SPARE = 0, tunable("wait", 11, 0, 12), tunable("spare", 0.5, low=0, high=1)  # Rounds.

def decide(request):
    attacks = [option for option in request.options if option.kind == "attack"]
    return attacks[0] if attacks and request.view.round > WAIT else request.default
"""
ONE_WORKER = Bulk(workers=1)


def test_in_the_callers_process_a_number_is_as_written():
    assert tunable("wait", 3, 0, 9) == 3


def test_set_and_vary_and_the_bots_name_all_reach_a_number(sixgun):
    bot, seats = save("bot.py", BOT), {"law": "bot.py", "gang": "idle"}
    swept = sweep(yard(), {"Law.agent.WAIT": [0, 12]}, 6, seed=1, agents=seats, bulk=ONE_WORKER)
    eager, never = swept.points
    assert eager.wins["law"] > never.wins["law"] == 0
    assert eager.combatants["Ada"].agent == "bot.py:WAIT=0"

    flags = ("--agent", f"law={bot}", "--agent", "gang=idle", "--set", "law.agent.wait=0")
    assert (
        sixgun.json("run", yard(), "--seed", eager.examples["win:law"], *flags)["winner"] == "law"
    )
    by_request = Bulk(workers=1, actors=True)
    seats["law"] = "bot:decide:spare=1,wait=0"
    assert simulate(yard(), 6, seed=1, agents=seats, bulk=by_request).wins == eager.wins
    assert str(os.getpid()) not in Path("pids").read_text().split()


def test_one_file_can_meet_itself_with_other_numbers():
    bot = save("bot.py", BOT)
    assert compare(f"{bot}:wait=0", bot, scenarios=yard(), seed=1, bulk=ONE_WORKER).score > 0.7
    names = [each.name for each in enter([f"{bot}:wait=0", f"slow={bot}:wait=9", "b=bot:decide"])]
    assert names == ["b", "bot.py:wait=0", "slow"]


def test_a_confined_entrant_has_its_numbers():
    bot = save("bot.py", BOT.replace('open("pids", "a")', 'open(os.devnull, "a")'))
    entries = {"slow": f"{bot}:wait=12", "quick": f"{bot}:wait=0"}
    cup = run_tournament(entries, scenarios=yard(), pairs=3, seed=1, bulk=ONE_WORKER)
    assert cup.standings[0].agent == "quick"
    assert cup.standings[0].score > 0.5


def test_tune_rewrites_only_the_numbers_that_are_not_pinned():
    Path("bot.py").write_bytes(content := BOT.replace("\n", "\r\n").encode("utf-8-sig"))
    options = {"side": "law", "fights": 500, "seed": 1, "bulk": ONE_WORKER}
    found = tune("bot.py", "idle", out="better.py", scenarios=yard(), pin=["spare"], **options)
    written = Path("better.py").read_bytes()
    wait = declarations_in(written, "better.py")["wait"].value
    assert found.improved
    assert found.changes == [f"wait: 11 -> {wait}"]
    assert written == content.replace(b'"wait", 11', b'"wait", %d' % wait)
    assert str(os.getpid()) not in Path("pids").read_text().split()


@pytest.mark.parametrize("limit", [0.02, 0.4])
def test_tune_finds_a_gain_that_no_slope_leads_to(limit):
    shy = BOT.replace("request.view.round > WAIT", f"SPARE < {limit}").replace("0.5,", "0.9,")
    options = {"side": "law", "fights": 300, "seed": 1, "bulk": ONE_WORKER, "pin": ["wait"]}
    assert tune(save("bot.py", shy), "idle", out="better.py", scenarios=yard(), **options).improved
    assert declarations_in(Path("better.py").read_bytes(), "better.py")["spare"].value < limit


@pytest.mark.parametrize(
    ("agent", "key", "value", "message"),
    [
        ("bot.py", "law.agent.wiat", 1, "did you mean 'wait'"),
        ("bot.py", "law.agent.wait", 13, "a whole number from 0 to 12, not '13'"),
        ("bot.py", "law.agent.wait", 1.5, "a whole number"),
        ("bot.py", "law.agent.spare", "nan", "a number from 0 to 1"),
        ("bot.py", "law.agent.spare", "1,wait=2", "expected a number"),
        ("bot.py", "gang.agent.wait", 1, "--agent gang=BOT.py"),
        ("sniper", "law.agent.wait", 1, "only a Python bot"),
        ("bot.py:wait=1,Wait=2", "law.agent.spare", 1, "given twice"),
        ("plain.py", "law.agent.wait", 1, "declares no numbers"),
    ],
)
def test_a_bad_value_is_refused_without_running_the_bot(agent, key, value, message):
    save("bot.py", BOT)
    save("plain.py", "")
    with pytest.raises(InputError, match=message):
        sweep(yard(), {key: [value]}, 1, agents={"law": agent})
    assert not Path("pids").exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('tunable("a", A, 0, 1)', "line 1: write out"),
        ('tunable("a", 1)', "write out"),
        ('tunable("a", True, 0, 1)', "write out"),
        ('tunable("a b", 1, 0, 1)', "one word"),
        ('agents.tunable("a", 2, 0, 1)', "needs a range"),
        ('tunable("a", 1, 0, 1)\ntunable("A", 1, 0, 1)', "line 2: 'A' is declared twice"),
        ("def", "not valid Python"),
    ],
)
def test_a_bad_declaration_is_explained(code, message):
    with pytest.raises(InputError, match=message):
        declarations_in(code.encode(), "bot.py")
