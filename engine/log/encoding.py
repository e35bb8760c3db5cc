"""An event as a line of a log: its own JSON object, with its place in the fight added."""

from datetime import UTC, datetime
from typing import final

import msgspec

from ..events import EncounterEnded, EncounterStarted, Event, RoundStarted

TIMESTAMPED = (EncounterStarted, EncounterEnded)
_ENCODE = msgspec.json.Encoder().encode


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@final
class LineEncoder:
    def __init__(self) -> None:
        self._seq = self._round = 0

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
