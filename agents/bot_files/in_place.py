"""A bot that runs from its real files, and how a run notices that its code has changed."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import attrs

from sixgun.engine.errors import SystemFailure

from .own_files import is_program, own_files
from .source import PythonSource, Source, is_installed

_TICK_SECONDS = 0.015  # The clock that dates files may be up to this far behind.
_OTHER_CODE = (".class", ".java", ".kts", ".scala", ".go", ".r", ".jl", ".exs", ".awk", ".dll")

_Stamp = tuple[int, int] | None


def code_changed(file: str) -> SystemFailure:
    return SystemFailure(
        f"{file} changed during the run, which has stopped so that no result mixes the bot's old "
        "code with its new. Run it again; to edit meanwhile, run a copy of the bot"
    )


@attrs.frozen
class InPlace:
    source: Source
    stamps: Mapping[str, _Stamp]  # Of a program's code, or the modules that a bot could import.
    began_at: int  # In nanoseconds, as files are dated.

    @classmethod
    def now(cls, source: Source) -> "InPlace":
        if isinstance(source, PythonSource):
            code = {source.file, *_modules_beside(source)}
        else:
            code = set(filter(_is_code, {*source.entries, *own_files(source).files}))
        bot = cls(source, {str(file): _stamp(str(file)) for file in sorted(code)}, time.time_ns())
        time.sleep(_TICK_SECONDS)  # So whatever is written once the bot has started is dated later.
        return bot

    def changed_file(self, among: Iterable[str]) -> str | None:
        for file in among:
            if file in self.stamps and _stamp(file) != self.stamps[file]:
                return file
        return None

    def watch_imports(self, on_change: Callable[[str], None]) -> None:
        """In a Python bot's process, report any edited file of its own before that is run."""
        source = self.source
        assert isinstance(source, PythonSource)

        def find_spec(module: str, *_: object) -> None:
            """No date tells of a module that is gone, or whose folder has been swapped."""
            path = source.folder.joinpath(*module.split("."))
            if file := self.changed_file([f"{path}.py", f"{path}/__init__.py"]):
                on_change(file)

        def audit(event: str, arguments: tuple[Any, ...]) -> None:
            """These come once a file has been read, so no edit falls between check and use."""
            if event == "exec":
                file = getattr(arguments[0], "co_filename", None)
            elif event in ("compile", "import"):  # An import names a file only for an extension.
                file = arguments[1]
            else:
                return
            if isinstance(file, str) and self._is_newer(file) and _is_own(Path(file), source):
                on_change(file)

        if file := self.changed_file([str(source.file)]):
            on_change(file)
        sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))
        sys.addaudithook(audit)

    def _is_newer(self, file: str) -> bool:
        """A file that is dated in the future was dated by another clock, and tells nothing."""
        try:
            return self.began_at < os.stat(file).st_ctime_ns <= time.time_ns()
        except (OSError, ValueError):
            return False


def _modules_beside(source: PythonSource) -> Iterator[Path]:
    if not is_installed(source.file, source.cwd):
        yield from source.folder.glob("*.py")
        for package in source.folder.glob("*/__init__.py"):
            yield from package.parent.rglob("*.py")


def _is_own(file: Path, source: PythonSource) -> bool:
    """Libraries are not a bot's code, and nor is what they generate in the temporary folder."""
    if file.is_relative_to(source.folder):
        return not is_installed(file, source.folder)
    if file.is_relative_to(tempfile.gettempdir()) and not file.is_relative_to(source.cwd):
        return False
    return not is_installed(file, source.cwd)


def _is_code(file: Path) -> bool:
    """A program's other files are data, which it is free to write."""
    if "node_modules" in file.parts:
        return False
    return is_program(file) or file.suffix.lower() in _OTHER_CODE


def _stamp(file: str) -> _Stamp:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns
