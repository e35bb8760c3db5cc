"""Finding the files that make up a bot, and noticing a change. Nothing here runs its code."""

import ast
import os
import shlex
import site
import sys
import warnings
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

from sixgun.agents.catalogue import is_command
from sixgun.agents.pybot import bot_file, split_reference
from sixgun.engine import InputError

MAX_FOLDER_FILES = 1000
_SCRIPTS = (".py", ".js", ".mjs", ".ts", ".rb", ".lua", ".pl", ".php", ".sh", ".jar", ".wasm")

Stamp = tuple[tuple[int, int, int], ...] | None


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
        where, _ = split_reference(reference)
        script = [Path(os.path.expanduser(where))] if bot_file(reference) else []
        return [*script, *own_modules(reference).values()]
    files = [path for path in _named_files(reference) if _is_program(path)]
    for path in [each for each in files if each.suffix == ".py"]:
        files += _imported_by(path.resolve()).values()
    words = _words(reference)
    if "-m" in words[:-1]:
        files += _follow([words[words.index("-m") + 1]], Path.cwd()).values()
    return files


def data_paths(reference: str) -> list[Path]:
    """Other files, and folders, that its command line or its Python code names."""
    code = code_files(reference)
    named = [*_named_files(reference), *_named_folders(reference)] if is_command(reference) else []
    scripts = [path for path in code if path.suffix == ".py" and not is_installed(path)]
    folders = [script.resolve().parent for script in scripts]
    homes = list(dict.fromkeys([*folders, Path.cwd()]))
    for script in scripts:
        named += _quoted_paths(script, homes)
    programs = {path.resolve() for path in code}
    return [path for path in dict.fromkeys(named) if path.resolve() not in programs]


def _is_program(path: Path) -> bool:
    return path.suffix.lower() in _SCRIPTS or os.access(path, os.X_OK)


def _words(command: str) -> list[str]:
    return shlex.split(command.partition(":")[2])


def _mentions(command: str) -> list[str]:
    words = _words(command)
    inner = [part for word in words for part in word.replace("=", " ").split()]  # As in sh -c.
    return [os.path.expanduser(word) for word in dict.fromkeys([*words, *inner])]


def _named_files(command: str) -> list[Path]:
    files = filter(os.path.isfile, _mentions(command))
    return [Path(file) for file in files if not is_installed(file)]


def _named_folders(command: str) -> list[Path]:
    """Only those under the working directory."""
    folders = [Path(word) for word in _mentions(command) if os.path.isdir(word)]
    return [each for each in folders if not each.anchor and each.parts and ".." not in each.parts]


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


def _syntax(path: Path) -> list[ast.AST]:
    """The imports, strings and `open` calls in a script. A tournament asks after every stint."""
    return _parsed(path.absolute(), stamp(path))


@lru_cache(maxsize=1024)
def _parsed(path: Path, as_of: Stamp) -> list[ast.AST]:
    """Nothing, if it can't be parsed. Saying what is wrong with it is for whoever runs it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.walk(ast.parse(path.read_bytes(), path))
    except (SyntaxError, ValueError, RecursionError, MemoryError, OSError):
        return []
    imports = (ast.Import, ast.ImportFrom)
    return [node for node in nodes if isinstance(node, imports) or _text(node) or _written(node)]


def _text(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _imports(path: Path, package: str) -> Iterator[str]:
    for node in _syntax(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            for alias in node.names:
                yield ".".join(filter(None, [above, node.module, alias.name]))


def _quoted_paths(script: Path, homes: Iterable[Path]) -> Iterator[Path]:
    """The files and folders that the strings in a script name, starting from any of `homes`."""
    nodes = _syntax(script)
    written = set(map(_written, nodes))
    for text in dict.fromkeys(_text(node) for node in nodes if node not in written):
        for home in homes:
            yield from _named_in(home, text)
        if text.startswith("."):  # As in Path(__file__).with_suffix(".json").
            yield from _named_in(script.absolute().parent, script.stem + text)


def _written(node: ast.AST) -> ast.AST | None:
    """The name in `open(name, "w")`."""
    match node:
        case ast.Call(ast.Name("open"), [name, ast.Constant(str(mode)), *_]):
            return name if mode.startswith(("w", "a", "x")) and "+" not in mode else None
    return None


def _named_in(home: Path, text: str) -> Iterator[Path]:
    """What the text names inside `home` or else, as for `f"data/k{n}.txt"`, the folder above."""
    for spelling in dict.fromkeys([text, text.lstrip("/")]):  # The second is for HERE + "/data".
        path = Path(os.path.normpath(home / spelling))
        if not os.path.exists(path):
            path = path.parent
        if home in path.parents and (os.path.isfile(path) or os.path.isdir(path)):
            yield path


def files_in(path: Path) -> list[Path] | None:
    """A file itself, or those under a folder; None if they are over the limit."""
    if not os.path.isdir(path):
        return [path]
    files = list(islice(_walk(path), MAX_FOLDER_FILES + 1))
    return sorted(files) if len(files) <= MAX_FOLDER_FILES else None


def _walk(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        paths = (Path(folder, name) for name in names if name[0] != ".")
        yield from filter(os.path.isfile, paths)


def stamp(path: Path) -> Stamp:
    """It differs after any write to a file or under a folder, even one that is then undone."""
    try:
        statuses = [file.stat() for file in files_in(path) or ()]
    except OSError:
        return None
    return tuple((each.st_mtime_ns, each.st_ctime_ns, each.st_size) for each in statuses)
