"""`sim --from`: a logged position, played out with other dice."""

from pathlib import Path

import pytest

from sixgun.arena import run_fight
from sixgun.engine.events import TakenOut
from sixgun.engine.log import read_log

FROM = ("sim", "--from", "fight.jsonl", "-n", "60", "--seed", "1")


@pytest.fixture(autouse=True)
def log():
    agents = {"north": lambda request: request.default, "South Rifle": "coward"}
    run_fight("arena-3v3", seed=3, agents=agents, log="fight.jsonl")
    return read_log(Path("fight.jsonl"))


def test_the_fallen_stay_down_and_the_rest_is_fought_afresh(sixgun, log):
    fall = next(line for line in log.lines if isinstance(line.event, TakenOut))
    odds = sixgun.json(*FROM, "--round", str(fall.round + 1))
    assert odds["combatants"][fall.event.actor]["taken_out"] == 60
    assert odds["rounds"]["min"] > fall.round
    assert len(odds["rounds"]["histogram"]) > 1


def test_the_logs_agents_keep_their_seats_unless_they_are_code_or_replaced(sixgun):
    odds = sixgun.json(*FROM, "--round", "1", "--agent", "South Captain=idle")
    agents = [each["agent"] for each in odds["combatants"].values()]
    assert sorted(agents) == ["coward", "gunslinger", "idle", *["tactician"] * 3]
    said = sixgun(*FROM, "--round", "1").stdout
    assert "with tactician playing for North" in said
    assert "e.g. seed" not in said


def test_workers_and_a_bot_by_name_give_the_same_odds(sixgun):
    Path("bot.py").write_text("from sixgun.agents.gunslinger import gunslinger as decide\n")
    wins = [
        sixgun.json(*FROM, "--round", "2", "--agent", f"north={agent}", "--workers", workers)[
            "wins"
        ]
        for agent, workers in [("gunslinger", "1"), ("gunslinger", "2"), ("bot.py", "1")]
    ]
    assert wins[0] == wins[1] == wins[2]


def test_without_a_round_it_goes_on_from_where_the_log_stops(sixgun, log):
    lines = Path("fight.jsonl").read_text().splitlines(keepends=True)
    fall = next(line for line in log.lines if isinstance(line.event, TakenOut))
    Path("fight.jsonl").write_text("".join(lines[: fall.number]))
    assert sixgun.json(*FROM)["combatants"][fall.event.actor]["taken_out"] == 60


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (FROM, "over by then; give --round N, from 0 to"),
        ((*FROM, "--round", "99"), "past its last round"),
        ((*FROM, "--round", "1", "wolves"), "a scenario would make it another"),
        ((*FROM, "--round", "1", "--rules", "wild"), "--rules or --set would make it another"),
        ((*FROM, "--round", "1", "--logs", "out"), "drop --logs"),
        (("sim", "wolves", "--round", "1"), "--round goes with --from"),
        (("sim",), "Give a SCENARIO"),
    ],
)
def test_what_cannot_be_played_out_is_refused(sixgun, words, complaint):
    assert complaint in sixgun(*words, status=2).stderr
