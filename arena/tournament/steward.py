"""The steward sees to it that no result is stored under files that it wasn't played with.

An agent whose files are written to is stood down, and its stints in play are thrown away. When
the others have finished, it is admitted again as it then is.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import attrs

from sixgun.engine import InputError
from sixgun.engine.words import printable

from ..belongings import MAX_FOLDER_FILES, data_paths
from ..hands import Hand, Seating
from .entrants import Entrant
from .fingerprints import Fingerprint
from .ledger import Ledger

# Nothing tells a bot's writing from a person's, but that the bot does it again in every replay.
_MOST_CHANGES = 3


@attrs.define(eq=False)
class _Watched:
    name: str
    hand: Hand
    is_entrant: bool  # Or else it has a seat in every pairing, by --agent.
    fingerprint: Fingerprint
    output: set[Path] = attrs.Factory(set)  # Files that it writes, which are no part of it.
    changes: Counter[Path] = attrs.Factory(Counter)
    stood_down: bool = False


class Steward:
    def __init__(
        self, field: Sequence[Entrant], others: Sequence[Seating], tell: Callable[[str], None]
    ) -> None:
        self._tell = tell
        self._entrants = {
            each.name: _Watched(each.name, each.hand, True, Fingerprint.of(each.hand))
            for each in field
        }
        bots = {hand.reference: hand for each in others for hand in each.values() if hand.is_code}
        self._extras = [
            _Watched(printable(f"--agent {reference}"), hand, False, Fingerprint.of(hand))
            for reference, hand in bots.items()
        ]
        self._everybody = [*self._entrants.values(), *self._extras]

    def admit(self, ledger: Ledger) -> None:
        """Strike out whatever was played with other files than those there now."""
        for he in self._everybody:
            for folder in he.fingerprint.too_big:
                self._tell(f"{folder} has over {MAX_FOLDER_FILES:,} files, so it is not watched")
            self._admit(he, ledger)

    def _admit(self, he: _Watched, ledger: Ledger) -> None:
        with ledger.transaction():
            he.output |= ledger.output_of(he.name, he.fingerprint)
            if ledger.admit(he.name, he.fingerprint, he.output):
                ledger.strike_out(he.name if he.is_entrant else None)
                whose = "its" if he.is_entrant else "all"
                self._tell(f"{he.name} has changed, so {whose} pairings are played again")

    def may_play(self, names: Iterable[str]) -> bool:
        return not any(he.stood_down for he in self._seated(names))

    def vouches_for(self, names: Iterable[str], ledger: Ledger) -> bool:
        """Whether a stint that has just ended was played with the files that were admitted."""
        for he in self._seated(names):
            if he.hand.is_code and not he.stood_down:
                self._inspect(he, ledger)
        return self.may_play(names)

    def _seated(self, names: Iterable[str]) -> list[_Watched]:
        return [*(self._entrants[name] for name in names), *self._extras]

    def _inspect(self, he: _Watched, ledger: Ledger) -> None:
        touched = [path for path in he.fingerprint.touched() if path not in he.output]
        he.changes.update(touched)
        for path in touched:
            if path in he.fingerprint.data and he.changes[path] >= _MOST_CHANGES:
                self._release(he, path, ledger)
            else:
                he.stood_down = True
                self._tell(f"{path} changed during play, so {he.name}'s fights are set aside")
        if not he.stood_down:
            known = {*he.fingerprint.data, *he.fingerprint.too_big, *he.output}
            for path in [each for each in data_paths(he.hand.reference) if each not in known]:
                self._release(he, path, ledger)

    def _release(self, he: _Watched, path: Path, ledger: Ledger) -> None:
        he.output.add(path)
        ledger.add_output(he.name, path)
        self._tell(f"{path} is written during play, so it is taken to be {he.name}'s output")

    def readmit(self, ledger: Ledger) -> bool:
        """Take back those who were stood down. False if nobody was."""
        waiting = [he for he in self._everybody if he.stood_down]
        for he in waiting:
            before, he.fingerprint = he.fingerprint, Fingerprint.of(he.hand)
            if not he.is_entrant and he.fingerprint.code != before.code:
                raise InputError(
                    f"{he.name} has changed, which makes this a different tournament; "
                    "restore it to resume, or choose another --out"
                )
            for path, changes in he.changes.items():
                if changes >= _MOST_CHANGES and path not in he.output:
                    raise InputError(
                        f"{path} keeps changing, so {he.name}'s pairings are unfinished; "
                        "the same command resumes them"
                    )
            he.stood_down = False
            self._admit(he, ledger)
        return bool(waiting)
