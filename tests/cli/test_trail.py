"""`sixgun trail` as a user runs it: piped, and on a pseudo-terminal."""

import json
import signal
from pathlib import Path

import pytest

from sixgun.engine.log.reader import read_log
from support.terminal import END_OF_FRAME, Terminal
from support.trails import stop, write_trail

# Nobody can hit, so each fight is three rounds of one question each, and then a draw.
TOP = 'rules = { preset = "farwest", attack_edge = -20, max_rounds = 3 }\nstory = "Once."'
CHOICES = """lost = "Dusk."
choices = [{ label = "Knock", honor = 1 }, { label = "Kick the door", filth = 1 }]"""
START = ("trail", "tale.toml", "--as", "bo", "--difficulty", "easy", "--seed", 7)
QUIET = (*START, "--agent", "gang=idle")


@pytest.fixture(autouse=True)
def tale(_in_an_empty_folder):
    return write_trail(stop("One", CHOICES), stop("Two", CHOICES), top=TOP)


def events(path):
    return read_log(Path(path)).events


def test_a_ride_in_pieces_is_the_ride_in_one_sitting(sixgun):
    lines = ["kick", "attack cal knife", "attack cal fists", "", "1", "", "", "attack cal fists"]
    whole = sixgun.json(*QUIET, "--save", "whole", input="\n".join(lines) + "\n")
    assert (whole["completed"], whole["honor"], whole["filth"]) == (True, 1, 3)

    quit = sixgun(*QUIET, input="\n".join([*lines[:2], "quit"]))
    assert quit.stdout.endswith("Carry on with: sixgun trail tale.toml --agent gang=idle\n")
    sixgun(*QUIET, input="\n".join(lines[2:4]) + "\n", status=130)
    pieces = sixgun.json(*QUIET, input="\n".join(lines[4:]) + "\n")
    assert pieces == whole | {"save": "saves/tale/ride-1"}
    assert events("saves/tale/ride-1/fight-1-2.jsonl") == events("whole/fight-1-1.jsonl")


def test_the_menus_take_words_and_ask_again(sixgun):
    done = sixgun("trail", "tale", input="9\nknife\nhard\nk\nsheet\nhelp\nquit\n")
    assert "'9' won't do" in done.stdout
    assert "'k' won't do" in done.stdout  # Knock, or kick?
    assert "Bo Knife (hard)" in done.stdout
    assert "Weapons: derringer, knife, fists" in done.stdout


def test_enter_never_takes_a_choice_that_brings_filth(sixgun):
    choices = 'choices = [{ label = "Rob", filth = 1 }, { label = "Pay", honor = 1 }]'
    write_trail(stop("One", choices), top=TOP)
    ride = sixgun.json(*QUIET, input="\nquit\n")
    assert (ride["honor"], ride["filth"]) == (1, 2)  # Bo starts with 2 Filth.


def test_whole_words_settle_what_the_start_of_a_word_would_not(sixgun):
    choices = (
        'choices = [{ label = "Wait 10 days", days = 10 }, { label = "Wait 1 day", days = 1 }]'
    )
    write_trail(stop("One", choices), top=TOP)
    assert sixgun.json(*QUIET, input="Wait 1\nquit\n")["day"] == 3


def test_it_carries_on_after_the_trail_has_changed_and_after_it_has_gone(sixgun, tale):
    sixgun(*START, input="quit\n")
    tale.write_text(tale.read_text().replace("Knock", "Ring"))
    changed = sixgun(*START, input="quit\n")
    tale.unlink()
    gone = sixgun(*START, input="quit\n")
    for done in (changed, gone):
        assert "1. Knock" in done.stdout
        assert "has changed or moved" in done.stderr


def test_nothing_takes_the_place_of_a_ride_under_way(sixgun):
    sixgun(*START, input="quit\n")
    save = Path("saves/tale/ride-1/ride.json")
    before = save.read_bytes()
    assert "has the seed 7" in sixgun("trail", "tale", "--seed", 8, status=2).stderr
    assert "is Bo Knife's" in sixgun("trail", "tale", "--as", "ada", status=2).stderr
    assert "holds a ride" in sixgun(*START, "--new", "--save", save.parent, status=2).stderr
    assert sixgun.json("trail", "tale", "--agent", "you=idle")["save"] == "saves/tale/bot-1"
    assert sixgun.json(*START, "--new", input="quit\n")["save"] == "saves/tale/ride-2"
    assert save.read_bytes() == before


