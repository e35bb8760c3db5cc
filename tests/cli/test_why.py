import json
from pathlib import Path

import pytest

from sixgun.arena import run_fight
from support.fights import street
from support.tactics import BUSHWHACKER

LOG = "fight.jsonl"


def noisy(request):
    request.note("\x1b[2Jboo")
    raise RuntimeError("jammed")


@pytest.fixture
def result():
    Path("b.toml").write_text(BUSHWHACKER, encoding="utf-8")
    agents = {"ada": "b.toml", "bart": noisy, "hand": "random"}
    return run_fight(street(), seed=2, agents=agents, log=LOG)


def test_why_shows_the_view_the_options_the_choice_and_the_reasons(sixgun, result):
    text = sixgun("why", LOG, "--who", "ADA", "--round", 1).stdout
    headings = [line for line in text.splitlines() if line[:1].isalpha()]
    assert "Round 1, Ada (b.toml): turn" in headings
    assert all(heading.startswith("Round 1, Ada") for heading in headings)
    for part in ("porch, cover 1", "attack Hand 1 (revolver)", "  >  ", "Chose: ", "bolt: no, vig"):
        assert part in text


def test_why_shows_faults_and_keeps_notes_as_text(sixgun, result):
    text = sixgun("why", LOG, "--who", "bart").stdout
    assert "after a fault (crash)" in text
    assert "RuntimeError: jammed" in text
    assert "\\x1b[2Jboo" in text


def test_why_as_json_has_every_decision(sixgun, result):
    decisions = sixgun.json("why", LOG)["decisions"]
    assert len(decisions) == result.decisions
    assert sum(each["fault"] is not None for each in decisions) == result.faults
    turn = next(each for each in decisions if each["kind"] == "turn")
    assert turn["view"]["me"]["name"] == turn["actor"]
    assert 0 < turn["options"][0]["chance"] < 1


def test_why_names_what_is_not_in_the_log(sixgun, result):
    assert "did you mean 'Bart'" in sixgun("why", LOG, "--who", "barrt", status=2).stderr
    assert "there is no round 99" in sixgun("why", LOG, "--round", 99, status=2).stderr


def test_why_still_gives_the_reasons_when_the_rules_have_changed(sixgun, result):
    header, *lines = Path(LOG).read_text("utf-8").splitlines()
    header = json.dumps(json.loads(header) | {"rules_version": 0})
    Path(LOG).write_text("\n".join([header, *lines]), "utf-8")
    done = sixgun("why", LOG, "--who", "law")
    assert "bolt: no" in done.stdout
    assert ", Bart (" not in done.stdout
    assert "not re-run" in done.stderr


def test_asking_those_who_played_lists_nothing(sixgun, result):
    done = sixgun("replay", LOG, "--ask", "law=b.toml", "--ask", "hand=random")
    assert done.stdout.startswith("The same in ")


def test_asking_a_changed_tactic_lists_the_changes(sixgun, result):
    Path("b.toml").write_text('turn = { name = "quit", do = "surrender" }', encoding="utf-8")
    text = sixgun("replay", LOG, "--ask", "ada=b.toml", status=1).stdout
    assert "Now: surrender\n    quit: yes" in text
    changes = sixgun.json("replay", LOG, "--ask", "ada=b.toml", status=1)["differences"]
    assert all(each["was"]["choice"] != each["now"]["choice"] for each in changes)
    assert f"{len(changes)} of " in text


def test_a_new_fault_is_a_difference_even_where_the_default_was_chosen(sixgun):
    run_fight(street(), seed=2, agents={"ada": "idle"}, log=LOG)
    Path("bot.py").write_text("def decide(request):\n print('hi')\n 1 / 0", encoding="utf-8")
    answer = sixgun.json("replay", LOG, "--ask", "ada=bot.py", status=1)
    assert len(answer["differences"]) == answer["asked"] > 0


def test_asking_keeps_to_the_deadline_that_is_given(sixgun):
    run_fight(street(), seed=2, agents={"ada": "idle"}, log=LOG)
    bot = "def decide(request):\n request.note(request.deadline)\n return request.options[-1]"
    Path("bot.py").write_text(bot, encoding="utf-8")
    answer = sixgun.json("replay", LOG, "--ask", "ada=bot.py", "--deadline", 60, status=1)
    assert answer["differences"][0]["now"]["notes"] == ["60.0"]
    assert "goes with --ask" in sixgun("replay", LOG, "--deadline", 60, status=2).stderr
