"""Bots in processes of their own: programs in any language, and Python bots under our host.

The host is started from this package and has no use for trio, so the rest is imported on demand.
"""

import os
import shlex
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.words import shown

from ..pybot import bot_file

Folder = Path | str | None
OnStderr = Callable[[bytes], object]


def command_agent(
    reference: str, *, cwd: Folder = None, on_stderr: OnStderr | None = None
) -> Agent:
    """The program that `cmd:COMMAND LINE` names, run from `cwd`.

    `on_stderr` is called, from another thread, with all that the program writes to standard error.
    Without it, that is passed on to ours. `close()` kills the agent's processes, and its next
    fight starts fresh ones.
    """
    from .agent import ChildAgent

    folder = Path(cwd or "").absolute()
    return ChildAgent(reference, _command_line(reference, folder), folder, on_stderr)


def hosted_agent(reference: str, *, cwd: Folder = None, on_stderr: OnStderr | None = None) -> Agent:
    """Like `command_agent`, for a Python bot. It plays the fight that it would play in process."""
    from .agent import ChildAgent

    folder = Path(cwd or "").absolute()
    bot_file(reference, folder)
    argv = [sys.executable, "-P", "-m", f"{__name__}.host", reference]
    return ChildAgent(reference, argv, folder, on_stderr, hosted=True)


def _command_line(reference: str, folder: Path) -> list[str]:
    try:
        argv = [os.path.expanduser(word) for word in shlex.split(reference.partition(":")[2])]
    except ValueError as error:
        raise InputError(f"{shown(reference)}: {str(error).lower()}") from None
    if not argv or "\0" in reference:
        raise InputError(f"{shown(reference)}: expected a command, as in 'cmd:node bot.js'")
    program = argv[0]
    path = os.path.join(folder, program)
    if shutil.which(path if os.sep in program else program):
        return argv
    problem = "there is no such command"
    if os.path.isfile(path) and os.access(path, os.X_OK):
        problem += f" on the PATH; for the file in this folder, write ./{program}"
    elif os.path.isfile(path):
        problem = "the file is not executable; put its interpreter first, as in 'cmd:node bot.js'"
    raise InputError(f"{shown(reference)}: can't run {shown(program)}: {problem}")
