"""From what a stranger handed in to an agent, which is given nothing from outside it."""

import os
import shlex
import shutil
from pathlib import Path

import attrs

from sixgun.agents.bot_files.source import PythonSource, locate_bot
from sixgun.agents.process import check_named_bots_can_run
from sixgun.agents.tactics import load_tactics
from sixgun.agents.tactics.fallbacks import MOST_FILES
from sixgun.agents.tactics.reading import read_tactics
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.loading.files import parse_toml, read_text
from sixgun.engine.loading.table import Problems, TomlTable
from sixgun.engine.words import shown

from ..running.specs import AgentSpec, Code
from .discovery import READABLE, Submission, is_manifest

MAX_COMMAND_LENGTH = 1000


def agent_for(submission: Submission, reference: str) -> AgentSpec:
    """Raises `InputError` with the reason that it can't be loaded."""
    main = submission.main
    if main is None:
        raise InputError(submission.problem)
    if not (os.path.isfile(main) and os.access(main, os.R_OK)):
        raise InputError(f"{main}: it can't be read")
    # A file in a folder of its own has all of that folder, however deep in it the file is.
    home = submission.path
    if main.suffix.lower() == ".py":
        folder = main.parent
        source = PythonSource(reference, main.name, folder, (main,), folder, "", "", home=(home,))
        return AgentSpec(reference, code=Code(source))
    if is_manifest(main):
        check_named_bots_can_run()
        with file_errors(main):
            return _program(main, home)
    check_fallbacks(main, home)
    agent = load_tactics(reference, main)
    agent.close()
    return AgentSpec(reference, agent.tactics)


def _program(manifest: Path, home: Path) -> AgentSpec:
    command = _command_in(manifest)
    try:
        source = locate_bot(f"cmd:{command}", manifest.parent)
    except InputError as error:
        raise InputError(f"{manifest}: {error}") from None
    assert not isinstance(source, PythonSource)
    homes = [home]
    if home == manifest:  # dave.toml may run dave.js, and nothing else that lies beside it.
        namesakes = [it for it in source.entries if it.with_suffix(home.suffix) == home]
        homes = [it for it in namesakes if it.is_file() and it.suffix.lower() not in READABLE]

    def is_its_own(path: Path) -> bool:
        is_inside = any(map(path.resolve().is_relative_to, homes))
        return is_inside and path != manifest and os.access(path, os.R_OK)

    # A confined program may read the folder that it is installed in.
    program = source.argv[0]
    is_on_the_path = program == shutil.which(os.path.basename(program))
    if os.sep in program and not (is_its_own(manifest.parent / program) or is_on_the_path):
        raise InputError(
            f"{manifest}: {shown(program)} is outside the entry's folder; "
            "name a program of its own, or one on the PATH by its bare name"
        )
    entries = tuple(filter(is_its_own, source.entries))
    source = attrs.evolve(source, entries=entries, home=tuple(homes))
    return AgentSpec(source.reference, code=Code(source))


def _command_in(manifest: Path) -> str:
    problems = Problems(str(manifest))
    table = TomlTable(parse_toml(read_text(manifest), str(manifest)), problems)
    table.require("command", '"node bot.js"')
    words = table.raw("command")
    if isinstance(words, list) and all(isinstance(word, str) for word in words):
        command = shlex.join(words)
    else:
        command = table.text("command")
    if len(command) > MAX_COMMAND_LENGTH:
        table.complain("command", f"it is over the limit of {MAX_COMMAND_LENGTH:,} characters")
    problems.check()
    return command.removeprefix("cmd:").strip()


def check_fallbacks(file: Path, home: Path) -> None:
    """Before any is read: falling back on a rival's file would copy it into this one's logs."""
    for _ in range(MOST_FILES):
        tactics = read_tactics(read_text(file), str(file), lambda fallback: None)
        if tactics.embedded or not tactics.fallback.lower().endswith(".toml"):
            return
        fallback = file.parent / tactics.fallback
        if "\0" in tactics.fallback or not Path(os.path.realpath(fallback)).is_relative_to(home):
            raise InputError(
                f"{file}: fallback: {shown(tactics.fallback)} is not part of this entry; "
                "give it a folder of its own, with both files in it"
            )
        file = fallback
