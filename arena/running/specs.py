"""Agents in a form that can be sent to a worker, and loaded afresh there."""

from collections.abc import Mapping
from pathlib import Path

import attrs

from sixgun.agents.bot_files.source import Source, locate_bot
from sixgun.agents.built_ins import is_code
from sixgun.agents.catalogue import load_agent, load_scenario_agent
from sixgun.agents.pybot import agent_from
from sixgun.engine import InputError
from sixgun.engine.agent import Agent
from sixgun.engine.words import find, storable


@attrs.frozen
class Code:
    """Somebody's program, and whether it is to be confined."""

    source: Source
    confined: bool = False


@attrs.frozen(eq=False)
class AgentSpec:
    """One agent. Seats that hold the same spec share one copy of it."""

    reference: str
    tactics: str | None = None  # Read once, so that editing the file can't change a run halfway.
    live: Agent | None = None  # Made by a caller in Python. It stays in the caller's process.
    code: Code | None = None
    tactics_files: tuple[Path, ...] = ()

    @property
    def is_slow(self) -> bool:
        return bool(self.code or find(self.reference.partition(":")[0], ["search"]))

    def load_built_in(self) -> Agent:
        if self.tactics is None:
            return load_agent(self.reference)
        from sixgun.agents.tactics import tactics_from_text

        return tactics_from_text(self.reference, self.tactics)


Seating = Mapping[str, AgentSpec]  # By combatant.


def resolve_agent(wanted: object, folder: Path | None = None) -> AgentSpec:
    """Check an agent without running its code. `folder` is that of a scenario that names it."""
    if isinstance(wanted, AgentSpec):
        return wanted
    if not isinstance(wanted, str | Path):
        agent = agent_from(wanted)
        _refuse_people(agent.is_person)
        return AgentSpec(agent.name, live=agent)
    reference = str(wanted).strip()
    _refuse_people(bool(find(reference.partition(":")[0], ["human"])))
    if folder is None and is_code(reference):
        return AgentSpec(storable(reference), code=Code(locate_bot(reference)))
    agent = load_agent(reference) if folder is None else load_scenario_agent(reference, folder)
    agent.close()
    files = tuple(Path(tactics.source) for tactics in getattr(agent, "chain", ()))
    return AgentSpec(agent.name, agent.tactics, tactics_files=files)


def _refuse_people(is_person: bool) -> None:
    if is_person:
        raise InputError(
            "`human` can sit only in play, run and trail; "
            "for many fights, seat a bot with --agent WHO=AGENT"
        )
