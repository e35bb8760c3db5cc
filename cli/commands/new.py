import json
import shlex
from pathlib import Path

import attrs
import click

from sixgun.agents.process import CAN_START_PROCESSES
from sixgun.engine.errors import InputError
from sixgun.engine.loading.table import MAX_NAME_LENGTH, tidy
from sixgun.engine.words import find, printable, shown, slug, unknown

from .. import starters
from ..output import say

_LONGEST_STEM = 50  # In any script, this many characters fit a file's name.


@attrs.frozen
class Starter:
    suffix: str
    next_steps: dict[str, str]  # Commands, with {} for the file, and what each is for.


STARTERS = {
    "scenario": Starter(
        ".toml",
        {"play {}": "play it", "sim {} -n 1000": "work out its odds", "check {}": "find slips"},
    ),
    "tactics": Starter(
        ".toml",
        {
            "check {}": "run its tests",
            "run high-noon --agent outlaws={}": "watch it fight",
            "compare {} gunslinger": "see if it beats the usual NPC",
        },
    ),
    "bot": Starter(
        ".py",
        {
            "check {}": "try it on every kind of request",
            "run high-noon --agent law={}": "watch it fight",
            "compare {} gunslinger": "see if it beats the usual NPC",
        },
    ),
    "trail": Starter(
        ".toml",
        {"trail {}": "ride it", "trail {} -n 50": "see how hard it is", "check {}": "find slips"},
    ),
}


@click.command("new")
@click.argument("kind", metavar="|".join(STARTERS))
@click.argument("name")
def command(kind: str, name: str) -> None:
    """Write a commented starter in this folder. It runs as it is, and overwrites nothing."""
    known = find(kind, STARTERS)
    if known is None:
        raise InputError(unknown("kind of starter", kind, STARTERS))
    starter = STARTERS[known]
    title = _title(name, starter.suffix)
    path = Path(_stem(title) + starter.suffix)
    text = Path(starters.__path__[0], known + starter.suffix).read_text(encoding="utf-8")
    # A JSON string is a TOML string too.
    _write(path, text.replace('"NAME"', json.dumps(title, ensure_ascii=False), 1))

    say(f"Wrote {path}. Open it and make it yours. Then:")
    commands = {f"sixgun {step}": why for step, why in starter.next_steps.items()}
    if known == "bot" and not CAN_START_PROCESSES:
        commands = {"python {}": "try it in a fight; to seat it by name, use WSL"}
    steps = {step.format(shlex.quote(str(path))): why for step, why in commands.items()}
    for step, why in steps.items():
        say(f"  {step:<{max(map(len, steps))}}  # {why}")


def _title(name: str, suffix: str) -> str:
    title = printable(tidy(name))
    if title.lower().endswith(suffix):
        title = title[: -len(suffix)]
    if not any(map(str.isalnum, title)) or len(title) > MAX_NAME_LENGTH:
        raise InputError(
            f"a name has a letter or a digit and at most {MAX_NAME_LENGTH} characters, "
            f"unlike {shown(name)}"
        )
    return title


def _stem(title: str) -> str:
    """Underscores stay, so that a bot's file can be imported."""
    return "_".join(map(slug, title.split("_")))[:_LONGEST_STEM]


def _write(path: Path, text: str) -> None:
    try:
        file = path.open("x", encoding="utf-8")
    except FileExistsError:
        raise InputError(f"{path} exists already, and is left alone; choose another name") from None
    except OSError as error:
        raise InputError(f"{path}: can't write it: {error.strerror}") from None
    try:
        with file:
            file.write(text)
    except OSError as error:
        path.unlink()  # Half a starter would only stand in the way of the next try.
        raise InputError(f"{path}: can't write it: {error.strerror}") from None
