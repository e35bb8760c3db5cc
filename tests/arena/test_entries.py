"""A folder of entries, as a class really hands them in."""

import os
import re
from pathlib import Path

import pytest

from sixgun.arena import InputError, StrictFault, Terms, run_tournament
from sixgun.arena.tournament.entrants import enter
from support.arena import IDLER, RAISER, SHOOTER, YARD, save, yard
from support.programs import EXAMPLES

TACTICS = 'fallback = "gunslinger"\n'
MANIFEST = 'command = "python3 -S main.py"\n'
PROGRAM = (EXAMPLES / "program.py").read_text()


def hand_in(files):
    for name, text in files.items():
        save(f"entries/{name}", text)
    save("entries/zed.toml", TACTICS)
    save("entries/zz.toml", TACTICS)


def found(files):
    hand_in(files)
    return {each.name: each for each in enter("entries") if each.name not in ("zed", "zz")}


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"ann.py": IDLER, "README.md": "", ".DS_Store": "", "__MACOSX/a.py": ""}, "ann.py"),
        ({"ann.TOML": TACTICS, "_shared.py": ""}, "ann.TOML"),
        ({"ann/Bot.py": IDLER, "ann/aim.py": IDLER, "ann.zip": ""}, "ann/Bot.py"),
        ({"ann/ann/bot.py": IDLER, "ann/__MACOSX/ann/bot.py": ""}, "ann/ann/bot.py"),
        ({"ann/bot.py": IDLER, "ann/old/bot.py": IDLER, "ann/a.toml": ""}, "ann/bot.py"),
        ({"ann/mine.py": IDLER, "ann/aim.py": "", "ann/pyproject.toml": ""}, "ann/mine.py"),
        ({"ann/a.toml": 'fallback = "b.toml"', "ann/b.toml": TACTICS}, "ann/a.toml"),
    ],
)
def test_an_entry_is_found_and_named_after_its_file_or_folder(files, main):
    ((name, entrant),) = found(files).items()
    assert (name, entrant.spec.reference, entrant.load_error) == ("ann", f"entries/{main}", None)


@pytest.mark.parametrize(
    "text",
    [
        MANIFEST,
        "\ufeff# Mine\r\nCommand = 'python3 -S main.py'\r\n",
        'command = ["python3", "-S", "main.py"]',
        'command = "cmd:python3 -S main.py"',
    ],
)
@pytest.mark.parametrize("name", ["entrant.toml", "run.toml"])
def test_a_manifest_gives_a_command(name, text):
    entrant = found({f"ann/{name}": text, "ann/main.py": PROGRAM})["ann"]
    assert entrant.spec.reference == "cmd:python3 -S main.py"


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"ann.toml": 'turn = [{ do = "atack" }]'}, "did you mean 'attack'"),
        ({"ann.zip": ""}, "unpack it"),
        ({"ann/work.zip": ""}, "unpack it"),
        ({"ann.js": ""}, "entrant.toml"),
        ({"ann/bot.py.txt": ""}, "ends in .txt"),
        ({"ann/.DS_Store": ""}, "there is no bot.py"),
        ({"ann/a.py": IDLER, "ann/b.py": IDLER}, "a.py and b.py"),
        ({"ann/entrant.toml": 'comand = "sh"'}, "did you mean 'command'"),
        ({"ann/entrant.toml": "command = node bot.js"}, "Put text in quotes"),
        ({"ann/entrant.toml": "command = 3"}, "expected text"),
        ({"ann/entrant.toml": 'command = "no-such-thing"'}, "no such command"),
        ({"ann/entrant.toml": f'command = "sh {"x" * 1000}"'}, "limit of 1,000"),
        ({"ann.toml": 'fallback = "zed.toml"'}, "not part of this entry"),
        ({"ann/a.toml": 'fallback = "../zed.toml"'}, "not part of this entry"),
    ],
)
def test_one_that_cannot_be_loaded_is_entered_with_the_reason(files, reason):
    assert reason in found(files)["ann"].load_error


