"""Finding a tournament its folder, and never one that is somebody else's."""

import errno
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from sixgun.agents.bot_files.own_files import RESULTS_FILE
from sixgun.engine import InputError
from sixgun.engine.log.names import reserve
from sixgun.engine.words import listed

from .database import Database, InUse, reading, writing
from .editions import CURRENT
from .exports import EXPORTS, LAST_EXPORT
from .settings import TournamentSettings


class DifferentTournament(InputError):
    """The folder holds some other tournament."""


def open_folder(
    stack: ExitStack, folder: Path | None, settings: TournamentSettings, any_seed: bool
) -> Database:
    """Open the folder's database, which is new or can grow into this very tournament's."""
    if folder is not None and (folder / RESULTS_FILE).exists():
        with reading(folder) as database:  # Refusing a folder leaves no mark on it.
            _check(database, folder, settings, any_seed)
    elif folder is not None and (taken := [name for name in EXPORTS if (folder / name).exists()]):
        raise InputError(
            f"{folder}: it holds no tournament, and one would overwrite its {', '.join(taken)}; "
            "choose another --out"
        )
    database = stack.enter_context(writing(folder))
    if not _check(database, folder, settings, any_seed):
        database.begin(settings)
    database.upgrade()
    return database


def _check(
    database: Database, folder: Path | None, settings: TournamentSettings, any_seed: bool
) -> bool:
    """Whether the tournament has been begun."""
    stored = database.settings()
    if stored and (differences := stored.differences(settings, any_seed)):
        raise DifferentTournament(
            f"{folder}: it holds a different tournament: {'; '.join(differences)}. "
            "Repeat that one's command to resume it, or choose another --out"
            + _advice_on_bundled(stored, settings)
        )
    return stored is not None


def _advice_on_bundled(stored: TournamentSettings, wanted: TournamentSettings) -> str:
    names = {each.name for each in wanted.scenarios if each not in stored.scenarios}
    changed = tuple(each.name for each in stored.scenarios if each.name in names)
    if stored.edition == CURRENT or not changed:
        return ""
    return (
        "\nAn earlier sixgun began it, and bundled stories have been rewritten since. If the "
        f"command is the same, give --scenario that sixgun's own file of {listed(changed)}, or "
        "finish the tournament with that sixgun."
    )


def open_numbered_folder(
    stack: ExitStack,
    parent: Path,
    settings: TournamentSettings,
    any_seed: bool,
    tell: Callable[[str], None],
) -> tuple[Path | None, Database]:
    """This tournament's unfinished folder among the numbered ones under `parent`, or a new one."""
    for folder, stored in unfinished_folders(parent).items():
        if (stored.entrants, stored.pairs) == (settings.entrants, settings.pairs):
            with suppress(InputError):
                return folder, open_folder(stack, folder, settings, any_seed)
    try:
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            folder = reserve(lambda number: parent / f"tournament-{number}", make=Path.mkdir)
            with suppress(InUse):
                return folder, open_folder(stack, folder, settings, any_seed)
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOSPC):
            raise
        tell(f"nothing is kept, since {parent} can't be written: {error.strerror}; use --out")
    return None, open_folder(stack, None, settings, any_seed)


def stored_settings(folder: Path) -> TournamentSettings | None:
    """None if there are none to be read. Opening the folder says what is wrong with it."""
    with suppress(InputError), reading(folder) as database:
        return database.settings()
    return None


def unfinished_folders(parent: Path) -> dict[Path, TournamentSettings]:
    """Among the numbered ones."""
    return {
        folder: stored
        for folder in sorted(parent.glob("tournament-*"))
        if (stored := stored_settings(folder)) and not (folder / LAST_EXPORT).exists()
    }
