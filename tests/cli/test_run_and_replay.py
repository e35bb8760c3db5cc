import json
import os
import re
import resource
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest

from support.fights import STREET, street_file

RESULT_KEYS = {"winner", "reason", "rounds", "seed", "decisions", "faults", "combatants"}


@pytest.fixture(autouse=True)
def _street(_in_an_empty_folder):
    street_file()


def without_clock(path):
    return re.sub(rb',"timestamp":"[^"]*"', b"", Path(path).read_bytes())


def test_run_narrates_and_logs_under_logs_with_a_fresh_seed(sixgun):
    told = sixgun("run", "street.toml").stdout
    (log,) = Path("logs").iterdir()
    seed = json.loads(log.read_text().splitlines()[0])["seed"]
    assert "Showdown: Ada v. Bart" in told
    assert told.endswith(f"Seed {seed}. Log: {log}\n")
    assert told.startswith(sixgun("replay", log).stdout)


def test_a_second_run_of_a_seed_keeps_the_first_log(sixgun):
    sixgun("run", "street.toml", "--seed", 1)
    sixgun("run", "street.toml", "--seed", 1)
    assert {log.name for log in Path("logs").iterdir()} == {"street-1.jsonl", "street-1-2.jsonl"}


def test_run_and_replay_give_the_same_json(sixgun):
    ran = sixgun.json("run", "street.toml", "--seed", 3, "--log", "a b/my log.jsonl")
    replayed = sixgun.json("replay", "a b/my log.jsonl", "--verify")
    assert {key: ran[key] for key in RESULT_KEYS} == {key: replayed[key] for key in RESULT_KEYS}
    assert set(ran["combatants"]) == {"Ada", "Bart", "Hand 1", "Hand 2"}
    assert "taken_out" in {each["status"] for each in ran["combatants"].values()}


@pytest.mark.parametrize("preset", ["frontier", "staircase"])
def test_a_seed_gives_the_same_log_in_any_process_with_any_hash_seed(sixgun, preset):
    flags = ["--seed", 7, "--rules", preset, "--set", "opening.kind=duel", "--agent", "hand=random"]
    for hash_seed in "012":
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        sixgun("run", "street.toml", *flags, "--log", hash_seed, env=env)
    assert without_clock("0") == without_clock("1") == without_clock("2")


def test_a_combatants_agent_beats_its_sides_in_either_order(sixgun):
    seats = ["--agent", "hand 2=idle", "--agent", "OUTLAWS=random", "--set", "bart.agent=idle"]
    sixgun("run", "street.toml", *seats, "--log", "log")
    assert json.loads(Path("log").read_text().splitlines()[0])["agents"] == {
        "Ada": "gunslinger",
        "Bart": "idle",
        "Hand 1": "random",
        "Hand 2": "idle",
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "hihg-noon"], "did you mean 'high-noon'?"),
        (["run", "missing.toml"], "missing.toml: No such file"),
        (["run", "street.toml", "--agent", "law=gunsliner"], "did you mean 'gunslinger'?"),
        (["run", "street.toml", "--agent", "lwa=idle"], "did you mean 'law'?"),
        (["run", "street.toml", "--agent", "idle"], "expected WHO=AGENT"),
        (["run", "street.toml", "--set", "ada.skills.gun=3"], "did you mean 'guns'?"),
        (["run", "street.toml", "--rules", "wild"], 'a showdown needs harm = "stress"'),
        (["run", "street.toml", "--deadline", "nan"], "expected seconds"),
        (["run", "street.toml", "--log", "street.toml"], "is not a log"),
        (["run", "street.toml", "--log", "/dev/full"], "No space left"),
        (["replay", "street.toml"], "not a sixgun log"),
        (["replay", "."], "Is a directory"),
        (["run", "street.toml", "--set", "weapons.revolvr.skill=guns"], "nobody carries 'revolvr'"),
        (["rnu"], "did you mean 'run'?"),
    ],
)
def test_bad_input_gets_status_2_and_the_fix(sixgun, arguments, message):
    done = sixgun(*arguments, status=2)
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert not Path("logs").exists()


def test_strict_stops_with_the_bots_traceback_and_status_1(sixgun):
    Path("bot.py").write_text("def decide(request):\n    return 1 / 0\n")
    done = sixgun(
        "run", "street.toml", "--agent", "law=bot.py", "--strict", "--log", "log", status=1
    )
    assert "line 2, in decide" in done.stderr
    assert "ZeroDivisionError" in done.stderr
    sixgun("replay", "log", "--verify")


def test_a_tampered_log_fails_to_verify_with_status_1(sixgun):
    sixgun("run", "street.toml", "--seed", 1, "--log", "log")
    Path("log").write_text(Path("log").read_text().replace('"hit":false', '"hit":true', 1))
    assert "but the rules give" in sixgun("replay", "log", "--verify", status=1).stderr


def test_a_log_cut_mid_line_replays_up_to_the_cut_and_says_so(sixgun):
    sixgun("run", "street.toml", "--seed", 1, "--log", "log")
    lines = Path("log").read_text().splitlines()
    Path("log").write_text("\n".join(lines[:40]) + "\n" + lines[40][:20])
    told = sixgun("replay", "log").stdout
    assert "Showdown: Ada v. Bart" in told
    assert "stops in the middle of line 41" in told
    summary = sixgun.json("replay", "log", "--verify")
    assert (summary["reason"], summary["cut_off"]) == ("interrupted", True)


