"""Finding a tournament its folder, and never one that is somebody else's."""

import errno
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from sixgun.agents.bot_files.own_files import RESULTS_FILE
from sixgun.engine import InputError
from sixgun.engine.log.names import reserve

from .charter import Charter
from .ledger import InUse, Ledger, reading, writing
from .papers import LAST_PAPER, PAPERS


def move_in(stack: ExitStack, folder: Path | None, charter: Charter, any_seed: bool) -> Ledger:
    """Open the folder's ledger, which is new or is this very tournament's."""
    if folder is not None and (folder / RESULTS_FILE).exists():
        with reading(folder) as ledger:  # Refusing a folder leaves no mark on it.
            _check(ledger, folder, charter, any_seed)
    elif folder is not None and (taken := [name for name in PAPERS if (folder / name).exists()]):
        raise InputError(
            f"{folder}: it holds no tournament, and one would overwrite its {', '.join(taken)}; "
            "choose another --out"
        )
    ledger = stack.enter_context(writing(folder))
    if not _check(ledger, folder, charter, any_seed):
        ledger.begin(charter)
    ledger.add_missing_tables()
    return ledger


def _check(ledger: Ledger, folder: Path | None, charter: Charter, any_seed: bool) -> bool:
    """Whether the tournament has been begun."""
    stored = ledger.charter()
    if stored and (differences := stored.differences(charter, any_seed)):
        raise InputError(
            f"{folder}: it holds a different tournament: {'; '.join(differences)}. "
            "Repeat that one's command to resume it, or choose another --out"
        )
    return stored is not None


def move_in_under(
    stack: ExitStack, parent: Path, charter: Charter, any_seed: bool, tell: Callable[[str], None]
) -> tuple[Path | None, Ledger]:
    """This tournament's unfinished folder among the numbered ones under `parent`, or a new one."""
    for folder in sorted(parent.glob("tournament-*")):
        with suppress(InputError):
            with reading(folder) as ledger:
                is_ours = _check(ledger, folder, charter, any_seed)
            if is_ours and not (folder / LAST_PAPER).exists():
                return folder, move_in(stack, folder, charter, any_seed)
    try:
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            folder = reserve(lambda number: parent / f"tournament-{number}", make=Path.mkdir)
            with suppress(InUse):
                return folder, move_in(stack, folder, charter, any_seed)
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOSPC):
            raise
        tell(f"nothing is kept, since {parent} can't be written: {error.strerror}; use --out")
    return None, move_in(stack, None, charter, any_seed)


def is_begun(out: str | Path | None) -> bool:
    return out is not None and Path(out, RESULTS_FILE).exists()
