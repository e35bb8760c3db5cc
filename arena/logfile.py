"""Where a command's fight is logged."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from sixgun.agents.console import warn
from sixgun.engine import Scenario
from sixgun.engine.log.files import Occupied, open_log, writing
from sixgun.engine.log.names import reserve_beside, reserve_log

DEFAULT_FOLDER = Path("logs")


@contextmanager
def log_file(
    path: Path | None, scenario: Scenario, seed: int, notify: Callable[[str], None]
) -> Iterator[BinaryIO | None]:
    """The file that was asked for, one beside it if that must be kept, or one under logs/."""
    path = path or _new_path(scenario, seed)
    if path is None:
        yield None
        return
    with ExitStack() as stack:
        try:
            file = stack.enter_context(open_log(path))
        except Occupied as occupied:
            with writing(path):
                file = stack.enter_context(open_log(reserve_beside(path, "new")))
            notify(f"{path} {occupied.reason}, and is kept as it is; the new log is {file.name}")
        yield file


def _new_path(scenario: Scenario, seed: int) -> Path | None:
    try:
        return reserve_log(DEFAULT_FOLDER, scenario.name, seed)
    except OSError as error:
        warn(f"sixgun: no log is kept, since logs/ can't be written: {error.strerror}")
        warn("Use --log FILE to keep one somewhere else.")
        return None
