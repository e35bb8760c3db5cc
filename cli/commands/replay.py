import sys
from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.engine import InputError
from sixgun.engine.log.reader import Log, read_log
from sixgun.engine.log.rerun import Diverged, result_so_far, verify

from ..flags import casting_from, deadline_flag, json_flag, pairs
from ..main import CHECK_FAILED
from ..output import say, say_json
from ..pagefile import check_page, write_page
from ..story_printer import StoryPrinter, say_result


@click.command("replay")
@click.argument("path", metavar="LOG", type=click.Path(path_type=Path))
@click.option(
    "--verify",
    "verifying",
    is_flag=True,
    help="Re-run it with no agents, and exit 1 at the first difference.",
)
@click.option(
    "--html",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write it as one self-contained web page.",
)
@click.option(
    "--ask",
    multiple=True,
    metavar="WHO=AGENT",
    help="Put its questions to another agent, list where that differs, and exit 1 if it does.",
)
@deadline_flag
@json_flag
def command(
    path: Path,
    verifying: bool,
    html: Path | None,
    ask: tuple[str, ...],
    deadline: float | None,
    as_json: bool,
) -> None:
    """Retell a log, verify it, or make a web page of it."""
    casting = casting_from(pairs("--ask", "WHO=AGENT, as in law=tactician", ask))
    if deadline is not None and not casting:
        raise InputError("--deadline goes with --ask; without it, no agent is asked anything")
    log = read_log(path)
    if not (verifying or html or casting or as_json):
        telling = StoryPrinter()
        for event in log.events:
            telling(event)
    _say_if_cut(log, on_stdout=not as_json)
    if verifying:
        _verify(log, as_json)
    if html:
        from sixgun.arena.reports.replay import replay_page

        check_page(html)
        write_page(html, replay_page(log))
    if casting:
        from ..ask import ask_again

        sys.exit(ask_again(log, casting, deadline, as_json))
    if as_json:
        more = {"verified": True} if verifying else {}
        say_result(log.ending or result_so_far(log), cut_off=log.ending is None, **more)


def _say_if_cut(log: Log, on_stdout: bool) -> None:
    if log.ending is None:
        last = log.lines[-1].number
        where = f"in the middle of line {log.cut_at}" if log.cut_at else f"after line {last}"
        (say if on_stdout else warn)(f"The log stops {where}, before the fight's end.")


def _verify(log: Log, as_json: bool) -> None:
    try:
        verify(log)
    except Diverged as difference:
        warn(f"sixgun: {difference}")
        if as_json:
            say_json({"verified": False, "difference": str(difference)})
        sys.exit(CHECK_FAILED)
    if not as_json:
        say(f"Verified: the rules give the same {len(log.lines)} events.")
