"""A user's Python bot, run in the fight's own process: `bot.py`, `bot.py:Name` or `module:Name`."""

import os
import sys
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module, invalidate_caches
from inspect import isclass
from itertools import count
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from sixgun.engine import InputError, Request
from sixgun.engine.agent import Agent, Place, Player, PolicyAgent, is_async
from sixgun.engine.unix.alarm import Overrun, alarm
from sixgun.engine.words import unknown

IMPORT_SECONDS = 10
_module_numbers = count()
_bot_folders: list[Path] = []  # Those that we have put on the path.


class ClassAgent(Agent):
    """A class with a `decide` method, made once for each seat and fight."""

    def __init__(self, name: str, bot_class: type[Any]) -> None:
        super().__init__(name)
        self._class = bot_class

    def sit(self, place: Place) -> Player:
        bot = None

        # It is made at its first request, so that a failure there is a fault like any other.
        def decide(request: Request) -> Any:
            nonlocal bot
            if bot is None:
                bot = self._class()
            return bot.decide(request)

        async def decide_async(request: Request) -> Any:
            return await decide(request)

        return Player(decide_async if is_async(self._class.decide) else decide)


def agent_from(bot: object, name: str | None = None) -> Agent:
    """An agent from a function, a class or an object with `decide`."""
    if isinstance(bot, Agent):
        return bot
    name = name or getattr(bot, "__name__", type(bot).__name__)
    decide = getattr(bot, "decide", None if isclass(bot) else bot)
    if not callable(decide):
        raise InputError(f"{name}: a bot is a function of the request, or has a `decide` method")
    return ClassAgent(name, bot) if isclass(bot) else PolicyAgent(name, decide)


def split_reference(reference: str) -> tuple[str, str]:
    """A bot's file or module, and the name in it; "" if none is given."""
    where, colon, name = reference.rpartition(":")
    return (where, name) if colon and name.isidentifier() else (reference, "")


def bot_file(reference: str, folder: Path = Path()) -> Path | None:
    """The file that a bot is in, which must exist; None for a bot in a module."""
    where, _ = split_reference(reference)
    if not where.lower().endswith(".py"):
        return None
    path = folder / os.path.expanduser(where)
    if not os.path.isfile(path):
        raise InputError(f"{where}: no such file")
    return path.resolve()


def load_bot(reference: str) -> Agent:
    where, name = split_reference(reference)
    path = bot_file(reference)
    module = _guarded(partial(_import_file, path) if path else _import_module, where)
    if name and not hasattr(module, name):
        public = [each for each in vars(module) if not each.startswith("_")]
        raise InputError(f"{where}: {unknown('name', name, public)}")
    return agent_from(getattr(module, name) if name else _only_bot(module, where), reference)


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


def _guarded(importer: Callable[[str], ModuleType], where: str) -> ModuleType:
    try:
        with alarm.installed():
            return alarm.call(IMPORT_SECONDS, importer, where)
    except (InputError, KeyboardInterrupt):
        raise
    except Overrun:
        raise InputError(f"{where}: still importing after {IMPORT_SECONDS} s") from None
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if Path(frame.filename).name == Path(where).name]
        place = f"{where}, line {lines[-1]}" if lines else where
        cause = "".join(traceback.format_exception_only(error)).strip()
        raise InputError(f"{place}: the bot failed to import: {cause}") from None


def _import_file(path: Path, where: str) -> ModuleType:
    # Each load is a module of its own, so that two files called bot.py never meet. It is compiled
    # afresh, since a cached copy can miss an edit made within the same second.
    module = ModuleType(f"sixgun_bot_{next(_module_numbers)}")
    module.__file__ = str(path)
    code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
    _allow_imports_from(path.parent)
    sys.modules[module.__name__] = module
    exec(code, vars(module))
    return module


def _import_module(where: str) -> ModuleType:
    _allow_imports_from(Path.cwd())
    return import_module(where)


def _allow_imports_from(folder: Path) -> None:
    """Put a bot's folder ahead of other bots', and behind the libraries, so as not to hide one."""
    invalidate_caches()
    if folder not in _bot_folders and str(folder) not in sys.path:
        _bot_folders.append(folder)
    others = [each for each in _bot_folders if each != folder]
    if others:
        _forget_namesakes(folder, others)
    if folder in _bot_folders:
        ours = [str(each) for each in (folder, *others)]
        sys.path[:] = [entry for entry in sys.path if entry not in ours] + ours


def _forget_namesakes(folder: Path, others: list[Path]) -> None:
    """Two versions of a bot will each have a helpers.py, and each must get its own."""
    here = {module.name for module in iter_modules([str(folder)])}
    here.update(path.name for path in folder.glob("*/"))  # A package needs no __init__.py.
    for top in here.intersection(sys.modules):
        if _home_of(sys.modules[top]) in others:
            for name in [each for each in sys.modules if each.partition(".")[0] == top]:
                del sys.modules[name]


def _home_of(module: ModuleType) -> Path:
    """The folder that a top-level module or package was imported from."""
    file = getattr(module, "__file__", None)
    if file and not hasattr(module, "__path__"):
        return Path(file).parent
    return Path(next(iter(getattr(module, "__path__", ())), "")).parent
