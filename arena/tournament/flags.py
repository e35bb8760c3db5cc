"""The flags that changed a tournament's fights, as its pages show them: with nobody's paths."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sixgun.agents.bot_files.source import is_command
from sixgun.engine.terms import Terms
from sixgun.engine.words import printable

from ..arguments import ScenarioLike
from ..number_format import setting
from ..running.specs import AgentSpec
from .fingerprints import invocation


def flags_to_show(
    scenarios: Sequence[ScenarioLike],
    settings: Mapping[str, object],
    extras: Mapping[str, AgentSpec],
    terms: Terms,
) -> list[str]:
    flags = sorted({f"--scenario {_scenario(each)}" for each in scenarios})
    for key, value in settings.items():
        flags.append(
            f"--rules {value}" if key == "rules.preset" else f"--set {key}={setting(value)}"
        )
    flags += [f"--agent {who}={_agent(spec.reference)}" for who, spec in extras.items()]
    if terms.deadline is not None:
        flags.append(f"--deadline {terms.deadline:g}")
    if terms.max_faults:
        flags.append(f"--max-faults {terms.max_faults}")
    return list(map(printable, flags))


def _scenario(scenario: ScenarioLike) -> str:
    return Path(scenario).name if isinstance(scenario, str | Path) else "(made in Python)"


def _agent(reference: str) -> str:
    if is_command(reference):
        return "(a program)"  # A command line may hold a secret.
    return invocation(reference) or Path(reference).name
