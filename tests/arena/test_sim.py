import os
import shlex
from collections import Counter
from pathlib import Path

import pytest

from sixgun.arena import Bulk, open_scenario, run_fight, simulate
from sixgun.engine import InputError, StrictFault
from sixgun.engine.log.reader import read_log
from sixgun.engine.terms import Terms
from support.arena import HANGER, RAISER, YARD, save, yard

TACTICS = """\
fallback = "idle"
turn = [
  { name = "run for it", if = "round >= 99", do = "flee" },
  { name = "shoot", do = "attack" },
]
"""
HERE = Bulk(workers=1)


def test_the_odds_are_those_of_the_fights_that_run_plays():
    scenario = open_scenario(yard(), {"bart.count": 2, "ada.skills.guns": 5})
    odds = simulate(scenario, 60, seed=400, bulk=HERE)
    results = [run_fight(scenario, seed=seed) for seed in range(400, 460)]

    winners = Counter(result.winner for result in results)
    assert odds.wins == {"law": winners["law"], "gang": winners["gang"]}
    assert odds.draws == winners[None]
    assert odds.decisions == sum(result.decisions for result in results)
    assert odds.rounds.histogram == Counter(result.rounds for result in results)
    assert odds.rounds.p50 == sorted(result.rounds for result in results)[29]
    for name, he in odds.combatants.items():
        fates = [result.combatants[name] for result in results]
        assert he.taken_out == odds.taken_out[name] == sum(f.status == "taken_out" for f in fates)
        assert he.hits == sum(fate.hits for fate in fates)
        assert he.consequences["mild"] == sum(fate.consequences.count("mild") for fate in fates)

    down = [
        sum(he.side == "gang" and he.status == "taken_out" for he in result.combatants.values())
        for result in results
    ]
    assert odds.sides["gang"].down == [down.count(toll) for toll in (0, 1, 2)]
    assert odds.sides["gang"].wipes == down.count(2) > 0
    assert odds.examples["wipe:gang"] == 400 + down.index(2)
    assert odds.examples["win:gang"] == next(r.seed for r in results if r.winner == "gang")


def test_a_side_that_never_wins_is_still_listed(sixgun):
    odds = sixgun.json("sim", yard(), "-n", 20, "--agent", "law=idle", "--agent", "gang=idle")
    assert odds["wins"]["law"] + odds["wins"]["gang"] + odds["draws"] == odds["fights"] == 20
    odds = sixgun.json(
        "sim", yard(), "-n", 20, "--set", "ada.skills.guns=-2", "--agent", "law=idle"
    )
    assert odds["wins"]["law"] == odds["intervals"]["law"][0] == 0
    assert odds["intervals"]["law"][1] == pytest.approx(0.161, abs=0.001)
    assert isinstance(odds["seed"], int)


def test_rules_that_never_fired_are_counted_too():
    save("fights/plan.toml", TACTICS)
    scenario = save("fights/yard.toml", YARD + 'agent = "plan.toml"\n')
    fired = simulate(scenario, 30, seed=1, bulk=HERE).fired["plan.toml"]
    halves = [simulate(scenario, 15, seed=seed, bulk=HERE).fired["plan.toml"] for seed in (1, 16)]
    assert fired["run for it"] == 0
    assert fired["shoot"] == sum(half["shoot"] for half in halves) > 30


def test_the_command_that_is_suggested_plays_the_wipe(sixgun):
    text = sixgun("sim", yard(), "-n", 40, "--set", "Ada.skills.guns=1", "--rules", "wild").stdout
    suggested = shlex.split(text.splitlines()[-1].partition("sixgun ")[2])
    assert "wild" in suggested
    assert sixgun.json(*suggested)["combatants"]["Ada"]["status"] == "taken_out"


def test_an_ascii_terminal_gets_ascii_bars_and_no_progress(sixgun):
    scenario = save("yard.toml", YARD.replace("Ada", "Añá 花"))
    done = sixgun("sim", scenario, "-n", 20, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "###" in done.stdout
    assert "\\u2588" not in done.stdout
    assert done.stderr == ""


def test_actors_and_logs_change_nothing():
    plain = simulate(yard(), 12, seed=5, bulk=HERE)
    assert simulate(yard(), 12, seed=5, bulk=Bulk(workers=1, actors=True, logs="my logs")) == plain
    endings = [read_log(path).ending for path in Path("my logs").iterdir()]
    assert sorted(ending.seed for ending in endings) == list(range(5, 17))
    assert sum(ending.winner == "law" for ending in endings) == plain.wins["law"]


def test_a_function_can_be_seated_and_stays_in_this_process():
    asked = []
    odds = simulate(
        yard(),
        5,
        agents={"law": lambda request: asked.append(1) or request.default},
        bulk=Bulk(workers=2),
    )
    assert 0 < len(asked) < odds.decisions


def test_faults_are_counted_and_lead_to_a_seed(sixgun):
    done = sixgun("sim", yard(), "-n", 3, "--seed", 8, "--agent", f"law={save('bot.py', RAISER)}")
    assert "--seed 8 --agent law=bot.py --strict" in done.stderr


def test_strict_stops_at_the_first_fault_and_keeps_its_log():
    agents, bulk = {"law": save("bot.py", RAISER)}, Bulk(workers=2, logs="logs")
    with pytest.raises(StrictFault, match=r"(?s)ValueError: jammed.*--seed 30$"):
        simulate(yard(), 200, seed=30, agents=agents, terms=Terms(strict=True), bulk=bulk)
    assert os.listdir("logs") == ["yard-30.jsonl"]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"fights": 0}, "from 1 to"),
        ({"seed": 2**63 - 2}, "would pass the last"),
        ({"agents": {"law": "human"}}, "only in play, run and trail"),
        ({"agents": {"lav": "idle"}}, "did you mean 'law'"),
        ({"agents": {"law": "gone.py"}}, "no such file"),
        ({"agents": {"law": "gone.bots:Kid"}}, "no such module"),
        ({"agents": {"law": "cmd:no-such-program"}}, "no such command"),
    ],
)
def test_bad_input_is_refused_before_any_fight(options, complaint):
    with pytest.raises(InputError, match=complaint):
        simulate(yard(), **options, bulk=Bulk(logs="logs"))
    assert not Path("logs").exists()


@pytest.mark.parametrize("command", [("sim",), ("sweep", "--vary", "preset=wild,frontier")])
def test_a_bot_that_only_hangs_ends_the_run_with_a_message(sixgun, command):
    flags = ("--agent", f"law={save('bot.py', HANGER)}", "--deadline", 0.02)
    done = sixgun(*command, yard(), *flags, status=2)
    assert "bot.py only hangs" in done.stderr
    assert "time.sleep(600)" in done.stderr


def test_a_bot_that_is_sometimes_late_is_played_to_the_end():
    slow = (
        "import time\ndef decide(r):\n    time.sleep(9 * (r.view.round == 2))\n    return r.default"
    )
    scenario = open_scenario(yard(), {"rules.max_rounds": 3})
    agents = {"law": save("bot.py", slow), "gang": "idle"}
    odds = simulate(scenario, 35, agents=agents, terms=Terms(deadline=0.1), bulk=HERE)
    assert odds.faults >= odds.fights == 35


def test_a_bot_that_fails_to_import_is_bad_input(sixgun):
    done = sixgun("sim", yard(), "--agent", f"law={save('bot.py', 'import nothing')}", status=2)
    assert "bot.py, line 1: the bot failed to import" in done.stderr
    assert "Traceback" not in done.stderr