def test_links_and_programs_lead_to_nobody_elses_files():
    hand_in({"bob/run": "#!/bin/sh\n", "bob/bot.py": IDLER, "di/a.toml": 'fallback = "z.toml"'})
    os.chmod("entries/bob/run", 0o755)
    os.symlink("bob", "entries/ann")
    os.mkdir("entries/cy")
    os.symlink("../bob/bot.py", "entries/cy/bot.py")
    os.symlink("../zed.toml", "entries/di/z.toml")
    field = found({"ed/entrant.toml": 'command = "../bob/run"'})
    assert "is a link" in field["ann"].load_error
    assert "there is no bot.py" in field["cy"].load_error
    assert "not part of this entry" in field["di"].load_error
    assert "outside the entry's folder" in field["ed"].load_error


def test_names_that_would_be_the_same_are_told_apart():
    files = ["ann.py", "ann.toml", "Bob.toml", "bob.toml", "Zoe\u0308 K.toml", "idle.toml"]
    hand_in(dict.fromkeys(files, TACTICS))
    names = [each.name for each in enter(["entries", "idle"])]
    assert names[:-2] == ["Bob", "Zoë K", "ann.py", "ann.toml", "bob", "idle", "idle.toml"]


def test_names_that_are_not_utf_8_hold_up_nobody():
    hand_in({"a\udce9/bot.py": RAISER, "b\udce9.toml": "=", "c\udce9/d\udce9.py": "import nothing"})
    table = run_tournament("entries", 1, scenarios=yard(), out="out")
    assert sorted(each.forfeits for each in table.standings) == [0, 0, 0, 0, 4]
    assert sum(bool(each.load_error) for each in table.standings) == 2


def test_the_shells_list_of_subfolders_is_a_list_of_entrants():
    hand_in({"ann/bot.py": IDLER, "ann/aim.py": "", "ben/bot.py": IDLER})
    assert [each.name for each in enter(["entries/ann", "entries/ben"])] == ["ann", "ben"]


def test_trusting_one_entrant_does_not_trust_its_namesake():
    hand_in({"Ann.py": IDLER, "ann.py": IDLER})
    with pytest.raises(InputError, match="spell it exactly"):
        run_tournament("entries", unconfined="ANN")


@pytest.mark.parametrize("out", ["entries", "entries/results/autumn"])
def test_the_organisers_own_files_among_the_entries_are_not_entered(out):
    hand_in({"yard.toml": YARD})
    news = []
    for _ in range(2):
        table = run_tournament(
            "entries", 1, scenarios="entries/yard.toml", out=out, tell=news.append
        )
        assert {each.agent for each in table.standings} == {"zed", "zz"}
    assert "passing over" not in "".join(news)


def test_the_broken_are_left_out_with_the_reason_in_their_folders_until_they_are_mended(sixgun):
    marker = os.path.abspath("ran")
    hand_in({"typo.toml": 'turn = [{ do = "atack" }]', "crash/bot.py": f"open({marker!r}, 'w')"})
    argv = ("tournament", "entries/", "--scenario", yard(), "-n", 3, "--out", "out")
    table = sixgun.json(*argv)
    assert (table["fights"], table["unplayed"]) == (6, 0)
    assert [each["score"] is None for each in table["standings"]] == [False, False, True, True]
    assert "did you mean 'attack'" in Path("out/entrants/typo/faults.txt").read_text()
    assert "PermissionError" in Path("out/entrants/crash/index.html").read_text()
    assert not os.path.exists(marker)
    hand_in({"typo.toml": TACTICS})
    assert sixgun.json(*argv)["fights"] == 18
    assert Path("out/entrants/typo/faults.txt").read_text() == ""


def test_entries_that_cannot_be_loaded_have_no_score_and_change_nobodys(sixgun):
    for name in ("idle", "random", "gunslinger"):
        save(f"entries/{name}.toml", f'fallback = "{name}"')
    flags = ("--scenario", yard(), "-n", 5, "--seed", 1)
    alone = sixgun.json("tournament", "entries", *flags, "--out", "alone")
    for name, text in {"a.zip": "", "syntax.py": "def decide(", "typo.toml": "="}.items():
        save(f"entries/{name}", text)
    argv = ("tournament", "entries", save("named.py", "import nothing"), *flags, "--out", "out")
    table = sixgun.json(*argv)
    assert table["standings"][:3] == alone["standings"]
    assert (table["fights"], table["finished"]) == (alone["fights"], True)
    broken = [(it["rank"], it["score"], it["elo"], it["losses"]) for it in table["standings"][3:]]
    assert broken == [(4, None, None, 0)] * 4
    assert Path("out/crosstable.csv").read_text() == Path("alone/crosstable.csv").read_text()
    assert "4,typo,,,,,0,0,0,0,1" in Path("out/standings.csv").read_text()
    rows = [each for each in sixgun(*argv).stdout.splitlines() if "typo" in each]
    assert ["%" in each for each in rows] == [False]


