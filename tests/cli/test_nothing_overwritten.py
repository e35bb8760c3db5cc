"""Saved games, logs in use, rides in use and other people's pages all survive."""

import resource
import subprocess
import sys
from codecs import BOM_UTF8
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from sixgun.arena import InputError, StrictFault, Terms, run_fight
from sixgun.cli.pagefile import check_page, write_page
from sixgun.engine.log.files import save_log
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.writer import log_to
from sixgun.solo.trail.saves import Save
from support.arena import yard
from support.corral import corral_file
from support.trails import fight_it, set_out, stop, write_trail

STORED = Path(__file__).parents[1] / "stored"
GAME, BESIDE = Path("game.jsonl"), Path("game.new-1.jsonl")


def bots_log(seed=1):
    run_fight(yard(), seed=seed, log="bots.jsonl")
    return Path("bots.jsonl").read_bytes()


def from_windows(content):
    return BOM_UTF8 + content.replace(b"\n", b"\r\n")


TO_KEEP = {
    "a person's": lambda log: log.replace(b'"Ada":"gunslinger"', b'"Ada":"human"'),
    "interrupted": lambda log: log.replace(b'"last_standing"', b'"interrupted"'),
    "cut off": lambda log: log[:-200],
    "damaged": lambda log: log.replace(b"\n", b"\njunk\n", 1),
    "newer": lambda log: log.replace(b'"format":2', b'"format":99'),
}


@contextmanager
def waiting_for_input(sixgun, *args):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*sixgun.argv, *map(str, args)], **pipes, text=True) as process:
        assert any(line.split()[:1] in (["1"], ["1."], ["1)"]) for line in process.stdout)
        yield
        process.communicate("quit\n", timeout=60)
    assert process.returncode == 0


def test_playing_twice_to_one_name_keeps_both_games(sixgun):
    sixgun("play", "--seed", 1, "--log", GAME, input="quit\n")
    first = GAME.read_bytes()
    done = sixgun("play", "--seed", 2, "--log", GAME, input="quit\n")
    assert (GAME.read_bytes(), read_log(BESIDE).header.seed) == (first, 2)
    assert f"{GAME} holds a saved game" in done.stderr
    assert f"the new log is {BESIDE}" in done.stderr
    assert f"--from {BESIDE}" in done.stdout
    assert sixgun.json("run", yard(), "--log", GAME)["log"] == "game.new-2.jsonl"
    assert GAME.read_bytes() == first


@pytest.mark.parametrize("saved_as", [bytes, from_windows])
@pytest.mark.parametrize("kind", TO_KEEP)
def test_a_log_that_must_be_kept(kind, saved_as):
    finished = bots_log()
    GAME.write_bytes(old := saved_as(TO_KEEP[kind](finished)))
    with pytest.raises(InputError, match=r"game\.jsonl holds .*; choose another name"):
        run_fight(yard(), log=GAME)
    assert save_log(GAME, finished) == BESIDE
    assert (GAME.read_bytes(), BESIDE.read_bytes()) == (old, finished)


@pytest.mark.parametrize("saved_as", [bytes, from_windows])
def test_a_finished_fight_of_bots_is_replaced(saved_as):
    GAME.write_bytes(saved_as(bots_log()))
    run_fight(yard(), seed=2, log=GAME)
    assert read_log(GAME).header.seed == 2
    assert save_log(GAME, third := bots_log(3)) == GAME
    assert GAME.read_bytes() == third


def test_a_fight_that_strict_stopped_is_replaced():
    with pytest.raises(StrictFault):
        run_fight(yard(), agents={"law": lambda request: 0}, terms=Terms(strict=True), log=GAME)
    run_fight(yard(), log=GAME)
    assert read_log(GAME).is_finished


def test_a_whole_log_replaces_no_other_kind_of_file():
    GAME.write_text("my notes")
    with pytest.raises(InputError, match="is not a log"):
        save_log(GAME, bots_log())
    assert GAME.read_text() == "my notes"