@pytest.mark.parametrize("wait", ["await trio.sleep(600)", "time.sleep(600)"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_a_valid_log_and_no_traceback(sixgun, wait, stop):
    Path("bot.py").write_text(f"import time, trio\nasync def decide(_):\n  print('here')\n  {wait}")
    command = [*sixgun.argv, "run", "street.toml", "--agent", "hand=bot.py", "--log", "log"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--deadline", "0"], **pipes) as process:
        assert process.stderr.readline() == "here\n"
        process.send_signal(stop)
        assert process.stderr.read() == "sixgun: interrupted\n"
    assert process.returncode == 130
    assert sixgun.json("replay", "log", "--verify")["reason"] == "interrupted"


def test_names_are_printed_as_text(sixgun):
    street_file(STREET.replace("Ada", r"\u001b[2J[bold]{x}\u009b"))
    told = sixgun("run", "street.toml", "--log", "log").stdout + sixgun("replay", "log").stdout
    assert r"\x1b[2J[bold]{x}\x9b" in told
    assert not {"\x1b", "\x9b"} & set(told)


def test_an_ascii_terminal_gets_other_scripts_spelled_out(sixgun):
    street_file(STREET.replace("Ada", "Zoë"))
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert r"Zo\xeb" in sixgun("run", "street.toml", env=env).stdout
    assert "Zoë" in sixgun.json("run", "street.toml", env=env)["combatants"]


def test_a_closed_pipe_ends_quietly(sixgun):
    endless = ["--agent", "law=idle", "--agent", "outlaws=idle", "--set", "rules.max_rounds=5000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*sixgun.argv, "run", "street.toml", *endless], **pipes) as process:
        assert process.stdout.readline() == b"Street\n"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_where_no_log_can_be_kept_the_fight_is_still_played(sixgun):
    Path("logs").write_text("not a folder")
    done = sixgun("run", "street.toml", "--json")
    assert "no log is kept" in done.stderr
    assert json.loads(done.stdout)["log"] is None


def test_list_and_version(sixgun):
    shelves = sixgun.json("list")
    assert "high-noon" in [entry["name"] for entry in shelves["scenarios"]]
    assert {"idle", "random", "search", "human"} <= {entry["name"] for entry in shelves["agents"]}
    assert "gatling" in sixgun("list").stdout
    said = sixgun("--version").stdout
    assert re.fullmatch(r"sixgun \d+\.\d+\.\d+ \((compiled|pure Python)\)\n", said)


def test_a_strict_stop_still_gives_one_json_document(sixgun):
    Path("bot.py").write_text("def decide(request):\n    return None\n")
    result = sixgun.json("run", "street.toml", "--agent", "law=bot.py", "--strict", status=1)
    assert (result["reason"], result["faults"]) == ("interrupted", 1)


def test_what_a_bot_leaves_running_spoils_neither_the_json_nor_the_exit(sixgun):
    Path("bot.py").write_text(
        "import threading, time\n"
        "def chatter():\n"
        "    while True:\n"
        "        print('still here', flush=True)\n"
        "        time.sleep(0.05)\n"
        "threading.Thread(target=chatter).start()\n"
        "def decide(request):\n"
        "    return request.default\n"
    )
    assert sixgun.json("run", "street.toml", "--agent", "law=bot.py")["faults"] == 0


@pytest.mark.parametrize(
    "body", ["await trio.to_thread.run_sync(time.sleep, 600)", "sum(itertools.count())"]
)
def test_a_bot_that_cannot_be_broken_into_just_times_out(sixgun, body):
    Path("bot.py").write_text(f"import itertools, time, trio\nasync def decide(_):\n    {body}\n")
    flags = ["--agent", "law=bot.py", "--deadline", 0.1, "--max-faults", 2, "--log", "log"]
    result = sixgun.json("run", "street.toml", *flags)
    assert (result["winner"], result["faults"]) == ("outlaws", 2)
    assert Path("log").read_text().count('"cause":"timeout"') == 2
    sixgun("replay", "log", "--verify")


def test_a_standoff_can_replace_another_opening(sixgun):
    assert "Beat 1." in sixgun("run", "street.toml", "--set", "opening.kind=standoff").stdout


def test_accents_in_a_title_and_a_path_survive_an_ascii_locale(sixgun):
    street_file(STREET.replace('"Street"', '"Cañón"'))
    Path("josé.py").write_text("def decide(request):\n    return request.default\n")
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = sixgun.json("run", "street.toml", "--seed", 1, "--agent", "law=josé.py", env=env)
    assert (result["log"], result["faults"]) == ("logs/canon-1.jsonl", 0)


def test_an_empty_tactics_file_is_refused(sixgun):
    Path("empty.toml").write_text("# To do.\n")
    assert "is empty" in sixgun("run", "street.toml", "--agent", "law=empty.toml", status=2).stderr


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["run", "street.toml"]])
def test_a_full_disk_under_standard_output_is_one_line_and_status_2(sixgun, arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*sixgun.argv, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (2, b"sixgun: output: No space left on device\n")


def test_a_page_that_cannot_be_finished_leaves_the_old_one_whole(sixgun):
    sixgun("run", "street.toml", "--seed", 1, "--log", "log")
    sixgun("replay", "log", "--html", "page.html")
    whole = Path("page.html").read_bytes()
    cramped = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (5000, 5000))
    sixgun("replay", "log", "--html", "page.html", status=2, preexec_fn=cramped)
    assert Path("page.html").read_bytes() == whole
    assert sorted(os.listdir()) == ["log", "page.html", "street.toml"]