def test_a_damaged_save_is_named_and_kept(sixgun):
    save = Path("saves/tale/ride-1/ride.json")
    save.parent.mkdir(parents=True)
    save.write_text("{oops")
    assert f"{save}: this save is damaged" in sixgun(*START, status=2).stderr
    sixgun(*START, "--new", input="quit\n")
    assert save.read_text() == "{oops"


def test_bad_flags_stop_it_before_anything_is_saved(sixgun):
    assert "did you mean 'gang'" in sixgun(*START, "--agent", "gong=idle", status=2).stderr
    assert "unknown agent" in sixgun(*START, "--agent", "gang=idol", status=2).stderr
    assert "unknown rider" in sixgun("trail", "tale", "--as", "zed", status=2).stderr
    assert not Path("saves").exists()
    Path("saves").touch()
    assert "--save FOLDER" in sixgun(*START, status=2).stderr


def test_the_odds_are_of_the_rides_that_a_bot_takes_one_by_one(sixgun):
    flags = (
        "trail",
        "mercy",
        "--as",
        "sal",
        "--difficulty",
        "gunhand",
        "--agent",
        "you=gunslinger",
    )
    rides = [sixgun.json(*flags, "--seed", seed) for seed in (4, 5)]
    (odds,) = sixgun.json(*flags, "--seed", 4, "-n", 2)["results"]
    assert odds["completed"] == sum(ride["completed"] for ride in rides)
    assert set(odds["endings"]) == {ride["ending"] for ride in rides}
    lost = [fight for ride in rides for fight in ride["fights"] if fight["outcome"] == "lost"]
    assert set(odds["lost"]) == {fight["stop"] for fight in lost}
    assert "Got to the end" in sixgun(*flags, "-n", 1).stdout


def test_a_trails_text_cannot_steer_the_terminal(sixgun):
    write_trail(stop("One", 'story = "[red]a\\u001b[2J"\nchoices = { label = "b\\u001b[2J" }'))
    shown = sixgun(*START, input="quit\n").stdout
    assert "[red]a\\x1b[2J" in shown
    assert "\x1b" not in shown


def prompt(terminal, cue):
    """Wait until the cursor is at a prompt with this cue in it, and `raw` has a whole picture."""
    return terminal.until(
        lambda: terminal.raw.endswith(END_OF_FRAME) and cue in terminal.cursor_row
    )


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_on_a_terminal_a_fight_survives_its_process(how):
    with Terminal(*QUIET, "--no-pauses") as terminal:
        prompt(terminal, "sheet").press("2\r")
        prompt(terminal, "to the fight").press("\r").asks().read_on()
        terminal.say("attack cal knife").read_on()
        assert "Round 2" in terminal.words
        terminal.child.kill(how)
        assert terminal.ends() == (130 if how == signal.SIGINT else None)
    with Terminal(*QUIET, "--no-pauses") as terminal:
        prompt(terminal, "back to the fight").press("\r").asks().read_on()
        assert "Round 2" in terminal.words
    assert (
        json.loads(Path("saves/tale/ride-1/ride.json").read_text())["ride"]["tallies"]["filth"] == 3
    )


def test_an_enter_typed_ahead_of_a_fight_does_no_harm():
    with Terminal(*QUIET, "--no-pauses") as terminal:
        prompt(terminal, "sheet").press("2\r")
        prompt(terminal, "to the fight").press("\r\r").asks().read_on()
        assert "round 1" in terminal.words


def test_on_a_small_terminal_no_story_scrolls_away_unread():
    story = [f"Paragraph {number} " + "dust " * 30 for number in range(12)]
    write_trail(stop("One", CHOICES), top=f"story = {story}")
    seen = ""
    with Terminal(*START) as terminal:
        while "sheet" not in prompt(terminal, "[Enter").cursor_row:
            seen += terminal.text
            terminal.raw = ""
            terminal.press("\r")
        seen += terminal.text
    assert all(f"Paragraph {number} " in seen for number in range(12))
