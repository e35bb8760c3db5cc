"""The last resort against a bot that nothing can break into: end the process, and say why.

That is a bot stuck in a thread that it awaits, or in one endless call to C. Only a process of
sixgun's own may be ended like this, so the fuse does nothing until it is enabled.
"""

import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from .workers import usable_cores

GRACE_SECONDS = 5
_TICK_SECONDS = 0.25


class Fuse:
    def __init__(self) -> None:
        self._enabled = self._burning = False
        self._lit: list[str] = []
        self._seconds_left = 0.0
        self._cores = 1

    def enable(self) -> None:
        self._enabled = hasattr(signal, "setitimer")

    @contextmanager
    def lit(self, actor: str, deadline: float | None) -> Iterator[None]:
        """While a bot is asked. Asking one is progress, so the fuse starts at its full length."""
        if not (self._enabled and deadline):
            yield
            return
        if not self._burning:
            self._burning, self._cores = True, usable_cores()
            faulthandler.register(signal.SIGVTALRM, file=2, all_threads=False, chain=True)
            threading.Thread(target=self._burn, name="fuse", daemon=True).start()
        self._seconds_left = deadline + GRACE_SECONDS
        self._lit.append(actor)
        # A loop in C stops every Python thread, so the system counts its processor time instead.
        signal.setitimer(signal.ITIMER_VIRTUAL, (self._seconds_left + 1) * self._cores)
        try:
            yield
        finally:
            self._lit.remove(actor)
            if not self._lit:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def _burn(self) -> None:
        """Count ticks and not the clock, which runs on while the process is suspended."""
        while True:
            time.sleep(_TICK_SECONDS)
            self._seconds_left -= _TICK_SECONDS
            if (stuck := self._lit[:1]) and self._seconds_left < 0:
                advice = "if it awaits a thread, pass abandon_on_cancel=True"
                message = f"the bot playing {stuck[0]!r} is past its deadline and can't be stopped"
                print(f"sixgun: {message}; {advice}", file=sys.stderr, flush=True)
                os._exit(1)


fuse = Fuse()
