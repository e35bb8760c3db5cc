import os
import shlex
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from sixgun.cli.commands.new import command
from sixgun.engine import InputError

RUNS = {
    "scenario": ["run", "mine.toml"],
    "tactics": ["run", "high-noon", "--agent", "outlaws=mine.toml"],
    "bot": ["run", "high-noon", "--agent", "law=mine.py"],
    "trail": ["trail", "mine.toml", "--agent", "you=gunslinger"],
}


def new(*args):
    return CliRunner().invoke(command, ["--", *args], catch_exceptions=False).output


@pytest.mark.parametrize("kind", RUNS)
def test_a_starter_passes_check_and_runs_as_it_is(sixgun, kind):
    advice = new(kind, "mine")
    (check,) = [line for line in advice.splitlines() if "sixgun check" in line]
    assert ": ok" in sixgun(*shlex.split(check, comments=True)[1:]).stdout
    assert sixgun.json(*RUNS[kind], "--strict", "--seed", 1)["seed"] == 1


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("Dry_Gulch-2", "Dry_Gulch-2.toml", "Dry_Gulch-2"),
        ("ambush.TOML", "ambush.toml", "ambush"),
        ('say "when"\\ $(x)', "say-when-x.toml", 'say "when"\\ $(x)'),
        ("../../up", "up.toml", "../../up"),
        ("-rf\n[rules]", "rf-rules.toml", "-rf [rules]"),
        ("बंदूक 🤠", "बंदूक.toml", "बंदूक 🤠"),
        ("a\x1b\x7f\udcff", "a-x1b-x7f-udcff.toml", "a\\x1b\\x7f\\udcff"),
        ("決" * 100, "決" * 50 + ".toml", "決" * 100),
    ],
)
def test_any_name_stays_text_in_a_file_in_this_folder(name, file, title):
    new("scenario", name)
    assert os.listdir() == [file]
    assert tomllib.loads(Path(file).read_text("utf-8"))["name"] == title


@pytest.mark.parametrize("name", ["", " ", "..", ".toml", "x" * 101])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(InputError, match="a name has"):
        new("trail", name)
    assert os.listdir() == []


def test_it_never_overwrites(sixgun):
    Path("mine.py").write_text("precious")
    assert "exists already" in sixgun("new", "bot", "mine", status=2).stderr
    assert Path("mine.py").read_text() == "precious"
    assert "did you mean 'tactics'" in sixgun("new", "tactic", "mine", status=2).stderr
