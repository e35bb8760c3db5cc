"""`play` on a real pseudo-terminal."""

import re
import signal
import termios
from itertools import chain, repeat
from pathlib import Path

import pytest

from sixgun.engine.log.reader import read_log
from sixgun.engine.narration import Narrator
from support.corral import CORRAL, choices_in, corral_file
from support.fights import street_file
from support.terminal import Terminal
from support.trails import stop, write_trail

MOVE = {"kind": "move", "zone": "back alley"}
BOTH = ("--as", "law", "--as", "outlaws")


def sit(scenario, *flags, **options):
    return Terminal("play", scenario, "--seed", 1, "--log", "a.jsonl", *flags, **options)


def echoes(terminal):
    return bool(termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO)


def test_the_table_and_its_grouped_menu():
    with sit(corral_file(), "--no-pauses") as terminal:
        terminal.asks().read_on()
        assert re.search(r"┌ trough ─.*┌ back alley ─.*┌ barn ─", terminal.rows[1])
        assert re.search(r"@ Ada.*a Rustler", terminal.rows[2])
        assert re.search(r"@ Ada +8 +□□□□□ +□□□□□ +□□□ +6/6", terminal.text)
        assert terminal.rows[-1] == "Enter a number or words, or ↑↓ >"
        terminal.say("mo alex\x7f\x1b[Dl\x05y").read_on()
        assert "1 attack Rustler (revolver)" in terminal.words
        terminal.say(re.search(r"(\d+) move to\.\.\.", terminal.text)[1])
        assert "1 move to trough cover 1" in terminal.words
        assert "Enter a number" in terminal.say().rows[-1]
        assert "last side standing" in terminal.say("help").words
        assert "Full defence makes you 2 harder" in terminal.say("rules cover").words
        assert terminal.press("quit\r").ends() == 0
        assert terminal.rows[0] == "Saved. Carry on with: sixgun play --from a.jsonl"
    assert choices_in("a.jsonl") == [MOVE]


def test_no_blow_of_a_whole_fight_goes_unread():
    with sit(street_file(), "--no-pauses") as terminal:
        seen = [terminal.asks().words, terminal.read_on().say("dice").words]
        while "walk away" not in terminal.rows[-1]:
            seen.append(terminal.by_default().words)
        assert "Undone" in terminal.say("undo").words
        while "walk away" not in terminal.rows[-1]:
            terminal.by_default()
        assert terminal.press("\r").ends() == 0
        assert "sixgun replay a.jsonl" in terminal.words
    narrator = Narrator(["law"])
    story = [
        each for event in read_log(Path("a.undone-1.jsonl")).events for each in narrator.tell(event)
    ]
    told = [each for each in story if each.tone not in ("aside", "title")]
    assert len(told) > 20
    for passage in told:
        assert any(passage.text in words and passage.dice[:12] in words for words in seen), passage


def test_the_showdown_is_paced_and_a_key_hurries_it():
    with sit(street_file(), "--set", "script.fudge=[4,-4]") as terminal:
        terminal.shows("Call for them?").press("call for the staredown\r").shows("How do you meet")
        since = len(terminal.raw)
        terminal.press("1\r").until(lambda: "any key: faster" in terminal.raw[since:])
        terminal.press("x").shows("the twitch")
        assert terminal.press("\x15quit\r").ends() == 0


