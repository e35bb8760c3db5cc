"""Signals at every kind of prompt, under a shell with job control."""

import os
import shlex
import signal
import termios
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from sixgun.agents.signals import held_back
from sixgun.solo.trail.saves import Save
from support.corral import corral_file
from support.fights import street_file
from support.terminal import SIXGUN, Terminal
from support.trails import stop, write_trail

TRAIL = "trail tale.toml --as ada --difficulty easy --seed 1 --no-pauses --save ride"
# Each with its TERM, its command, and the words that show that it is up.
PROMPTS = {
    "table": ("xterm", "play corral.toml --seed 1 --no-pauses", "Enter a number"),
    "menu": ("xterm", TRAIL, "or sheet, help, quit] >"),
    "secret line": ("dumb", "play street.toml --seed 1 --as ada --as bart", "or hint, help] >"),
}


class Shell(Terminal):
    def __init__(self, kind):
        super().__init__("-i", program=["sh"], TERM=kind, PS1="ready$ ", ENV="")
        self.comes_back(0)
        self.found = self.modes

    @property
    def modes(self):
        return termios.tcgetattr(self.child.child_fd)

    def run(self, line, then):
        since = len(self.raw)
        return self.press(f"{line}\r").until(lambda: then in self.raw[since:])

    def comes_back(self, since):
        return self.until(lambda: "ready$ " in self.raw[since:])

    def after(self, how):
        """Press a key or send a signal, and check that the shell has the terminal as it was."""
        since = len(self.raw)
        if isinstance(how, str):
            self.press(how)
        else:
            os.kill(self.job, how)
        self.comes_back(since)
        assert self.modes == self.found
        assert self.raw.count("\x1b[?1049h") == self.raw.count("\x1b[?1049l")
        assert "Traceback" not in self.raw


@contextmanager
def at(prompt):
    kind, command, cue = PROMPTS[prompt]
    corral_file(), street_file()
    write_trail(stop("One", 'choices = [{ label = "Knock" }, { label = "Kick" }]'))
    with Shell(kind) as shell:
        shell.run(f"{shlex.join(SIXGUN)} {command}", cue)
        shell.job = os.tcgetpgrp(shell.child.child_fd)
        try:
            yield shell, cue
        finally:
            with suppress(ProcessLookupError):
                os.kill(shell.job, signal.SIGKILL)


@pytest.mark.parametrize("how", ["\x03", "\x1c", signal.SIGTERM, signal.SIGHUP], ids=repr)
@pytest.mark.parametrize("prompt", PROMPTS)
def test_it_ends_saved_and_with_the_terminal_as_it_was(prompt, how):
    with at(prompt) as (shell, _):
        shell.after(how)
        assert "Saved. Carry on with" in shell.raw
        shell.run("echo status=$?", "status=130")


@pytest.mark.parametrize("prompt", PROMPTS)
def test_it_is_suspended_and_resumed_and_can_be_killed_meanwhile(prompt):
    with at(prompt) as (shell, cue):
        in_use = shell.modes
        for how in ("\x1a", signal.SIGTSTP):
            shell.after(how)
            shell.run("fg", cue)
            assert shell.modes == in_use != shell.found
        shell.after("\x1a")
        since = len(shell.raw)
        for number in (signal.SIGTERM, signal.SIGCONT):  # As `kill %1` sends them.
            os.kill(shell.job, number)
        shell.until(lambda: "Saved. Carry on with" in shell.raw[since:])
        assert shell.modes == shell.found


@pytest.mark.parametrize("prompt", ["table", "menu"])
def test_a_half_typed_line_outlasts_a_suspension(prompt):
    with at(prompt) as (shell, _):
        shell.press("qu").until(lambda: shell.cursor_row.endswith("> qu"))
        shell.after("\x1a")
        shell.run("fg", " qu").run("it", "Saved. Carry on with")


def test_a_signal_after_a_trails_fight_ends_the_ride_with_that_fight_counted():
    write_trail(stop("One", 'lost = "Ouch."'), stop("Two"))
    with Terminal(*TRAIL.split()) as terminal:
        terminal.shows("to the fight").press("\r").until(lambda: "Enter" in terminal.rows[-1])
        while "walk away" not in terminal.asks().rows[-1]:
            terminal.say("" if "Enter:" in terminal.rows[-1] else "surrender")
        terminal.child.kill(signal.SIGTERM)
        assert terminal.ends() == 130
    assert [fight.stop for fight in Save(Path("ride")).peek().ride.fights] == ["One"]


def test_ctrl_c_that_is_held_back_comes_after_the_block():
    done = []

    def save():
        with held_back(signal.SIGINT):
            signal.raise_signal(signal.SIGINT)
            done.append(True)

    with pytest.raises(KeyboardInterrupt):
        save()
    assert done
