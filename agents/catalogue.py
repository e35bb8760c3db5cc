"""From an agent's name, as typed on a command line or written in a scenario, to the agent."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.loading.files import bundled
from sixgun.engine.words import find, unknown

from .built_ins import BUILT_INS, is_code, load_built_in
from .child import hosted_agent
from .process import CAN_START_PROCESSES, check_named_bots_can_run

_STDIN = 0
_RUNNERS = {
    ".js": "node",
    ".mjs": "node",
    ".cjs": "node",
    ".sh": "sh",
    ".rb": "ruby",
    ".pl": "perl",
    ".lua": "lua",
    ".php": "php",
    ".jar": "java -jar",
}
_PROGRAM_MARKS = (b"#!", b"\x7fELF")


def refuse_program(reference: str, folder: Path = Path()) -> None:
    """If this is a program given without its `cmd:`, say how to name it."""
    path = folder / reference
    runner = _RUNNERS.get(path.suffix.lower())
    if runner and " " in reference and not os.path.isfile(path):
        line = reference  # It is a command line already.
    elif runner:
        line = f"{runner} {shlex.quote(reference)}"
    elif path.suffix.lower() != ".toml" and _runs_by_itself(path):
        line = shlex.quote(os.path.join(os.curdir, reference))
    else:
        return
    check_named_bots_can_run()
    raise InputError(f'{reference}: a program is named by its command, as in "cmd:{line}"')


def _runs_by_itself(path: Path) -> bool:
    if os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            return file.read(4).startswith(_PROGRAM_MARKS)
    return False


def load_agent(reference: str, folder: Path = Path(), *, debuggable: bool = False) -> Agent:
    """Any kind of agent. The path of a tactics file starts from `folder`.

    Code never runs in this process. A Python bot that is `debuggable` shares our standard input.
    """
    reference = reference.strip()
    if is_code(reference):
        agent = hosted_agent(reference, keyboard=_STDIN if debuggable and sys.stdin else None)
        agent.check_import()
        return agent
    if built_in := load_built_in(reference):
        return built_in
    personalities = bundled("tactics")
    if name := find(reference, personalities):
        path = personalities[name]
    elif reference.lower().endswith(".toml"):
        name, path = reference, folder / reference
    else:
        refuse_program(reference, folder)
        files = [f"{reference}{suffix}" for suffix in (".toml", ".py")]
        files = [file for file in files if os.path.isfile(folder / file)]
        raise InputError(unknown("agent", reference, files or [*BUILT_INS, *personalities]))
    from .tactics import load_tactics

    return load_tactics(name, path)


def load_scenario_agent(reference: str, folder: Path) -> Agent:
    """An agent named in a data file, which may never run code."""
    if is_code(reference.strip()):
        problem = (
            f"{reference!r} is code, and a file may name only built-in agents and tactics files"
        )
        advice = "; seat it with --agent WHO=AGENT" if CAN_START_PROCESSES else ""
        raise InputError(problem + advice)
    return load_agent(reference, folder)


def check_scenario_agent(folder: Path, reference: str) -> str | None:
    """What is wrong with an agent named in a data file, if anything."""
    try:
        load_scenario_agent(reference, folder).close()
    except InputError as error:
        return str(error)
    return None
