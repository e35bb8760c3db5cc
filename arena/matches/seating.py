"""Who sits where in a match. A log is data: it never brings code back."""

from collections.abc import Collection, Sequence

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.lineup import Casting, assign
from sixgun.agents.playouts.lineups import STAND_IN, logged_reference
from sixgun.agents.process import CAN_START_PROCESSES
from sixgun.engine import InputError, Scenario
from sixgun.engine.agent import PolicyAgent
from sixgun.engine.events import EncounterStarted

# Stands in each seat that the program which holds the match answers for. It is never asked.
CALLER = PolicyAgent(HUMAN, lambda request: request.default)
CALLER.is_person = True


def cast(scenario: Scenario, seats: Sequence[str], agents: Casting) -> dict[str, object]:
    """By combatant, the caller or the agent that is given for him."""
    casting = assign(scenario, {**dict.fromkeys(seats, CALLER), **agents})
    for who in seats:
        if not any(casting[sheet.name] is CALLER for sheet in scenario.select(who)):
            raise InputError(f"`seats` and `agents` both fill the seat of {who}; keep one")
    return casting


def cast_new(scenario: Scenario, seats: Sequence[str] | None, agents: Casting) -> Casting:
    """With no `seats`, the caller has those that `sixgun play` would give him."""
    if seats is None:
        return {sheet.name: CALLER for sheet in scenario.players} | assign(scenario, agents)
    return cast(scenario, seats, agents)


def cast_again(
    scenario: Scenario, header: EncounterStarted, seats: Sequence[str], agents: Casting
) -> Casting:
    """Every seat as the log has it, but for those that are given."""
    casting = dict.fromkeys(people_in(header), CALLER) | cast(scenario, seats, agents)
    empty = [sheet.name for sheet in scenario.combatants if sheet.name not in casting]
    for name, taken in _by_agent(header, empty).items():
        if (agent := _restored(header, name)) is None:
            example = ", ".join(f"{seat!r}: ..." for seat in taken)
            raise InputError(
                f"{name} played in this fight, and a log never brings code back: "
                f"give it again, as in agents={{{example}}}"
            )
        casting.update(dict.fromkeys(taken, agent))
    return casting


def people_in(header: EncounterStarted) -> list[str]:
    return [name for name, agent in header.agents.items() if agent == HUMAN]


def recast(header: EncounterStarted, seats: Collection[str]) -> tuple[Casting, list[str]]:
    """The agents that the log had in these seats, and a notice of each stand-in."""
    casting: dict[str, object] = {}
    notices = []
    for name, taken in _by_agent(header, seats).items():
        agent = _restored(header, name)
        if agent is None:
            notices.append(f"{STAND_IN} stands in for {name} as {', '.join(taken)}{_advice(name)}")
        casting.update(dict.fromkeys(taken, agent or STAND_IN))
    return casting, notices


def _by_agent(header: EncounterStarted, seats: Collection[str]) -> dict[str, list[str]]:
    seats_of: dict[str, list[str]] = {}
    for seat in seats:
        seats_of.setdefault(header.agents.get(seat, "nobody"), []).append(seat)
    return seats_of


def _advice(name: str) -> str:
    if name == HUMAN:
        return "; --as WHO keeps the seat"
    return "; --agent WHO=AGENT seats it again" if CAN_START_PROCESSES else ""


def _restored(header: EncounterStarted, name: str) -> object | None:
    if name in header.tactics:
        from sixgun.agents.tactics import tactics_from_text

        return tactics_from_text(name, header.tactics[name])
    return logged_reference(header, name)
