"""Where a command's fight is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sixgun.engine import Scenario
from sixgun.engine.encounter import Listener
from sixgun.engine.log.writer import log_to, reserve_log

from .output import warn

DEFAULT_FOLDER = Path("logs")


@contextmanager
def fight_log(
    path: Path | None, scenario: Scenario, seed: int
) -> Iterator[tuple[Path | None, list[Listener]]]:
    """The file that was asked for or a new one under logs/, and the listener that writes it."""
    if path is None:
        try:
            path = reserve_log(DEFAULT_FOLDER, scenario.name, seed)
        except OSError as error:
            warn(f"sixgun: no log is kept, since logs/ can't be written: {error.strerror}")
            warn("Use --log FILE to keep one somewhere else.")
    if path is None:
        yield None, []
        return
    with log_to(path) as writer:
        yield path, [writer]
