"""The flags that every command which runs many fights takes, and its progress bar."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sixgun.agents.console import warn
from sixgun.arena.arguments import MAX_FIGHTS, MAX_WORKERS, Bulk
from sixgun.arena.matchups import DEFAULT_SCENARIOS
from sixgun.arena.running.diagnostics import Logger
from sixgun.arena.simulation import DEFAULT_FIGHTS
from sixgun.engine.words import counted, listed

if TYPE_CHECKING:
    from rich.progress import Progress

fights_flag = click.option(
    "-n",
    "--fights",
    type=click.IntRange(1, MAX_FIGHTS),
    default=DEFAULT_FIGHTS,
    metavar="N",
    help=f"How many fights to work the odds out from; by default {DEFAULT_FIGHTS}.",
)
scenarios_flag = click.option(
    "--scenario",
    "scenarios",
    multiple=True,
    metavar="SCENARIO",
    help=f"Where to fight; give it again for more. By default {listed(DEFAULT_SCENARIOS)}.",
)
html_flag = click.option(
    "--html",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Write a page with charts.",
)


def bulk_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags to a command, which gets them as one argument, `bulk`."""

    @click.option(
        "--workers",
        type=click.IntRange(1, MAX_WORKERS),
        metavar="K",
        help="Processes to play in; by default one for each core. The results are the same.",
    )
    @click.option("--cluster", metavar="ADDRESS", help="Play on this dask.distributed scheduler.")
    @click.option(
        "--logs",
        type=click.Path(path_type=Path, file_okay=False),
        metavar="DIR",
        help="Keep every fight's log here.",
    )
    @click.option("--actors", is_flag=True, help="Send every fight through the trio arbiter.")
    @click.option("-v", "--verbose", is_flag=True, help="Report on workers, batches and forfeits.")
    @wraps(command)
    def with_flags(
        workers: int | None,
        cluster: str | None,
        logs: Path | None,
        actors: bool,
        verbose: bool,
        **others: Any,
    ) -> None:
        with showing_progress() as progress:
            bulk = Bulk(
                workers=workers,
                cluster=cluster,
                logs=logs,
                actors=actors,
                progress=None if verbose else progress,
                logger=_stderr_logger() if verbose else None,
            )
            command(bulk=bulk, **others)

    return with_flags


def _stderr_logger() -> Logger:
    import structlog  # Slow to import.

    processors: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("%H:%M:%S", utc=False),
        # As a repr, a user's text can't start a line or steer the terminal.
        structlog.dev.ConsoleRenderer(colors=False, repr_native_str=True, sort_keys=False),
    ]
    return structlog.BoundLogger(structlog.WriteLogger(sys.stderr), processors, context={})


def warn_of_other_faults(faults: Mapping[str, int], advice: str) -> None:
    for agent, count in faults.items():
        warn(f"sixgun: {agent}, seated with --agent, made {counted(count, 'fault')}; {advice}")


class _ProgressBar:
    """Drawn on standard error, and wiped when the last fight is in."""

    def __init__(self) -> None:
        self._drawn: Progress | None = None

    def show(self, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif self._drawn:
            self._drawn.update(self._drawn.task_ids[0], completed=done, total=total)
        else:
            self._drawn = _new_bar()
            self._drawn.add_task("fights", completed=done, total=total)
            self._drawn.start()

    def close(self) -> None:
        if self._drawn:
            self._drawn.stop()
        self._drawn = None


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    return Progress(
        BarColumn(),
        "{task.completed:,} of {task.total:,} fights,",
        TimeRemainingColumn(),
        "left",
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        redirect_stderr=False,
    )


_bar = _ProgressBar()
wipe_progress = _bar.close  # For a run that stops short of its total.


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int], None] | None]:
    """What to call with the fights that are done and their number, if anybody is watching."""
    with closing(_bar):
        yield _bar.show if sys.stderr.isatty() else None