def test_a_whole_log_that_does_not_fit_leaves_no_half_to_be_kept():
    bots_log()
    code = (
        "from pathlib import Path; from sixgun.engine.log.files import save_log; "
        "save_log(Path('game.jsonl'), Path('bots.jsonl').read_bytes())"
    )
    cramped = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (3000, 3000))
    done = subprocess.run([sys.executable, "-Bc", code], capture_output=True, preexec_fn=cramped)
    assert b"can't write the log" in done.stderr
    assert GAME.read_bytes() == b""


def test_a_log_is_safe_from_before_its_first_line(sixgun):
    with log_to(GAME):
        done = sixgun("run", yard(), "--log", GAME)
    assert "is being written by another fight" in done.stderr
    assert (GAME.read_bytes(), read_log(BESIDE).is_finished) == (b"", True)


def test_a_game_under_way_is_locked(sixgun):
    playing = waiting_for_input(sixgun, "play", corral_file(), "--log", GAME)
    with playing, pytest.raises(InputError, match="is being written by another fight"):
        run_fight(yard(), log=GAME)
    sixgun("replay", GAME, "--verify")


def test_one_ride_takes_one_sixgun_at_a_time(sixgun):
    ride = ("trail", write_trail(stop("One")), "--as", "ada", "--difficulty", "easy", "--seed", 1)
    with waiting_for_input(sixgun, *ride):
        assert "another sixgun is on this ride" in sixgun(*ride, input="quit\n", status=2).stderr
    assert [path.name for path in Path("saves").rglob("*.jsonl")] == ["fight-1-1.jsonl"]
    assert "rides on" in sixgun(*ride, input="quit\n").stdout


def test_a_ride_that_moved_on_between_reading_and_locking_is_refused():
    journey, save, other = set_out(stop("One"), stop("Two")), Save(Path("r")), Save(Path("r"))
    save.write(journey)
    other.read()
    fight_it(journey)
    save.write(journey)
    with pytest.raises(InputError, match="moved this ride on"), other.locked():
        pass


@pytest.mark.parametrize("name", ["index.html", "notes.txt"])
@pytest.mark.parametrize("text", ["<!doctype html>\n<title>My notes · sixgun</title>", "notes"])
def test_a_page_that_is_not_ours_is_kept(name, text):
    page = Path(name)
    page.write_text(text, encoding="utf-8")
    for attempt in (partial(check_page, page), partial(write_page, page, "new")):
        with pytest.raises(InputError, match="not a page that sixgun made"):
            attempt()
    assert page.read_text(encoding="utf-8") == text


def test_a_file_that_takes_a_pages_name_while_the_page_is_being_written_is_kept(monkeypatch):
    page = Path("page.html")
    check_page(page)
    monkeypatch.setattr("os.fsync", lambda descriptor: page.write_text("mine"))
    with pytest.raises(InputError, match=r"is kept; the page is page\.new-1\.html"):
        write_page(page, "new")
    kept = {path.name: path.read_text() for path in Path().iterdir()}
    assert kept == {"page.html": "mine", "page.new-1.html": "new"}


@pytest.mark.parametrize("saved_as", [bytes, from_windows])
@pytest.mark.parametrize("kind", ["replay", "sweep", "tournament"])
def test_a_page_of_the_released_version_is_replaced(kind, saved_as):
    page = Path("page.html")
    page.write_bytes(saved_as((STORED / "page-heads-0.1.0" / f"{kind}.html").read_bytes()))
    write_page(page, "new")
    assert page.read_text() == "new"


def test_our_pages_replace_one_another_but_not_the_log(sixgun):
    log = bots_log()
    sixgun("sweep", yard(), "--vary", "preset=wild", "-n", 1, "--html", "page.html")
    assert 'name="generator"' in Path("page.html").read_text(encoding="utf-8")
    sixgun("replay", "bots.jsonl", "--html", "page.html")
    assert 'name="generator"' in Path("page.html").read_text(encoding="utf-8")
    sixgun("replay", "bots.jsonl", "--html", "bots.jsonl", status=2)
    assert Path("bots.jsonl").read_bytes() == log
