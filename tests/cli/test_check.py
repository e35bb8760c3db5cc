import sys
from pathlib import Path

import pytest

from sixgun.agents.catalogue import load_agent
from sixgun.agents.testing.positions import KINDS
from sixgun.arena import open_scenario
from sixgun.cli.check_in_scenarios import parts_in
from sixgun.cli.checking import check
from sixgun.engine import InputError
from support.fights import STREET
from support.tactics import BUSHWHACKER

RULES = """
turn = [{ name = "empty", if = "ammo = 0", do = "reload" }, { name = "fire", do = "attack" }]
answers.challenge = "refuse"
"""


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def outcome(test):
    report = check(write("t.toml", f"{RULES}[[test]]\n{test}"), None)
    return report.verdict, "\n".join(finding.message for finding in report.findings)


def test_every_kind_of_file_in_one_go(sixgun):
    files = [write("my street.toml", STREET), write("b.toml", BUSHWHACKER), "sniper", "high-noon"]
    reports = sixgun.json("check", *files, "mercy", "idle")["files"]
    kinds = ["scenario", "tactics", "tactics", "scenario", "trail", "bot"]
    assert [(each["kind"], each["verdict"]) for each in reports] == [(it, "ok") for it in kinds]


def test_all_files_are_reported_and_the_worst_sets_the_status(sixgun):
    dead = write("dead.toml", 'turn = [{ do = "defend" }, { name = "late", do = "flee" }]')
    assert "turn[1] 'late': it can never fire" in sixgun("check", dead, status=1).stdout
    done = sixgun("check", write("typo.toml", "turns = []"), "nope.toml", dead, "coward", status=2)
    assert "did you mean 'turn'?" in done.stderr
    assert "nope.toml: No such file" in done.stderr
    assert "dead.toml: FAILED" in done.stdout
    assert "coward: ok" in done.stdout
    assert sixgun.json("check", "typo.toml", status=2)["ok"] is False


@pytest.mark.parametrize(
    ("test", "verdict", "message"),
    [
        ('expect.rustler = "attack Sheriff"', "ok", ""),
        ('expect.law = "fire"', "ok", ""),
        ('set.rustler.start.ammo.revolver = 0\nexpect.rustler = ["empty", "reload"]', "ok", ""),
        ('expect.rustler = "reload"', "failed", "chose: attack Sheriff (revolver)\nempty: no"),
        ('expect.rustler = "empty"', "failed", "expected empty"),
        ('expect.rustler = "attack Deputy"', "failed", "expected attack Deputy"),
        ('expect.rustler = "refuse"\nseed = 1', "failed", "gets no challenge request"),
        ('expect.rustler = "relod"', "bad_input", "did you mean 'reload'?"),
        ('expect.rustler = "attack Sherif"', "bad_input", "did you mean 'Sheriff'?"),
        ('expect.rusler = "reload"', "bad_input", "did you mean 'Rustler'?"),
        ('set.rustler.gunz = 1\nexpect.rustler = "fire"', "bad_input", "unknown key 'gunz'"),
        ('set.law.agent = "bot.py"\nexpect.rustler = "fire"', "bad_input", "is code"),
        ("expect = {}", "bad_input", "it expects nothing"),
    ],
)
def test_a_tactics_files_tests(test, verdict, message):
    said = outcome(f'scenario = "test-street"\n{test}')
    assert said[0] == verdict
    assert message in said[1]


def test_a_tests_scenario_is_found_beside_the_tactics_or_written_in_them():
    write("gang/street.toml", STREET)
    beside = f'{RULES}[[test]]\nscenario = "street.toml"\nexpect.hand = "fire"'
    assert check(write("gang/t.toml", beside), None).verdict == "ok"
    inline = 'scenario.combatants = [{ name = "A", side = "x" }, { name = "B", side = "y" }]'
    assert outcome(f'{inline}\nexpect.a = "attack B"')[0] == "ok"


def test_a_name_that_the_scenario_lacks_is_pointed_out():
    write("t.toml", 'turn = { do = "attack", target = "named Barrt" }')
    report = check(write("s.toml", STREET + 'agent = "t.toml"'), None)
    assert report.verdict == "ok"
    assert "did you mean 'Bart'?" in report.findings[0].message


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("bot.py", "def decide(", "SyntaxError"),
        ("bot.js", "", "cmd:node bot.js"),
        ("fight.jsonl", "", "replay LOG --verify"),
        ("empty.toml", 'name = "x"', "no [[combatants]]"),
        ("s.toml", "[[combatant]]", "did you mean 'combatants'?"),
    ],
)
def test_what_cannot_be_checked_says_why(name, text, message):
    report = check(write(name, text), None)
    assert report.verdict == "bad_input"
    assert message in report.findings[0].message


