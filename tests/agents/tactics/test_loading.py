import shutil
from pathlib import Path

import pytest

from sixgun.agents.tactics import load_tactics, tactics_from_text
from sixgun.agents.tactics.actions import ACTIONS
from sixgun.agents.tactics.aims import DESTINATIONS, TARGETS
from sixgun.agents.tactics.answers import ANSWERS
from sixgun.agents.tactics.facts import FACTS
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from support.tactics import BUSHWHACKER, street, tactics

ROOT = Path(__file__).parents[3]


def write(name, text):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def test_all_problems_come_at_once_with_spellings():
    text = """
    fallbak = "idle"
    turn = [
      { name = "a", if = "vigur < 5%", do = "atack", taget = "nearest" },
      { name = "b", do = "attack", target = "neerest", weapon = "revolvr", buy = "stedy" },
      { name = "B", do = "move", toward = "covr" },
    ]
    answers = { chalenge = "refuse", finish = "kiled" }
    """
    with pytest.raises(InputError) as caught:
        tactics_from_text("t.toml", text)
    meant = "fallback vigour attack target nearest revolver steady cover challenge killed"
    for word in meant.split():
        assert f"did you mean {word!r}?" in str(caught.value)
    assert "t.toml: turn[2].name: another rule has this name" in str(caught.value)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('if = "armed"', "'do' is missing"),
        ('do = "shoot"', "did you mean 'attack'"),
        ('do = "steady"', 'buy = \\["steady"\\]'),
        ('do = "move"', "say which way"),
        ('do = "move", toward = "jail"', 'write "zone jail"'),
        ('do = "move", toward = ["cover", "exit"]', "expected one place"),
        ('do = "move", toward = "cover", target = "nearest"', "move has no target unless"),
        ('do = "attack", target = "Sheriff"', 'write "named Sheriff"'),
        ('do = "attack", toward = "cover"', "doesn't go with attack"),
        ('do = "defend", buy = "steady"', "no help to defend"),
        ('do = "defend", if = "target vigour < 5%"', "has no target"),
        ('do = "defend", if = "margin < 0"', "known only for invoke"),
        ('do = "defend", if = true', "expected text in quotes"),
        ('do = "cover", target = "attacking me"', "needs an ally"),
        ('do = "attack", shots = 1.5', "whole number"),
        ('do = "defend", if = [' + '"armed",' * 21 + "]", "limit of 20"),
        ('do = "defend", if = [' + '"armed or unseen",' * 16 + "]", "limit of 30"),
    ],
)
def test_nothing_in_a_rule_is_ignored_in_silence(rule, message):
    with pytest.raises(InputError, match=message):
        tactics(rule)


def test_too_many_rules_are_refused():
    with pytest.raises(InputError, match="limit of 200"):
        tactics(*['do = "defend"'] * 201)


def test_a_file_as_windows_saves_it_plays_the_same():
    saved = "\ufeff" + BUSHWHACKER.replace("most hurt", "Most_Hurt").replace("\n", "\r\n")
    spot = street({"deputy.start.endurance": 4})
    clean = spot.ask(tactics_from_text("b", BUSHWHACKER))
    assert spot.ask(load_tactics("b", write("b.toml", saved))) == clean


@pytest.mark.parametrize(
    ("fallback", "message"),
    [
        ("bot.py", "is code"),
        ("os:getcwd", "is code"),
        ("cmd:touch ran", "is code"),
        ("CMD:touch ran.toml", "is code"),
        ("Human", "never a person"),
        ("tactican", "did you mean 'tactician'"),
        ("idle:3", "takes nothing after its name"),
        ("missing.toml", "a.toml: fallback: missing.toml: No such file"),
        ("./a.toml", "circle"),
        ("b.toml", "circle: a.toml -> b.toml -> a.toml"),
    ],
)
def test_fallbacks_that_are_refused(fallback, message):
    write("bot.py", "open('ran', 'w')")
    write("b.toml", 'fallback = "a.toml"')
    with pytest.raises(InputError, match=message):
        load_tactics("a", write("a.toml", f'fallback = "{fallback}"'))
    assert not list(Path().glob("ran*"))


def test_a_long_chain_is_refused():
    for number in range(9):
        write(f"{number}.toml", f'fallback = "{number + 1}.toml"')
    write("9.toml", "")
    load_tactics("eight", Path("2.toml"))
    with pytest.raises(InputError, match="more than 8 files"):
        load_tactics("nine", Path("1.toml"))


def test_the_text_for_a_log_holds_every_fallback_file():
    write("gang/last.toml", 'fallback = "idle"\nturn = { do = "flee" }')
    write("gang/b.toml", '# "Señor" \\ \t\'\'\' 🤠\r\nfallback = "last.toml"\r\n')
    first = write("a.toml", 'fallback = "gang/b.toml"\n[answers]\njoker = "bank" # No newline')
    text = load_tactics("a.toml", first).tactics
    shutil.rmtree("gang")
    again = tactics_from_text("a.toml", text)
    assert again.tactics == text
    assert street().ask(again).notes == (
        "so gang/b.toml answers; so last.toml answers; rule 1: yes",
    )


def test_a_text_with_no_folder_never_reads_a_file():
    write("b.toml", "")
    with pytest.raises(InputError, match="has no folder"):
        tactics_from_text("a", 'fallback = "b.toml"')


def test_the_tactics_in_a_stored_log_still_load():
    header = read_log(ROOT / "tests/stored/log-format-1-fallback-file.jsonl").header
    agent = tactics_from_text("first.toml", header.tactics["first.toml"])
    assert [each.name for each in agent.chain] == ["First", "Second"]
    assert street().ask(agent).does("flee")


def test_the_manual_has_every_word():
    manual = (ROOT / "docs/tactics.md").read_text("utf-8")
    answers = [word for actions in ANSWERS.values() for word in actions]
    words = [*ACTIONS, *FACTS, *TARGETS, *DESTINATIONS, *ANSWERS, *answers]
    assert [word for word in words if f"`{word}`" not in manual] == []
