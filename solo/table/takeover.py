"""Who sits where when a logged fight is taken over. A log is data: it never brings code back."""

from collections.abc import Collection

from sixgun.agents.human.agent import HUMAN
from sixgun.agents.lineup import Casting
from sixgun.agents.playouts.lineups import STAND_IN, logged_reference
from sixgun.agents.process import CAN_START_PROCESSES
from sixgun.engine.events import EncounterStarted


def people_in(header: EncounterStarted) -> list[str]:
    return [name for name, agent in header.agents.items() if agent == HUMAN]


def recast(header: EncounterStarted, seats: Collection[str]) -> tuple[Casting, list[str]]:
    """The agents that the log had in these seats, and a notice of each stand-in."""
    seats_of: dict[str, list[str]] = {}
    for seat in seats:
        seats_of.setdefault(header.agents.get(seat, "nobody"), []).append(seat)
    casting: dict[str, object] = {}
    notices = []
    for name, taken in seats_of.items():
        agent = _restored(header, name)
        if agent is None:
            notices.append(f"{STAND_IN} stands in for {name} as {', '.join(taken)}{_advice(name)}")
        casting.update(dict.fromkeys(taken, agent or STAND_IN))
    return casting, notices


def _advice(name: str) -> str:
    if name == HUMAN:
        return "; --as WHO keeps the seat"
    return "; --agent WHO=AGENT seats it again" if CAN_START_PROCESSES else ""


def _restored(header: EncounterStarted, name: str) -> object | None:
    if name in header.tactics:
        from sixgun.agents.tactics import tactics_from_text

        return tactics_from_text(name, header.tactics[name])
    return logged_reference(header, name)