def test_a_bot_that_no_longer_loads_is_left_out_until_it_does(monkeypatch):
    save("library/useful.py", "")
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("library"))
    hand_in({"ann.py": "import useful\n" + SHOOTER})
    options = {"scenarios": yard(), "out": "out", "seed": 1, "unconfined": "all"}
    before = run_tournament("entries", 1, **options)
    os.rename("library", "gone")
    assert run_tournament("entries", 2, **options).standings[-1].score is None
    os.rename("gone", "library")
    assert run_tournament("entries", 1, **options) == before


def test_a_syntax_error_is_named_and_a_lone_program_is_told_of_manifests():
    save("entries/syntax.py", "def decide(request)")
    save("entries/zip.zip", "")
    save("entries/program.py", PROGRAM)
    save("entries/crash.py", "def decide(request): return oops")
    save("entries/broken/entrant.toml", 'command = "python3 program.py"')
    save("entries/broken/program.py", "print(")
    news = []
    run_tournament(["entries", "idle"], 1, scenarios=yard(), out="out", tell=news.append)
    assert any(each.endswith("line 1: SyntaxError: expected ':'") for each in news)
    assert Path("out/entrants/broken/faults.txt").read_text("utf-8").count("SyntaxError") == 1
    for file in ("faults.txt", "index.html"):
        assert "entrant.toml" in Path("out/entrants/program", file).read_text("utf-8")
        for name in ("zip", "syntax", "crash"):
            assert "entrant.toml" not in Path("out/entrants", name, file).read_text("utf-8")


def test_a_tactics_file_that_is_named_is_left_out_too_unless_strict():
    entrants = [save("typo.toml", 'turn = [{ do = "atack" }]'), "idle"]
    assert run_tournament(entrants, 1, scenarios=yard()).standings[1].score is None
    with pytest.raises(StrictFault, match="atack"):
        run_tournament(entrants, 1, scenarios=yard(), terms=Terms(strict=True))


SPY = """\
import os, sys
for path in {paths!r}:
    for each in (path, os.path.join({here!r}, path)):
        try:
            os.listdir(each) if each.endswith("/") else open(each, "rb").read()
            print("read", path, file=sys.stderr)
        except OSError:
            pass
"""


@pytest.mark.parametrize(
    ("file", "manifest", "own"),
    [
        ("spy.py", None, "spy.py"),
        ("spy/bot.py", None, "data/own.txt"),
        ("spy/main.py", "spy/entrant.toml", "data/own.txt"),
        ("spy.txt", "spy.toml", "spy.txt"),
    ],
)
def test_an_entry_reads_its_own_files_and_nothing_else(file, manifest, own):
    secrets = ["bob/bot.py", "bob/", "zed.toml", "marks.csv", "out/results.sqlite"]
    paths = [own, *secrets, *(f"../{each}" for each in secrets)]
    here = os.path.abspath(os.path.dirname(f"entries/{file}"))
    files = {file: SPY.format(paths=paths, here=here) + (PROGRAM if manifest else IDLER)}
    if own.startswith("data"):
        files[f"spy/{own}"] = ""
    if manifest:
        files[manifest] = f'command = "python3 -S {Path(file).name} {" ".join(paths)}"'
    hand_in(files | {"bob/bot.py": SHOOTER, "marks.csv": ""})
    os.remove("entries/zz.toml")

    def read(**options):
        run_tournament("entries", 1, scenarios=yard(), out="entries/out", **options)
        printed = Path("entries/out/entrants/spy/stderr.txt").read_text()
        return {each.removeprefix("../") for each in re.findall("read (.*)", printed)}

    assert read() == {own}
    assert read(unconfined="spy") == {own, *secrets}
