"""The `sixgun` command. It imports next to nothing until it knows which command is wanted."""

import atexit
import errno
import gc
import os
import signal
import stat
import sys
from importlib import import_module
from typing import NoReturn

import click

from .output import prepare_streams

CHECK_FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
_OUT_OF_ROOM = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN)
_ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT")  # By name, since Windows has only the first.

# Each is the `command` of the module with its name. The summaries are here to keep --help quick.
COMMANDS = {
    "serve": "Play in a browser, alone or with friends.",
    "play": "Play a gunfight, alone or with friends at one keyboard.",
    "trail": "Ride a story of several fights with one rider.",
    "run": "Watch one fight.",
    "replay": "Retell a log, verify it, or make a web page of it.",
    "why": "Show what a seat saw, could do and chose, and its reasons.",
    "review": "Price the mistakes in a fight, or rank the habits in many.",
    "sim": "Work out a scenario's odds.",
    "compare": "Find out whether one agent is better than another.",
    "sweep": "See how the odds move as a number changes.",
    "tune": "Improve a tactics file, or a bot's numbers.",
    "tournament": "Rate agents, or run a league from a folder of entries.",
    "new": "Write a starter scenario, tactics file or bot.",
    "check": "Check scenarios, tactics, trails and bots.",
    "list": "List the bundled scenarios, agents, presets and weapons.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from sixgun.engine.words import unknown

            ctx.fail(unknown("command", cmd_name, COMMANDS))
        command: click.Command = import_module(f"{__package__}.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        from sixgun.engine.errors import InputError, Stopped, StrictFault

        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except InputError as error:
            _stop(str(error), BAD_INPUT)
        except StrictFault as error:
            _stop(f"stopped at a fault by {error}", CHECK_FAILED)
        except (KeyboardInterrupt, Stopped):
            _stop("interrupted", INTERRUPTED)
        except BrokenPipeError as error:  # Caught here, or click would exit with 1.
            _stop_writing(error)


def _stop_writing(error: OSError) -> NoReturn:
    has_hung_up = error.errno == errno.EIO and stat.S_ISCHR(os.fstat(1).st_mode)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python's flush at exit fails too.
    if isinstance(error, BrokenPipeError):
        sys.exit(PIPE_CLOSED)
    if has_hung_up and not error.filename:
        _stop("interrupted", INTERRUPTED)
    what = "stopped" if error.errno in _OUT_OF_ROOM else "output"
    _stop(f"{error.filename or what}: {error.strerror or error}", BAD_INPUT)


def _stop(message: str, status: int) -> NoReturn:
    from sixgun.agents.console import warn

    try:
        warn(f"sixgun: {message}")
    except OSError:  # Then the status must tell it all.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.exit(status)


def _show_version(ctx: click.Context, option: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        from .version import version_line

        print(version_line())
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version, and whether it is compiled.",
)
def sixgun() -> None:
    """A Western gunfight engine. Start with `sixgun serve`, or `sixgun play` at a terminal."""
    # Only now that the command is imported: an import can swallow a KeyboardInterrupt.
    from sixgun.agents.signals import as_ctrl_c

    for number in signal.Signals:
        if number.name in _ENDING_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, as_ctrl_c)


def main() -> None:
    """Status 1 is a verdict, such as `compare`'s "worse", so no accident may end with it."""
    # Imports make many objects and no garbage. Collecting was a sixth of a short command's time.
    gc.set_threshold(20_000, 2, 5)
    atexit.register(gc.freeze)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # Idle BLAS threads spin, on the workers' cores.
    try:
        prepare_streams()
        sys.exit(sixgun(prog_name="sixgun", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        _stop("interrupted", INTERRUPTED)
    except MemoryError:
        _stop("out of memory", BAD_INPUT)
    except OSError as error:
        _stop_writing(error)
    except Exception:
        import traceback

        _stop(f"this is sixgun's failure, and no agent's:\n{traceback.format_exc()}", BAD_INPUT)
