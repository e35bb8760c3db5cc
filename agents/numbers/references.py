"""Values for a bot's numbers travel in its name, as in `bot.py:nerve=0.4,reach=2`."""

import re
from collections.abc import Mapping

from sixgun.engine import InputError
from sixgun.engine.words import find, fold, shown

from ..built_ins import is_code
from ..process import check_named_bots_can_run

_WITH_NUMBERS = re.compile(r"(.+):([\w-]+=[^:,=/]*(?:, ?[\w-]+=[^:,=/]*)*)", re.DOTALL)
_NOT_SEATS = ("combatants", "zones", "weapons", "props")  # Each may have one that is named Agent.


def split_numbers(reference: str) -> tuple[str, dict[str, str]]:
    """A Python bot's reference without its numbers, and what was typed for each."""
    found = _WITH_NUMBERS.fullmatch(reference)
    if not found or reference.lower().endswith(".py"):
        return reference, {}
    typed: dict[str, str] = {}
    for pair in found[2].split(","):
        name, _, value = pair.strip().partition("=")
        if find(name, typed):
            raise InputError(f"{shown(reference)}: {name} is given twice; keep one")
        typed[name] = value
    return found[1], typed


def with_numbers(reference: str, numbers: Mapping[str, object]) -> str:
    """These replace any of the same names that it has already."""
    bot, typed = split_numbers(reference)
    kept = {name: value for name, value in typed.items() if not find(name, numbers)}
    pairs = [f"{name}={value}" for name, value in {**kept, **numbers}.items()]
    return f"{bot}:{','.join(pairs)}"


def is_number_key(key: str) -> bool:
    """Whether a setting is `WHO.agent.NAME`."""
    parts = [fold(part) for part in key.rsplit(".", 2)]
    return len(parts) == 3 and parts[1] == "agent" and parts[0] not in _NOT_SEATS


def set_number(casting: Mapping[str, object], key: str, value: object) -> tuple[str, str]:
    """The entry of the casting that `WHO.agent.NAME` changes, and its new agent."""
    typed_who, _, name = key.rsplit(".", 2)
    who = find(typed_who, casting)
    bot = casting[who] if who else None
    is_named_code = isinstance(bot, str) and is_code(bot)
    if not (who and is_named_code) or str(bot).strip().lower().startswith("cmd:"):
        check_named_bots_can_run()
        raise InputError(
            f"can't set {shown(key)}: only a Python bot given by name has numbers; "
            f"seat one with --agent {typed_who}=BOT.py, or use the WHO that --agent was given"
        )
    if not re.fullmatch(r"[\w-]+=[\w.+-]+", f"{name}={value}"):
        raise InputError(f"can't set {shown(key)}: expected a number, not {shown(value)}")
    return who, with_numbers(str(bot).strip(), {name: value})