def test_a_bots_faults_are_reported_and_its_prints_do_no_harm(sixgun):
    write(
        "bot.py",
        """
import os
print("importing")

class Bot:
    def decide(self, request):
        print("thinking")
        if request.kind == "clock":
            os._exit(0)
        if request.kind == "joker":
            return 1 / 0
        return 7 if request.kind == "duel" else request.default
""",
    )
    (report,) = sixgun.json("check", "bot:Bot", status=1)["files"]
    assert [finding["subject"] for finding in report["findings"]] == list(KINDS)
    faults = {it["subject"]: it for it in report["findings"] if it["verdict"] == "failed"}
    causes = {kind: fault["cause"] for kind, fault in faults.items()}
    assert causes == {"joker": "crash", "duel": "illegal", "clock": "crash"}
    assert "ZeroDivisionError" in faults["joker"]["message"]


def test_an_endless_loop_is_a_timeout(sixgun):
    text = 'def decide(request):\n while request.kind == "shot": pass\n return request.default'
    done = sixgun("check", write("bot.py", text), "--deadline", 2, status=1)
    assert "FAILED shot: timeout" in done.stdout


def test_a_program(sixgun):
    program = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print(json.dumps({"type": "ready"}), flush=True)
    if message["type"] == "request":
        print(json.dumps({"id": message["id"], "choice": message["default"]}), flush=True)
"""
    done = sixgun("check", f"cmd:'{sys.executable}' {write('program.py', program)}")
    assert "answered 16 of 16" in done.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('rules = [{ do = "attack" }]', "'rules'; it belongs under the key 'turn'"),
        ('[[rules]]\ndo = "attack"', "'rules'; it belongs under the key 'turn'"),
        ('[[rule]]\ndo = "attack"', "'rule'; it belongs under the key 'turn'"),
        ('[[moves]]\ndo = "attack"', "keep_scramble, answers, turn"),
        ('[answers]\nturn = [{ do = "attack" }]', "'turn'; it belongs at the top"),
        ('[[test]]\nturn = [{ do = "attack" }]', "'turn'; it belongs at the top"),
        ('[[turn]]\ndo = "attack"\nfallback = "idle"', "'fallback'; it belongs at the top"),
        ('turn = []\nchallenge = "refuse"', "it belongs under [answers]"),
        ('turn = [\n { name = "a",\n do = "flee" },\n]', "on one line"),
        ('turn = [{ name = "a",\n do = "flee" }]', "on one line"),
        ('turn = [{ do = "flee", }]', "Remove the comma"),
        ('turn = [\n{ do = "flee" }\n{ do = "flee" }\n]', "Put a comma"),
        ("turn = [{ do = flee }]", "Put text in quotes"),
        ("[rules]\nstep_cost = 3", "combatants"),
    ],
)
def test_rules_that_are_laid_out_wrongly_are_told_how(text, message):
    assert message in check(write("t.toml", text), None).findings[0].message


@pytest.mark.parametrize(
    ("name", "line"), [("b.js", "node b.js"), ("my bot.rb", "ruby 'my bot.rb'"), ("bot", "./bot")]
)
def test_a_program_without_its_command_gets_the_same_hint_everywhere(name, line):
    write(name, "#!/bin/false")
    with pytest.raises(InputError) as caught:
        load_agent(name)
    assert f'"cmd:{line}"' in str(caught.value)
    assert check(name, None).findings[0].message == str(caught.value)


def test_a_rules_name_may_begin_as_an_order_does():
    rule = 'turn = { name = "attack the weak", do = "attack" }'
    test = '[[test]]\nscenario = "test-street"\nexpect.rustler = "attack the weak"'
    assert check(write("t.toml", f"{rule}\n{test}"), None).verdict == "ok"


def test_a_bot_made_for_one_part_is_checked_there(sixgun):
    write("bot.py", "def decide(r):\n    assert r.actor == 'Rustler'\n    return r.default\n")
    where = ("--scenario", "main-street")
    law, outlaws = sixgun.json("check", "bot.py", *where, status=1)["files"][0]["findings"]
    assert (law["verdict"], law["cause"], outlaws["verdict"]) == ("failed", "crash", "ok")
    assert law["subject"].startswith("Main Street, as law, --seed 0, round 1")
    assert "played 10 fights" in sixgun("check", "bot.py", *where, "--side", "outlaws").stdout
    assert "needs a --scenario" in sixgun("check", "bot.py", "--side", "law", status=2).stderr


def test_tactics_checked_in_a_scenario_get_notes_on_names_and_idle_rules():
    write("t.toml", 'turn = [{ do = "move", toward = "zone jial" }, { do = "attack" }]')
    report = check("t.toml", None, list(parts_in([open_scenario("main-street")], "law")))
    assert report.verdict == "ok"
    assert [(it.subject, it.message) for it in report.findings if it.verdict == "warning"] == [
        ("turn[0] 'rule 1'", "unknown zone 'jial'; did you mean 'jail'?"),
        ("turn[0] 'rule 1'", "it never fired in 10 fights"),
    ]
