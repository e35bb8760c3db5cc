"""`play` through real pipes and files."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support.corral import CORRAL, choices_in, corral_file, lines_of
from support.fights import street_file

SHOT = {"kind": "attack", "target": "Rustler", "weapon": "revolver", "shots": 1}
DEFEND, MOVE = {"kind": "defend"}, {"kind": "move", "zone": "back alley"}
ENTERS = "\n" * 300


@pytest.fixture
def play(sixgun):
    corral_file()
    return lambda *args, **options: sixgun(
        "play", "corral.toml", "--seed", 1, "--log", "a.jsonl", *args, **options
    )


def started(sixgun, *args):
    corral_file()
    argv = [*sixgun.argv, "play", "corral.toml", "--seed", "1", "--log", "a.jsonl", *args]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(argv, text=True, **pipes)


def read_to(process, text):
    for line in process.stdout:
        if text in line:
            return
    raise AssertionError(f"it never said {text!r}")


def story_of(path):
    """A log, less what may differ between two sittings of one fight."""
    return [{**line, "timestamp": None} for line in lines_of(path)]


def test_numbers_words_and_empty_lines_with_mistypes_asked_again(play):
    typed = (
        "\ufeff1\r\n0\n99\nshoot nobody\n²\n\x1b[2J\ns\nhelp\nlook\nrules cover\n\nmo alley\nquit"
    )
    done = play(input=typed)
    assert choices_in("a.jsonl") == [SHOT, DEFEND, MOVE]
    assert lines_of("a.jsonl")[-1]["faults"] == 0
    assert "\x1b" not in done.stdout
    assert done.stdout.endswith("Carry on with: sixgun play --from a.jsonl\n")


def test_a_hint_gives_a_reason_and_only_ok_takes_it(play):
    done = play(input="hint\n\nhint\nok\nquit\n")
    assert "Hint: " in done.stdout
    first, second = choices_in("a.jsonl")
    assert first == DEFEND != second


@pytest.mark.parametrize("source", ["/dev/null", "moves.txt"])
def test_the_end_of_input_stops_the_game_like_ctrl_c(play, sixgun, source):
    Path("moves.txt").write_text("1\n")
    with open(source) as stdin:
        done = play(input=None, stdin=stdin, status=130)
    assert "sixgun play --from a.jsonl" in done.stdout
    assert choices_in("a.jsonl") == ([SHOT] if source == "moves.txt" else [])
    assert lines_of("a.jsonl")[-1]["reason"] == "interrupted"
    sixgun("replay", "a.jsonl", "--verify")


def test_json_keeps_standard_output_for_the_result(play):
    done = play("--json", input=ENTERS)
    assert json.loads(done.stdout)["reason"] == "max_rounds"
    assert "Your turn" in done.stderr


def test_with_no_arguments_it_plays_high_noon_and_keeps_a_log(sixgun):
    assert "High Noon" in sixgun("play", input="quit\n").stdout
    assert len(list(Path("logs").glob("high-noon-*.jsonl"))) == 1


@pytest.mark.parametrize(("how", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_game_that_is_broken_off_carries_on_as_if_it_never_had_been(sixgun, play, how, status):
    with started(sixgun) as process:
        process.stdin.write("1\nmo alley\n")
        process.stdin.flush()
        read_to(process, "Round 3")
        read_to(process, "surrender")
        process.send_signal(how)
        assert process.wait() == status
        assert "Traceback" not in process.stderr.read()
    old = Path("a.jsonl").read_bytes()
    sixgun("play", "--from", "a.jsonl", "--log", "b.jsonl", input=ENTERS)
    assert Path("a.jsonl").read_bytes() == old
    play("--log", "unbroken.jsonl", input="1\nmo alley\n" + ENTERS)
    assert story_of("b.jsonl") == story_of("unbroken.jsonl")


def test_a_late_person_gets_the_default_and_a_pipe_keeps_his_half_line(sixgun):
    with started(sixgun, "--deadline", "0.5", "--set", "rules.max_rounds=500") as process:
        process.stdin.write("mo al")
        process.stdin.flush()
        read_to(process, "Time is up: Ada gets the default.")
        process.communicate("ley\nquit\n")
    choices = choices_in("a.jsonl")
    assert (choices[0], choices[-1]) == (DEFEND, MOVE)


def test_a_closed_output_ends_the_game_and_plays_nothing_for_him(sixgun):
    with started(sixgun) as process:
        read_to(process, "surrender")
        process.stdout.close()
        process.stdin.write(ENTERS)
        process.stdin.close()
        assert process.wait() == 141
        assert "Traceback" not in process.stderr.read()
    assert not [line for line in lines_of("a.jsonl") if line["event"] == "fault"]


def test_undo_goes_back_with_the_same_dice_and_keeps_the_abandoned_log(play):
    done = play(input="undo\n1\nmo alley\nundo\nundo\n1\n\nquit\n")
    assert "nothing to undo" in done.stdout
    assert choices_in("a.undone-1.jsonl") == [SHOT, MOVE]
    play("--log", "direct.jsonl", input="1\n\nquit\n")
    assert story_of("a.jsonl") == story_of("direct.jsonl")


SMALL = (
    CORRAL.replace("[0, 0]", "[0, 0, -4, 4]")
    .replace('side = "law"', 'side = "law"\naspects = ["Lucky"]\nstats = { fate_points = 1 }')
    .replace("guns = 3", "guns = 0")
)


def test_small_questions_are_answered_and_said_so_and_undo_passes_over_them(play):
    corral_file(SMALL)
    done = play(input="1\nundo\nmo alley\nquit\n")
    assert "(Answered for you: no aspect could have saved that roll.)" in done.stdout
    assert choices_in("a.undone-1.jsonl")[-2:] == [SHOT, {"kind": "pass"}]
    assert choices_in("a.jsonl")[-1] == MOVE


@pytest.mark.parametrize(("flags", "typed"), [(["--ask-all"], "\n"), ([], "ask all\n")])
def test_he_can_ask_for_every_question(play, flags, typed):
    corral_file(SMALL)
    play(*flags, input=f"{typed}1\nbonus\nquit\n")
    assert choices_in("a.jsonl")[-1]["kind"] == "invoke"


def test_a_piped_number_is_a_position_and_an_empty_line_the_default_at_every_question(sixgun):
    flags = ("--as", "ada", "--set", "ada.skills.intimidation=8", "--log", "a.jsonl")
    sixgun("play", street_file(), *flags, input="\nquit\n")
    assert choices_in("a.jsonl")[0] == {"kind": "pass"}
    corral_file(SMALL)
    sixgun("play", "corral.toml", "--ask-all", "--log", "b.jsonl", input="\n1\n2\nquit\n")
    assert choices_in("b.jsonl")[2]["effect"] == "reroll"  # Hopeless, and on no screen's menu.


def test_saving_fate_passes_until_he_asks_again(play):
    corral_file(SMALL.replace("[0, 0, -4, 4]", "[0, 0, 3, 0, 3, 0, 3, 0]"))
    done = play(input="1\nsave fate\n1\nask all\n1\nbonus\nquit\n")
    kinds = [each["kind"] for each in choices_in("a.jsonl")]
    assert kinds == ["pass", "attack", "pass", "attack", "pass", "attack", "invoke"]
    assert done.stdout.count("Your revolver against") == 2


def test_two_people_share_the_lines_and_secrets_are_not_echoed(sixgun):
    typed = "call\npass\nresolve\nintim\nquit\n"
    seats = ("--as", "ada", "--as", "bart")
    done = sixgun("play", street_file(), *seats, "--log", "a.jsonl", input=typed)
    assert [each["kind"] for each in choices_in("a.jsonl")][:2] == ["call", "stare"]
    assert choices_in("a.jsonl", "Bart")[1] == {"kind": "stare", "skill": "intimidation"}
    assert "> resolve" not in done.stdout


def test_one_word_of_a_name_picks_a_seat(play):
    corral_file(CORRAL.replace("Rustler", "Red Rustler"))
    play("--as", "RUSTLER", input="quit\n")
    assert lines_of("a.jsonl")[0]["agents"] == {"Ada": "gunslinger", "Red Rustler": "human"}


def test_an_unseen_enemy_is_not_given_away(play):
    corral_file(CORRAL.replace('agent = "idle"', 'agent = "idle"\nunseen = true'))
    done = play("--set", "rules.watch=false", input="look\n\nhint\nstory\nquit\n")
    assert "Rustler" not in done.stdout


def test_human_works_from_python_with_no_table_laid():
    fight = "run_fight('corral.toml', agents={'law': 'human'}, log='a.jsonl')"
    code = f"from sixgun.arena import run_fight; {fight}"
    corral_file()
    done = subprocess.run(
        [sys.executable, "-c", code], input="mo alley\n" + ENTERS, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert choices_in("a.jsonl")[0] == MOVE
    assert done.stdout.count("Round 2") == 1


class TestTakingOver:
    def test_from_a_round_as_somebody_else(self, play, sixgun):
        play(input=ENTERS)
        again = ("--from", "a.jsonl", "--round", 3, "--as", "rustler", "--log", "b.jsonl")
        done = sixgun("play", *again, input="surrender\n" + ENTERS)
        assert "tactician stands in for human" in done.stderr
        assert choices_in("b.jsonl")[:2] == [DEFEND, DEFEND]
        assert lines_of("b.jsonl")[0]["agents"] == {"Ada": "tactician", "Rustler": "human"}
        assert (lines_of("b.jsonl")[-1]["winner"], lines_of("b.jsonl")[-1]["rounds"]) == ("law", 3)
        sixgun("replay", "b.jsonl", "--verify")

    def test_a_finished_fight_says_how_to_go_back_into_it(self, play, sixgun):
        play(input=ENTERS)
        assert "--round N, from 0 to 6" in sixgun("play", "--from", "a.jsonl").stderr

    def test_a_log_cut_in_mid_line(self, play, sixgun):
        play(input="1\n1\nquit\n")
        text = Path("a.jsonl").read_text()
        Path("a.jsonl").write_text(text[: text.rindex('"choice":{"kind":"attack"')])
        sixgun("play", "--from", "a.jsonl", "--log", "b.jsonl", input="mo alley\nquit\n")
        assert choices_in("b.jsonl") == [SHOT, MOVE]

    def test_the_old_log_is_kept_even_if_it_is_named_as_the_new(self, play, sixgun):
        play(input="1\nquit\n")
        old = Path("a.jsonl").read_bytes()
        Path("link.jsonl").symlink_to("a.jsonl")
        done = sixgun("play", "--from", "a.jsonl", "--log", "link.jsonl", input="\nquit\n")
        assert Path("a.jsonl").read_bytes() == old
        assert choices_in("link.continued-1.jsonl") == [SHOT, DEFEND]
        assert "--from link.continued-1.jsonl" in done.stdout

    def test_code_named_in_a_log_is_never_run_unless_it_is_seated_again(self, play, sixgun):
        Path("bot.py").write_text(
            "open('ran', 'w').close()\ndef decide(request): return request.default\n"
        )
        done = play("--agent", "outlaws=bot.py", input="quit\n")
        assert "--from a.jsonl --agent outlaws=bot.py" in done.stdout
        Path("ran").unlink()
        done = sixgun("play", "--from", "a.jsonl", input="quit\n")
        assert "tactician stands in for bot.py" in done.stderr
        assert not Path("ran").exists()
        done = sixgun("play", "--from", "a.jsonl", "--agent", "outlaws=bot.py", input="quit\n")
        assert "stands in" not in done.stderr
        assert Path("ran").exists()

    def test_tactics_come_back_from_the_log_itself(self, play, sixgun):
        from sixgun.engine.loading.files import bundled

        text = bundled("tactics")["hothead"].read_text(encoding="utf-8")
        Path("mine.toml").write_text(text, encoding="utf-8")
        play("--agent", "outlaws=mine.toml", input="quit\n")
        Path("mine.toml").unlink()
        done = sixgun("play", "--from", "a.jsonl", "--log", "b.jsonl", input="quit\n")
        assert done.stderr == ""
        assert lines_of("b.jsonl")[0]["tactics"] == {"mine.toml": text}

    @pytest.mark.parametrize(
        ("flags", "complaint"),
        [
            (["--seed", 2], "--seed would make it another"),
            (["--rules", "wild"], "--rules or --set"),
            (["high-noon"], "a scenario would"),
            (["--round", 9], "past its last round, 1"),
            (["--as", "ade"], "did you mean 'Ada'"),
        ],
    )
    def test_what_is_refused(self, play, sixgun, flags, complaint):
        play(input="quit\n")
        assert complaint in sixgun("play", "--from", "a.jsonl", *flags, status=2).stderr
        assert not Path("logs").exists()
