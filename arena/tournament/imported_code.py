"""Which of a snapshot's files are code. Stored tournaments know an `--agent` bot by these."""

import ast
import warnings
from itertools import product
from pathlib import Path

from sixgun.agents.bot_files.own_files import is_program
from sixgun.agents.bot_files.snapshot import Snapshot


def code_files(snapshot: Snapshot) -> set[Path]:
    """The programs that its reference names, and those of its own that they import."""
    programs = {file for file in snapshot.own.files if is_program(snapshot.copy_of(file))}
    every_folder = {folder for file in programs for folder in file.parents}
    found: set[Path] = set()
    waiting = [(entry, entry.parent) for entry in snapshot.source.entries]
    while waiting:
        path, home = waiting.pop()
        if path not in programs and path not in every_folder:
            continue
        for file in [each for each in programs - found if each.is_relative_to(path)]:
            found.add(file)
            if file.suffix.lower() != ".py":
                continue
            text = snapshot.copy_of(file).read_bytes()
            folders = every_folder if b"sys.path" in text else {home}
            for folder, name in product(folders, _top_modules(text)):
                module = folder / f"{name}.py"
                waiting.append((module if module in programs else folder / name, home))
                extensions = snapshot.copy_of(folder).glob(f"{name}.*so")
                waiting += [(folder / each.name, home) for each in extensions]
    return found


def _top_modules(text: bytes) -> set[str]:
    """Code that isn't sound Python imports nothing. Whoever runs it says what is wrong."""
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return {module.partition(".")[0] for module in modules}
