"""An event as a line of a log: its own JSON object, with its place in the fight added."""

from datetime import UTC, datetime
from typing import final

import msgspec

from ..events import Decided, EncounterEnded, EncounterStarted, Event, RoundStarted

TIMESTAMPED = (EncounterStarted, EncounterEnded)
_ENCODE = msgspec.json.Encoder().encode


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@final
class LineEncoder:
    def __init__(self) -> None:
        self._seq = self._round = 0

    def sealed_line(self, decided: Decided) -> bytes:
        """The line of an answer that waits for others. It takes up no `seq`."""
        fields = _ENCODE(decided)[:-1].replace(b'"decided"', b'"sealed"', 1)
        return fields + f',"seq":{self._seq},"round":{self._round}}}\n'.encode()

    def line(self, event: Event) -> bytes:
        place = f',"seq":{self._seq}'
        self._seq += 1
        if type(event) is RoundStarted:
            self._round = event.round
        else:
            place += f',"round":{self._round}'
        if type(event) in TIMESTAMPED:
            place += f',"timestamp":{_ENCODE(now()).decode()}'
        return _ENCODE(event)[:-1] + (place + "}\n").encode()
