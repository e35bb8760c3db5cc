"""The files that make up a bot: finding them, noticing a change, and carrying them elsewhere.

Nothing here runs a bot's code.
"""

import ast
import os
import shlex
import site
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs

from sixgun.agents.catalogue import is_command
from sixgun.agents.pybot import bot_file, split_reference
from sixgun.engine import InputError

MAX_LUGGAGE_BYTES = 100_000_000
_SCRIPTS = (".py", ".js", ".mjs", ".ts", ".rb", ".lua", ".pl", ".php", ".sh", ".jar", ".wasm")


@cache
def _installations() -> tuple[Path, ...]:
    """Where libraries and interpreters live. Every machine is expected to have its own."""
    libraries = [os.path.dirname(os.__file__), *site.getsitepackages(), site.getusersitepackages()]
    return tuple(Path(each).resolve() for each in libraries)


def is_installed(file: str | Path) -> bool:
    path = Path(file).resolve()
    programs = [Path(sys.executable).resolve().parent, *map(Path, os.get_exec_path())]
    if path.suffix != ".py" and (path.parent in programs or Path(file).parent in programs):
        return True
    return any(path.is_relative_to(folder) for folder in _installations())


def own_modules(reference: str) -> dict[str, Path]:
    """The modules that a Python bot imports from its own folder, by name."""
    if script := bot_file(reference):
        return _imported_by(script)
    module, _ = split_reference(reference)
    return _follow([module], _home_of(module))


def code_files(reference: str) -> list[Path]:
    """The programs that a bot's name or command line mentions, and what they import from nearby."""
    if not is_command(reference):
        script = (
            [Path(os.path.expanduser(split_reference(reference)[0]))] if bot_file(reference) else []
        )
        return [*script, *own_modules(reference).values()]
    files = [path for path in _named_files(reference) if _is_program(path)]
    for path in [each for each in files if each.suffix == ".py"]:
        files += _imported_by(path.resolve()).values()
    words = _words(reference)
    if "-m" in words[:-1]:
        files += _follow([words[words.index("-m") + 1]], Path.cwd()).values()
    return files


def data_files(reference: str) -> list[Path]:
    """Other files that its command line or its Python code names. It may read them, or write."""
    code = code_files(reference)
    named = _named_files(reference) if is_command(reference) else []
    for script in code:
        if script.suffix == ".py" and not is_installed(script):
            named += _quoted_files(script)
    return [path for path in dict.fromkeys(named) if path not in code]


def _is_program(path: Path) -> bool:
    return path.suffix.lower() in _SCRIPTS or os.access(path, os.X_OK)


def _words(command: str) -> list[str]:
    return shlex.split(command.partition(":")[2])


def _named_files(command: str) -> list[Path]:
    words = _words(command)
    inner = [part for word in words for part in word.replace("=", " ").split()]  # As in sh -c.
    paths = [os.path.expanduser(word) for word in dict.fromkeys([*words, *inner])]
    return [Path(path) for path in paths if os.path.isfile(path) and not is_installed(path)]


def _home_of(module: str) -> Path:
    """The folder that a module's top package is in."""
    top = module.partition(".")[0]
    spec = find_spec(top) if top.isidentifier() and top != "__main__" else None
    if spec and spec.origin and spec.has_location:
        return Path(spec.origin).parents[1 if spec.submodule_search_locations else 0]
    if not (spec or os.path.isdir(top) or os.path.isfile(f"{top}.py")):
        raise InputError(f"{module}: no such module")
    return Path.cwd()


def _imported_by(script: Path) -> dict[str, Path]:
    return _follow(list(_imports(script, package="")), script.parent)


def _follow(wanted: list[str], home: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    while wanted:
        name = wanted.pop()
        if not name or name in found:
            continue
        parent, stem = name.rpartition(".")[0], home.joinpath(*name.split("."))
        wanted.append(parent)
        for path, package in ((stem / "__init__.py", name), (Path(f"{stem}.py"), parent)):
            if os.path.isfile(path):
                found[name] = path
                wanted += _imports(path, package)
                break
    return found


def _syntax(path: Path) -> Iterator[ast.AST]:
    """Nothing, if it can't be parsed. Saying what is wrong with it is for whoever runs it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.walk(ast.parse(path.read_bytes(), path))
    except (SyntaxError, ValueError, RecursionError, MemoryError, OSError):
        return iter(())


def _imports(path: Path, package: str) -> Iterator[str]:
    for node in _syntax(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            for alias in node.names:
                yield ".".join(filter(None, [above, node.module, alias.name]))


def _quoted_files(script: Path) -> Iterator[Path]:
    """Files that a script names in so many words, as in `open("weights.json")`."""
    for node in _syntax(script):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            for folder in (script.absolute().parent, Path.cwd()):
                path = Path(os.path.normpath(folder / node.value))
                if path.is_relative_to(folder) and os.path.isfile(path):
                    yield path


@attrs.frozen
class Parcel:
    path: Path  # As the bot's reference or its code spells it.
    content: bytes
    mode: int


@attrs.frozen
class Luggage:
    cwd: Path
    parcels: tuple[Parcel, ...]

    @classmethod
    def of(cls, reference: str) -> "Luggage":
        code = [path for path in code_files(reference) if not is_installed(path)]
        paths = list(dict.fromkeys([*code, *data_files(reference)]))
        if sum(path.stat().st_size for path in paths) > MAX_LUGGAGE_BYTES:
            raise InputError(f"{reference}: its files are over the limit of 100 MB for a cluster")
        parcels = [Parcel(path, path.read_bytes(), path.stat().st_mode) for path in paths]
        return cls(Path.cwd(), tuple(parcels))

    @contextmanager
    def unpacked(self, reference: str) -> Iterator[tuple[str, Path]]:
        """Lay the files out as they were at home. Yields the reference and cwd to use here."""
        with TemporaryDirectory(prefix="sixgun-") as root:

            def here(path: Path) -> Path:
                return Path(root, *Path(os.path.normpath(self.cwd / path)).parts[1:])

            here(self.cwd).mkdir(parents=True, exist_ok=True)
            for parcel in self.parcels:
                path = here(parcel.path)
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(parcel.content)
                    path.chmod(parcel.mode)
                if parcel.path.is_absolute() and str(path) not in reference:
                    reference = reference.replace(str(parcel.path), str(path))
            yield reference, here(self.cwd)
