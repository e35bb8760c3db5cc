"""The agents that come with sixgun. Each is imported when first asked for, to start quickly."""

from pkgutil import resolve_name

import attrs

from sixgun.engine import InputError
from sixgun.engine.agent import Agent, PolicyAgent
from sixgun.engine.words import find

HUMAN = "human"  # What a log calls anybody who plays by hand.


@attrs.frozen
class BuiltIn:
    summary: str
    target: str  # Its policy or, if it `has_factory`, a function from its full name to the agent.
    has_factory: bool = False


BUILT_INS = {
    "idle": BuiltIn("always takes the default", "baselines:idle"),
    "random": BuiltIn("picks evenly among the options but surrender", "baselines:at_random"),
    "gunslinger": BuiltIn("a sound, simple NPC", "gunslinger:gunslinger"),
    "tactician": BuiltIn("scores each option by its exact odds", "tactician:tactician"),
    "expert": BuiltIn("plays by a trained network", "expert:expert"),
    "search": BuiltIn("plays ahead; search:N sets its budget", "search:search_agent", True),
    HUMAN: BuiltIn("a person at standard input", "human:human_agent", True),
}


def load_built_in(reference: str) -> Agent | None:
    head, _, argument = reference.partition(":")
    name = find(head, BUILT_INS)
    if not name:
        return None
    found = resolve_name(f"{__package__}.{BUILT_INS[name].target}")
    if BUILT_INS[name].has_factory:
        agent: Agent = found(f"{name}:{argument}" if argument else name)
        return agent
    if argument:
        raise InputError(f"the agent {name!r} takes nothing after its name")
    return PolicyAgent(name, found, trusted=True)


def is_code(reference: str) -> bool:
    """Whether seating this agent would run somebody's program."""
    lowered = reference.strip().lower()
    head, colon, _ = lowered.partition(":")
    if lowered.startswith("cmd:") or lowered.endswith(".py"):
        return True
    return bool(colon) and not lowered.endswith(".toml") and not find(head, BUILT_INS)
