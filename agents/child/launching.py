"""Starting a bot's process in place or from its snapshot, which may be confined."""

import os
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import attrs

from sixgun.engine.errors import SystemFailure

from ..bot_files.in_place import InPlace
from ..bot_files.snapshot import Snapshot, copying, remove, under
from ..bot_files.source import PART_OF_A_WORD, CommandSource, PythonSource
from ..process import check_named_bots_can_run
from ..process.launch import Launch, runtime_environment, whole_environment
from ..process.process import Process
from ..process.sandbox import sandbox_for
from .hosted import load_bot
from .hosting import host

HOST = f"{__package__}.hosting"
RESTRICTIONS = "sixgun.agents.process.restrictions"
PYTHON_EXIT_SECONDS = 5.0  # Its exit hooks may have much to save.


@contextmanager
def launch_for(bot: InPlace | Snapshot) -> Iterator[tuple[Launch, str]]:
    """How to start the bot; and the root of its copy, if any, which messages leave out of paths."""
    if isinstance(bot, InPlace):
        yield _launch(bot), ""
        return
    if not bot.confined:
        yield _launch(bot, in_the_copy=bot.is_remote), str(bot.root)
        return
    with copying():
        scratch = Path(tempfile.mkdtemp(prefix="", dir=bot.root.parent))
    try:
        with copying():
            shutil.copytree(bot.root, scratch, dirs_exist_ok=True)
            home = tempfile.mkdtemp(prefix="", dir=scratch)
        launch = _launch(attrs.evolve(bot, root=scratch), in_the_copy=True)
        program = sys.executable if callable(launch.target) else launch.target[0]
        private = [bot.source.cwd, *bot.private]
        sandbox = sandbox_for(scratch, program, private)
        env = runtime_environment() | {"HOME": home, "TMPDIR": home}
        yield attrs.evolve(launch, sandbox=sandbox, env=env), str(scratch)
    finally:
        remove(scratch)


def _launch(bot: InPlace | Snapshot, in_the_copy: bool = False) -> Launch:
    source, env = bot.source, whole_environment()
    if isinstance(source, PythonSource):
        target = partial(host, partial(load_bot, bot))
        launch = Launch(target=target, cwd=source.cwd, env=env, exit_seconds=PYTHON_EXIT_SECONDS)
    elif isinstance(bot, InPlace):
        launch = Launch(target=source.argv, cwd=source.cwd, env=env)
    else:
        argv, rewritten = _from_the_copy(source, bot.root)
        launch = Launch(target=argv, cwd=source.cwd, env=env)
        # A folder or a module may be named in a way that takes no path, as in `python -m bot`.
        in_the_copy = in_the_copy or not rewritten.issuperset(source.entries)
    if isinstance(bot, Snapshot) and in_the_copy:
        return attrs.evolve(launch, cwd=bot.copy_of(source.cwd))
    return launch


def _from_the_copy(source: CommandSource, root: Path) -> tuple[list[str], set[Path]]:
    """The command line with the copies in place of the bot's files; and which files those are."""
    rewritten = set()

    def copy_of(text: str) -> str | None:
        real = Path(os.path.realpath(source.cwd / text))
        copy = under(root, real)
        if real not in source.entries or not (os.path.isfile(copy) or os.path.isabs(text)):
            return None
        if copy.is_file():
            rewritten.add(real)
        return str(copy)

    def in_a_word(part: re.Match[str]) -> str:
        copy = copy_of(part[0])
        return shlex.quote(copy) if copy and " " in part.string else copy or part[0]

    program, *arguments = source.argv
    if os.sep in program:
        program = copy_of(program) or os.path.join(source.cwd, program)
    arguments = [copy_of(word) or PART_OF_A_WORD.sub(in_a_word, word) for word in arguments]
    return [program, *arguments], rewritten


def check_confinement(machine: str = "this system") -> None:
    """Raise `SystemFailure` unless a bot can be confined here."""
    check_named_bots_can_run()
    if reason := _why_not_confined() if sys.platform == "linux" else "it needs Linux":
        raise SystemFailure(
            f"{machine} can't confine the entrants: {reason}. "
            "If you trust their code, or keep it in containers, add --unconfined all"
        )


def _why_not_confined() -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        sandbox = sandbox_for(Path(scratch), sys.executable, ())
        trial = Launch(target=str, cwd=Path(scratch), env={}, sandbox=sandbox)
        with closing(Process(trial, on_stderr=len, preload=[RESTRICTIONS])) as process:
            process.stdout.read()
    return process.failure
