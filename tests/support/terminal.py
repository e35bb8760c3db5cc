"""sixgun on a real pseudo-terminal, with an emulator to show what a person would see."""

import os
import sys
import time

import pexpect
import pyte

END_OF_FRAME = "\x1b[?25h"
PATIENCE = 120
SIXGUN = (sys.executable, "-m", "sixgun.cli")


class Terminal:
    def __init__(self, *args, size=(80, 24), program=SIXGUN, **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self.screen)
        self.raw = ""
        usual = {"TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": "utf-8"}
        self.child = pexpect.spawn(
            program[0],
            [*program[1:], *map(str, args)],
            dimensions=size[::-1],
            encoding="utf-8",
            env={**os.environ, **usual, **environment},
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def rows(self):
        return [row.rstrip() for row in self.screen.display]

    @property
    def cursor_row(self):
        return self.rows[self.screen.cursor.y]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def words(self):
        """The screen, whatever its wrapping."""
        return " ".join(self.text.split())

    def _read(self):
        output = self.child.read_nonblocking(65536, timeout=PATIENCE)
        self.raw += output
        self._stream.feed(output)

    def until(self, condition):
        give_up = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < give_up, self.text
            try:
                self._read()
            except (pexpect.EOF, pexpect.TIMEOUT):
                raise AssertionError(f"it ended or hung, showing:\n{self.text}") from None
        return self

    def shows(self, text):
        return self.until(lambda: self.raw.endswith(END_OF_FRAME) and text in self.words)

    def asks(self, since=0):
        """Wait for a whole new picture that ends in an empty prompt."""
        return self.until(
            lambda: (
                "Enter" in self.raw[since:]
                and self.raw.endswith(END_OF_FRAME)
                and "Enter" in self.rows[-1]
                and self.rows[-1].endswith(">")
            )
        )

    def press(self, keys):
        self.child.send(keys)
        return self

    def say(self, line=""):
        """Type a line, and wait to be asked for the next."""
        since = len(self.raw)
        return self.press(line + "\r").asks(since)

    def read_on(self):
        while "go on" in self.rows[-1]:
            self.say()
        return self

    def by_default(self):
        """Enter or, where that alone does nothing, full defence or the first choice."""
        if "Enter:" in self.rows[-1]:
            return self.say()
        return self.say("defend" if "full defence" in self.text.partition("\n 1 ")[2] else "1")

    def resize(self, columns, rows):
        since = len(self.raw)
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self.until(lambda: len(self.raw) > since)

    def ends(self):
        """Gives the exit status."""
        try:
            while True:
                self._read()
        except pexpect.EOF:
            self.child.wait()
        return self.child.exitstatus
