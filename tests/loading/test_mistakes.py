"""A mistake is refused with its file, its place and its fix."""

import os
import threading
from pathlib import Path

import pytest

from sixgun.agents import load_agent
from sixgun.arena import open_scenario
from sixgun.engine import InputError
from sixgun.engine.loading.files import parse_toml
from support.documents import EVERY_KEY, edited, load, refusal


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("guns = 3", "gun = 3", "combatants[0].skills: unknown skill 'gun'; did you mean 'guns'?"),
        ("guns = 3", "guns = 2.5", "skills.guns: expected a whole number from -2 to 8, not 2.5"),
        ("guns = 3", "guns = true", "skills.guns: expected a whole number from -2 to 8, not true"),
        ("guns = 3", 'guns = "Goood"', "did you mean 'good'?"),
        ("guns = 3", "guns = 3, Guns = 4", "'guns' and 'Guns' are one key"),
        ("guns = 3", "speed = 3", "unknown skill 'speed'; it belongs under stats"),
        ("player = true", "guns = 3", "unknown key 'guns'; it belongs under skills"),
        ("[rules]\n", "", "unknown key 'preset'; it belongs under [rules]"),
        ("step_cost = 3", "step_cost = 0", "rules.step_cost: expected a whole number from 1 to"),
        ('"Lookout"', '"SHERIFF"', "'SHERIFF' and 'Sheriff' are the same name"),
        ('"Lookout"', '"rustler-2"', "'rustler-2' and 'Rustler 2' are the same name"),
        ('"Lookout"', '"Rustler"', "combatants[2].name: 'Rustler' and 'Rustler' are the same"),
        ('"Lookout"', '"Law"', "a side and a combatant are both called 'law'"),
        ('side = "law"', 'side = "rustler"', "a side and a combatant are both called 'rustler'"),
        ('side = "law"', "", "combatants[0]: 'side' is missing"),
        ('side = "law"', 'side = "outlaws"', "on at least two sides"),
        (
            "[weapons.",
            '[[zones]]\nname = "mine"\n[weapons.',
            "zones[2]: this zone can't be reached",
        ),
        ('zone = "back street"', 'zone = "backstreet"', "did you mean 'back street'?"),
        ("exit = true", "", "goal: there is no way to escape"),
        ('skill = "guns"', "", "weapons.buffalo-rifle: 'skill' is missing"),
        (
            "revolver = 2",
            "revolver = 7",
            "start.ammo.revolver: expected a whole number from 0 to 6",
        ),
        ("revolver = 2", "shotgun = 2", "unknown weapon with ammunition 'shotgun'"),
        ("shots = 2", "shots = 3", "pointing.shots: he can fire 2 at most"),
        ('"standoff"', '"duel"', "opening.between: a duel needs two enemies' names"),
        ('[opening]\nkind = "standoff"', "", 'pointing: this needs [opening] kind = "standoff"'),
        ('"idle"', '"idol"', "combatants[2].agent: unknown agent 'idol'"),
        ('"J"', '"Z"', "script.cards: unknown card 'Z'"),
        ('"Main Street"', "Main Street", "Put text in quotes."),
        ('"Main Street"', '"Main Street', "A closing quote is missing."),
        ('"Main Street"', "\u201cMain Street\u201d", "Use straight quotes"),
        ("cover = 1", "cover =\u00a01", "Replace the no-break or invisible space"),
        ("cover = 1", "cover: 1", "Write key = value"),
        ("cover = 1", "cover = 1\ncover = 2", "This key is given twice"),
        ("exit = true", "exit = True", "Write true and false in lower case."),
        ("[[zones]]", "[zones]", "double brackets"),
        ("", "```toml\n", "Remove the Markdown fence."),
    ],
)
def test_a_mistake_is_named(clean, typed, message):
    refused = refusal(edited(clean, typed))
    assert refused.startswith("fight.toml: ")
    assert message in refused


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_that_is_not_utf8(encoding):
    assert "the file as UTF-8" in refusal(edited("Lookout", "Vigía").encode(encoding))


def test_a_file_with_old_mac_line_ends():
    assert "not CR alone" in refusal(EVERY_KEY.replace("\n", "\r"))


def test_all_problems_come_at_once_and_each_only_once():
    mistakes = ("count = 3", "count = 300", "exit = true", "", "d3", "d4", "guns = 3", "guns = 9")
    places = [line.split(": ")[1] for line in refusal(edited(*mistakes)).splitlines()]
    assert places == ["combatants[0].skills.guns", "combatants[1].goal", "script"]


def test_a_misspelled_opening_is_not_blamed_on_anything_else():
    assert len(refusal(edited('"standoff"', '"standof"')).splitlines()) == 1


def test_a_counted_block_may_share_its_name_with_a_side_that_is_all_its_own():
    assert load(edited('side = "outlaws"', 'side = "rustler"')).sides[1] == "rustler"


def test_a_null_from_python_or_json_is_a_missing_key():
    combatants = [{"name": "Kid", "side": None}, {"name": "Doc", "side": "law"}]
    assert "'side' is missing" in refusal({"combatants": combatants})


@pytest.mark.parametrize(
    "agent",
    ["bot.py", "BOT.PY", "bot.py:Bot", "bot:decide", "cmd:touch ran", " CMD:touch ran.toml"],
)
def test_a_scenario_never_runs_code(agent, monkeypatch):
    Path("bot.py").write_text("open('ran', 'w').close()\ndef decide(request): ...\n")
    monkeypatch.syspath_prepend(".")
    assert "is code" in refusal(edited('"idle"', f'"{agent}"'))
    assert not list(Path().glob("ran*"))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("make", [os.mkdir, getattr(os, "mkfifo", None)], ids=["folder", "pipe"])
@pytest.mark.parametrize("agent", ["odd.toml", "falls-back.toml"])
def test_only_an_ordinary_file_is_read_as_tactics(make, agent):
    make("odd.toml")
    Path("falls-back.toml").write_text('fallback = "odd.toml"\nturn = [{ do = "defend" }]')
    assert "odd.toml: this is not an ordinary file" in refusal(edited('"idle"', f'"{agent}"'))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_the_scenario_itself_may_come_down_a_pipe():
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_text, args=[EVERY_KEY], daemon=True).start()
    assert open_scenario("pipe") == load()


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("high-non", "did you mean 'high-noon'?"),
        ("nowhere.toml", "nowhere.toml: No such file"),
        ("x" * 253, "xxx"),
        ("a\0b.toml", "null"),
    ],
)
def test_a_scenario_that_is_not_there(reference, message):
    with pytest.raises(InputError) as caught:
        open_scenario(reference)
    assert message in str(caught.value)


def test_a_list_that_is_left_open_is_named():
    with pytest.raises(InputError, match=r"A list has no closing \]"):
        parse_toml('turn = [\n  { do = "attack" },\n', "bandit.toml")
    with pytest.raises(InputError) as refused:
        parse_toml("turn = []\nname =", "bandit.toml")
    assert "list" not in str(refused.value)


def test_an_agent_without_its_ending_is_taken_for_the_file_that_is_there():
    Path("bandit.toml").touch()
    with pytest.raises(InputError, match=r"did you mean 'bandit\.toml'"):
        load_agent("bandit")