def test_no_color_and_an_ascii_terminal_and_names_that_look_like_markup():
    scenario = corral_file(CORRAL.replace("Rustler", "[red]Zoë[/]"))
    with sit(scenario, "--no-pauses", NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        assert "a [red]Zo?[/]" in terminal.asks().text
        assert "+ trough -" in terminal.text
        assert terminal.raw.isascii()
        assert not re.search(r"\x1b\[(\d;)*[349]\d(;\d+)*m", terminal.raw)


def test_colour_is_used_and_a_description_cannot_steer_the_terminal():
    scenario = corral_file(CORRAL.replace("Dust,", r"\u001b]0;owned\u0007"))
    with sit(scenario, "--no-pauses") as terminal:
        terminal.asks()
        assert terminal.screen.buffer[0][0].fg != "default"
        assert "\x1b]" not in terminal.raw


def test_a_big_fight_fits_and_a_bigger_window_shows_more_of_it():
    scenario = corral_file(CORRAL.replace('agent = "idle"', 'agent = "idle"\ncount = 24'))
    with sit(scenario, "--no-pauses", "--set", "ada.stats.stress_boxes=6") as terminal:
        terminal.asks().read_on()
        assert "more (look)" in terminal.text
        terminal.say("1")
        assert "Page 1 of" in terminal.text
        terminal.press(" ").shows("Page 2 of")
        terminal.press("shoot rus").shows("> shoot rus")
        terminal.resize(140, 70).shows("x Rustler 24")
        assert terminal.rows[69].endswith("> shoot rus")
        terminal.resize(20, 5).resize(80, 24).shows("more (look)")
        terminal.say("tler 17")
    assert choices_in("a.jsonl")[0]["target"] == "Rustler 17"


def test_ctrl_c_and_ctrl_d_and_a_polite_kill_save_the_game_and_restore_the_terminal(sixgun):
    for how in ("\x03", "\x04", signal.SIGTERM):
        Path("a.jsonl").unlink(missing_ok=True)
        with sit(corral_file(), "--no-pauses") as terminal:
            terminal.asks().read_on().say("mo alley")
            assert not echoes(terminal)
            if isinstance(how, str):
                terminal.press(how)
            else:
                terminal.child.kill(how)
            assert terminal.ends() == 130
            assert echoes(terminal)
            assert "sixgun play --from a.jsonl" in terminal.text
            assert "\x1b[?1049l" in terminal.raw
            assert "Traceback" not in terminal.raw
    sixgun("replay", "a.jsonl", "--verify")


def test_a_killed_game_is_carried_on():
    with sit(corral_file(), "--no-pauses") as terminal:
        terminal.asks().read_on().say("mo alley")
        terminal.child.kill(signal.SIGKILL)
        terminal.ends()
    with Terminal("play", "--from", "a.jsonl", "--no-pauses") as terminal:
        assert "round 2" in terminal.asks().rows[0]
        assert re.search(r"═│ @ Ada +│═", terminal.rows[2])


def test_a_countdown_and_then_half_typed_input_is_dropped():
    with sit(corral_file(), "--no-pauses", "--deadline", 3) as terminal:
        terminal.until(lambda: re.search(r"\ds █", terminal.rows[-1]))
        terminal.press("surren").shows("Time is up: Ada gets the default.")
        terminal.until(lambda: re.search(r"\ds █", terminal.rows[-1]))
        assert "surren" not in terminal.rows[-1]
        assert terminal.press("der\r\x03").ends() == 130
    assert {"kind": "surrender"} not in choices_in("a.jsonl")


def test_hot_seat_choices_made_at_the_same_time_are_not_echoed():
    with sit(street_file(), "--no-pauses", "--as", "ada", "--as", "bart") as terminal:
        terminal.asks().read_on().say("call").say("pass").read_on()
        assert "Ada: How do you meet" in terminal.words
        since = len(terminal.raw)
        terminal.press("RESOL").until(lambda: len(terminal.raw) > since).say("VE")
        assert "Bart: How do you meet" in terminal.words
        assert "RESOL" not in terminal.raw
        # Nor can he find it in the history, and his own arrow keys would give him away.
        terminal.press("\x10\x1b[A\x19\r").until(lambda: "Bart: How do" not in terminal.words)
        assert "RESOL" not in terminal.raw
        assert "Enter: choose" not in terminal.raw
    assert choices_in("a.jsonl", "Bart")[1] == {"kind": "stare", "skill": "intimidation"}
    assert choices_in("a.jsonl")[1] == {"kind": "stare", "skill": "resolve"}


@pytest.mark.parametrize("preset", ["farwest", "frontier", "staircase"])
def test_in_hot_seat_play_a_sneak_looks_just_like_a_defence(preset):
    def what_the_rustler_sees(order):
        Path("a.jsonl").unlink(missing_ok=True)  # Or the second table would open with a notice.
        with sit(corral_file(), "--no-pauses", "--rules", preset, *BOTH) as terminal:
            seen, own_turns = [], chain([order], repeat("defend"))
            terminal.asks()
            while "round 3" not in terminal.rows[0] or "Rustler: " not in terminal.text:
                if "Ada: " in terminal.text:
                    terminal.say(next(own_turns))
                else:
                    seen.append(terminal.text)
                    terminal.by_default()
            return [*seen, terminal.text]

    sneaking, defending = map(what_the_rustler_sees, ("sneak alley", "defend"))
    assert sneaking == defending
    assert any(re.search(r"Ada [^.]*full defence\.", screen) for screen in sneaking)
    assert any("Ada's eyes only" in screen for screen in sneaking)


def test_the_table_keeps_step_with_a_story_of_several_pages():
    gang = CORRAL.replace('agent = "idle"', 'agent = "gunslinger"\ncount = 4\nunseen = true')
    gang = gang.replace("[0, 0]", str([0] * 5 + [-4, 4] * 40)).replace("farwest", "wild")
    gang = gang.replace('side = "law"', 'side = "law"\nstats = { blood = 60 }')
    with sit(corral_file(gang), "--no-pauses") as terminal:
        terminal.asks()
        blood, checked = "60", set()
        while "walk away" not in terminal.rows[-1]:
            blood = [blood, *re.findall(r"Ada [^.]*?(\d+)(?: Blood)? left", terminal.words)][-1]
            if "go on" in terminal.rows[-1] and (shown := re.search(r"(\d+)/60", terminal.text)):
                assert shown[1] == blood
                checked.add(blood)
            terminal.by_default()
    assert len(checked) > 2


LUCKY = CORRAL.replace(
    'side = "law"',
    'side = "law"\naspects = ["Lucky", "Quick", "Mean"]\nstats = { fate_points = 3 }',
).replace("[0, 0]", "[0, 0, -2, 1]")


def test_one_answer_spends_several_fate_points_and_undo_takes_back_them_all():
    with sit(corral_file(LUCKY), "--no-pauses") as terminal:
        terminal.asks().read_on().say("shoot a").read_on()
        assert "1 spend 2 fate a hit for 2" in terminal.words
        terminal.say("1").read_on()
        assert "Your turn" in terminal.words
        spent = [each.get("effect", each["kind"]) for each in choices_in("a.jsonl")]
        assert spent == ["pass", "attack", "bonus", "bonus", "pass"]
        assert "You have 3 fate points" in terminal.say("undo").read_on().words


def test_he_is_asked_again_if_his_foe_turns_the_roll():
    foe = LUCKY.replace('agent = "idle"', 'aspects = ["Sly"]\nstats = { fate_points = 1 }')
    Path("sly.py").write_text(
        "def decide(request):\n"
        "    defending = request.view.situation.role == 'defence'\n"
        "    return request.options[0] if defending else request.default\n"
    )
    with sit(corral_file(foe), "--no-pauses", "--agent", "outlaws=sly.py") as terminal:
        terminal.asks().read_on().say("pass").read_on().say("shoot a").read_on()
        terminal.say("spend 2 fate").read_on()
        assert "You are level" in terminal.words


@pytest.mark.parametrize(
    ("typed", "called"),
    [
        ("", ["staredown", "clock"]),
        ("2", ["staredown", "twitch", "clock", "draw"]),
        ("pass all", []),
    ],
)
def test_the_close_ups_are_one_question_and_enter_calls_those_that_favour_him(typed, called):
    flags = ("--set", "ada.skills.intimidation=8", "--set", "ada.skills.alertness=8")
    with sit(street_file(), "--no-pauses", *flags) as terminal:
        assert terminal.asks().read_on().rows[-1] == "Enter: call the staredown and clock >"
        terminal.say(typed)
        while "Each tag or fate point staked" not in terminal.words:
            assert "Call for" not in terminal.words
            terminal.by_default()
    assert [each["step"] for each in choices_in("a.jsonl") if each["kind"] == "call"] == called


def test_an_undo_keeps_the_calls_that_came_before_it():
    with sit(street_file(), "--no-pauses") as terminal:
        terminal.asks().read_on().say("call all").read_on().say("1").read_on().say("undo")
        while "Each tag or fate point staked" not in terminal.words:
            assert "Call for" not in terminal.words
            terminal.by_default()


def test_dice_and_what_was_answered_for_him_are_told_on_request():
    with sit(corral_file(CORRAL), "--no-pauses") as terminal:
        assert "4dF" not in terminal.asks().read_on().say("shoot a").read_on().words
        assert "Answered for" not in terminal.raw
        assert "4dF" in terminal.say("story").words
    with sit(corral_file(CORRAL), "--no-pauses") as terminal:
        terminal.asks().read_on().say("dice").say("shoot a").read_on()
        assert "4dF" in terminal.raw


def is_asked_or_gone(terminal, since):
    is_asked = "Enter" in terminal.raw[since:] and terminal.cursor_row.endswith(">")
    return is_asked or "Seed 1." in terminal.raw


@pytest.mark.parametrize("kind", ["xterm", "dumb"])
def test_plain_lines_on_a_terminal_are_broken_between_words(kind):
    scenario = corral_file(CORRAL.replace('agent = "idle"', 'agent = "idle"\ncount = 9'))
    with sit(scenario, "--no-pauses", "--set", "rules.max_rounds=1", TERM=kind) as terminal:
        terminal.until(lambda: "Enter" in terminal.raw)
        while "Seed 1." not in terminal.raw:
            since = len(terminal.raw)
            terminal.press("\r" if "Enter:" in terminal.cursor_row else "defend\r")
            terminal.until(lambda: is_asked_or_gone(terminal, since))  # noqa: B023
        terminal.ends()
        assert all(f"Rustler {number} standing" in terminal.words for number in range(1, 10))


def test_a_fight_that_cannot_be_saved_says_so_on_the_screen():
    Path("logs").touch()
    with Terminal("play", corral_file(), "--no-pauses") as terminal:
        assert "not being saved" in terminal.asks().words
        assert terminal.read_on().press("quit\r").ends() == 0


def test_a_dumb_terminal_gets_plain_lines():
    with sit(corral_file(), TERM="dumb") as terminal:
        terminal.until(lambda: terminal.raw.endswith("> "))
        assert terminal.press("\rmo alley\rquit\r").ends() == 0
        assert "\x1b" not in terminal.raw
    assert choices_in("a.jsonl") == [MOVE]


UP, DOWN, TAB, CTRL_P = "\x1b[A", "\x1b[B", "\t", "\x10"


def test_enter_spends_no_turn_and_arrows_completion_and_history_choose():
    with sit(corral_file(), "--no-pauses") as terminal:
        terminal.asks().read_on()
        assert "spends nothing" in terminal.say().say().words
        terminal.press(UP).shows("7>surrender").press(DOWN * 3).shows("3>move to back alley")
        terminal.say().read_on()
        terminal.press(f"mo tr{TAB}").shows("> move to trough").say().read_on()
        terminal.press(CTRL_P).shows("> move to trough").say()
        assert "You are at trough already" in terminal.words
    assert choices_in("a.jsonl") == [MOVE, {"kind": "move", "zone": "trough"}]


def test_the_review_goes_back_to_the_costliest_choice_and_the_last_prompt_has_pages():
    with sit(corral_file(), "--no-pauses") as terminal:
        terminal.asks().read_on().say("mo alley").read_on().say("surrender").read_on()
        assert "Ada (you)" in terminal.say("look me").words
        assert "Full defence makes" in terminal.say("rules cover").words
        assert "does nothing now" in terminal.say("shoot").words
        assert "was in round 2: surrender" in terminal.say("story").words
        terminal.say("back").say("back").read_on()
        assert "round 2" in terminal.rows[0]
        assert "Your turn" in terminal.words
    assert choices_in("a.jsonl") == [MOVE]
    assert choices_in("a.undone-1.jsonl") == [MOVE, {"kind": "surrender"}]


def test_a_trails_menu_takes_arrows_and_completion():
    write_trail(
        stop("One", 'choices = [{ label = "Pay up" }, { label = "Ride off", text = "You rode." }]')
    )
    with Terminal("trail", "tale.toml", "--as", "bo", "--difficulty", "easy") as terminal:
        terminal.shows("> 1. Pay up").press(DOWN).shows("> 2. Ride off")
        terminal.press(f"she{TAB}").shows("> sheet").press("\x15\r")
        terminal.shows("You rode.")


def test_on_a_hunt_enter_alone_chooses_nothing():
    flags = ("--as", "june", "--difficulty", "gunhand", "--seed", 41)
    with Terminal("trail", "bounty", *flags) as terminal:
        terminal.shows("Enter: go on").press("\r" * 6 + "99\r").shows("'99' won't do")
        assert "Who rides with you?" in terminal.raw
        assert "rides with you." not in terminal.raw
        terminal.press("1\r").shows("rides with you.")


def test_look_tells_a_habit():
    scenario = corral_file(CORRAL.replace('agent = "idle"', 'agent = "idle"\nhabit = "Dozes."'))
    with sit(scenario, "--no-pauses") as terminal:
        assert "Habit: Dozes." in terminal.asks().read_on().say("look rustler").words
