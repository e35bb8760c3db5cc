"""From a bot's reference to the files that it names. Nothing here runs or imports its code."""

import os
import re
import shlex
import shutil
import site
import sys
from collections.abc import Iterator, Mapping
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path

import attrs

from sixgun.engine import InputError
from sixgun.engine.words import shown

from ..numbers.references import split_numbers
from ..process import check_named_bots_can_run
from ..process.sandbox import SYSTEM_FOLDERS

# A path may be part of a word, as in --data=weights.json or sh -c 'node bot.js'.
PART_OF_A_WORD = re.compile(r"""[^\s=:;&|<>()"']+""")
_NOT_FILES = ("/dev", "/proc", "/sys")


@attrs.frozen
class PythonSource:
    """Two that differ only in their numbers are equal, and so share one copy of their files."""

    reference: str = attrs.field(eq=False)
    where: str  # The file or the module, as it was typed.
    cwd: Path
    entries: tuple[Path, ...]  # Its file, or its module's top package.
    folder: Path  # First on its import path.
    module: str  # "" if it is given as a file.
    name: str  # Of the function or class; "" if none is given.
    numbers: Mapping[str, float] = attrs.field(factory=dict, eq=False)
    home: tuple[Path, ...] | None = None  # If given, these files and folders are all that it owns.

    @property
    def file(self) -> Path:
        """The one that declares its numbers."""
        if not self.module:
            return self.entries[0]
        path = self.folder.joinpath(*self.module.split("."))
        return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@attrs.frozen
class CommandSource:
    reference: str
    cwd: Path
    entries: tuple[Path, ...]  # The files and folders that its line mentions.
    argv: tuple[str, ...]
    home: tuple[Path, ...] | None = None


Source = PythonSource | CommandSource


def is_command(reference: str) -> bool:
    return reference.strip().lower().startswith("cmd:")


def locate_bot(reference: str, cwd: Path | str | None = None) -> Source:
    check_named_bots_can_run()
    folder = Path(cwd or "").resolve()
    if is_command(reference):
        argv = _command_line(reference, folder)
        return CommandSource(reference, folder, tuple(dict.fromkeys(_mentions(argv, folder))), argv)
    return locate_python_bot(reference, folder)


def locate_python_bot(reference: str, cwd: Path) -> PythonSource:
    bot, typed = split_numbers(reference)
    source = _locate_code(bot, cwd)
    if not typed:
        return source
    from ..numbers.declarations import read_numbers  # Few commands set any.

    numbers = read_numbers(typed, source.file, source.where)
    return attrs.evolve(source, reference=reference, numbers=numbers)


def _locate_code(reference: str, cwd: Path) -> PythonSource:
    where, colon, name = reference.rpartition(":")
    if not (colon and name.isidentifier()):
        where, name = reference, ""
    if where.lower().endswith(".py"):
        file = cwd / os.path.expanduser(where)
        if not os.path.isfile(file):
            raise InputError(f"{where}: no such file")
        file = file.resolve()
        return PythonSource(reference, where, cwd, (file,), file.parent, "", name)
    top = _top_package(where, cwd)
    entries = () if where.partition(".")[0] == "sixgun" else (top,)
    return PythonSource(reference, where, cwd, entries, top.parent if entries else cwd, where, name)


def _top_package(module: str, cwd: Path) -> Path:
    top = module.partition(".")[0]
    spec: ModuleSpec | None = None
    if top.isidentifier() and top != "__main__":
        here = [cwd / top, cwd / f"{top}.py"]
        if found := next((each for each in here if _is_importable(each)), None):
            return found
        spec = PathFinder.find_spec(top) or find_spec(top)
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations))).resolve()
    if spec and spec.origin and spec.has_location:
        return Path(spec.origin).resolve()
    if os.path.isdir(cwd / top):
        return cwd / top
    raise InputError(f"{module}: no such module")


def _is_importable(path: Path) -> bool:
    return os.path.isfile(path if path.suffix else path / "__init__.py")


def _command_line(reference: str, cwd: Path) -> tuple[str, ...]:
    try:
        argv = tuple(map(os.path.expanduser, shlex.split(reference.partition(":")[2])))
    except ValueError as error:
        raise InputError(f"{shown(reference)}: {str(error).lower()}") from None
    if not argv or "\0" in reference:
        raise InputError(f"{shown(reference)}: expected a command, as in 'cmd:node bot.js'")
    program = argv[0]
    path = os.path.join(cwd, program)
    if shutil.which(path if os.sep in program else program):
        return argv
    problem = "there is no such command"
    if os.path.isfile(path) and os.access(path, os.X_OK):
        problem += f" on the PATH; for the file in this folder, write ./{program}"
    elif os.path.isfile(path):
        problem = "the file is not executable; put its interpreter first, as in 'cmd:node bot.js'"
    raise InputError(f"{shown(reference)}: can't run {shown(program)}: {problem}")


def _mentions(argv: tuple[str, ...], cwd: Path) -> Iterator[Path]:
    """Files anywhere; and under `cwd`, folders too, and modules as in `python -m` and `java`."""
    parts = [part for word in argv for part in PART_OF_A_WORD.findall(word)]
    for text in dict.fromkeys([*argv[0 if os.sep in argv[0] else 1 :], *parts[1:]]):
        path = cwd / text
        if os.path.isfile(path):
            if not is_installed(path, cwd):
                yield path.resolve()
        elif os.path.isdir(path):
            if cwd in path.resolve().parents:
                yield path.resolve()
        elif (top := text.partition(".")[0]).isidentifier():
            modules = [cwd / f"{top}.py", cwd / top, *cwd.glob(f"{top}*.class")]
            is_module = "-m" in parts or "java" in parts
            yield from (each for each in modules if is_module and os.path.exists(each))


def is_installed(path: Path, cwd: Path) -> bool:
    """Whether it is among the programs and libraries, of which every machine has its own."""
    libraries = [os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages()]
    real = path.resolve()
    if any(real.is_relative_to(Path(each).resolve()) for each in libraries):
        return True
    if os.path.exists(path.parent.parent / "pyvenv.cfg"):
        return True
    if real.is_relative_to(cwd) and cwd.parent != cwd:
        return False
    programs = [Path(sys.executable).resolve().parent, *map(Path, os.get_exec_path())]
    if path.suffix != ".py" and (path.parent in programs or real.parent in programs):
        return True
    return any(real.is_relative_to(folder) for folder in (*SYSTEM_FOLDERS, *_NOT_FILES))
