"""Importing a Python bot, in a process that holds no other, as plain Python would."""

import os
import sys
import traceback
from importlib import import_module, machinery
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isclass
from pathlib import Path
from pkgutil import iter_modules
from types import CodeType, ModuleType

from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.words import unknown

from ..bot_files.source import PythonSource, is_installed
from ..numbers.values import set_numbers
from ..pybot import agent_from


def import_bot(source: PythonSource, folder: Path) -> Agent:
    """`folder` stands for the source's own. Raises `InputError` if it is no bot."""
    where, name = source.where, source.name
    file = None if source.module else folder / source.entries[0].name
    sys.argv[:] = [str(file or source.module)]
    set_numbers(source.numbers)
    _skip_bytecode(folder)
    _put_first(folder, but_for=file.stem if file else "")
    try:
        module = _import_file(file) if file else import_module(source.module)
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        place = f"{where}, line {lines[-1]}" if lines else where
        cause = "".join(traceback.format_exception_only(error)).strip()
        raise InputError(f"{place}: the bot failed to import: {cause}") from None
    if name and not hasattr(module, name):
        public = [each for each in vars(module) if not each.startswith("_")]
        raise InputError(f"{where}: {unknown('name', name, public)}")
    return agent_from(getattr(module, name) if name else _only_bot(module, where), source.reference)


class _UncachedLoader(machinery.SourceFileLoader):
    """A .pyc file hides an edit that keeps the size and comes within the same second."""

    def get_code(self, fullname: str) -> CodeType | None:
        if fullname.startswith("sixgun."):  # An editable install looks like the user's own code.
            return super().get_code(fullname)
        return self.source_to_code(self.get_data(self.path), self.path)


def _skip_bytecode(home: Path) -> None:
    """Modules that are not installed are compiled afresh, and leave no `__pycache__`."""

    def finder_for(folder: str) -> machinery.FileFinder:
        if not os.path.isdir(folder) or is_installed(Path(folder, "any.py"), home):
            raise ImportError  # Python's own hooks take it.
        return machinery.FileFinder(
            folder,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (_UncachedLoader, machinery.SOURCE_SUFFIXES),
            (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        )

    sys.path_hooks.insert(0, finder_for)


def _put_first(folder: Path, but_for: str) -> None:
    """The bot's helpers come before libraries of the same name, even those that we have loaded."""
    sys.path.insert(0, str(folder))
    helpers = {module.name for module in iter_modules([str(folder)])} - {but_for, "sixgun"}
    for name in sorted(helpers):
        if machinery.BuiltinImporter.find_spec(name) or machinery.FrozenImporter.find_spec(name):
            print(f"sixgun: {name}.py is hidden by Python's own {name}; rename it", file=sys.stderr)
            helpers.remove(name)
    for name in list(sys.modules):
        if name.partition(".")[0] in helpers - {"__main__"}:
            del sys.modules[name]


def _import_file(file: Path) -> ModuleType:
    """Under its own name, by which pickle and a process pool will look for it."""
    name = file.stem.replace(".", "_")
    if name in sys.modules or name in sys.stdlib_module_names:
        name += "_bot"
    loader = _UncachedLoader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def _only_bot(module: ModuleType, where: str) -> object:
    if hasattr(module, "decide"):
        return module.decide
    classes = [
        value
        for value in vars(module).values()
        if isclass(value) and hasattr(value, "decide") and value.__module__ == module.__name__
    ]
    if len(classes) != 1:
        raise InputError(
            f"{where}: it needs `def decide(request)`, or name a class as {where}:Name"
        )
    return classes[0]
