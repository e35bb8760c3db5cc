"""Which fight a log is: who played it, and how it differs from the one that its name suggests.

A log holds the scenario as it was played and no flags, so changes are found by comparing.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import attrs
import msgspec

from sixgun.engine import InputError
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.files import bundled, parse_toml, read_text
from sixgun.engine.loading.scenario import load_scenario
from sixgun.engine.loading.setting import read_rules
from sixgun.engine.loading.table import Problems, TomlTable
from sixgun.engine.log.reader import Log
from sixgun.engine.log.rerun import scenario_of
from sixgun.engine.model.ruleset import RULES_VERSION, SET_BY_PRESET
from sixgun.engine.records import asdict
from sixgun.engine.words import names_of

from ...number_format import agent_label, setting


@attrs.frozen
class Origin:
    """What a tournament knows of one of its fights, and the log doesn't."""

    entrants: Mapping[str, str]  # By side.
    flags: Sequence[str]
    links: Mapping[str, str]  # To the pages that lead here, by title.


@attrs.frozen
class Provenance:
    agents: dict[str, list[str]]  # By side.
    origin: Origin | None
    original: str = ""  # What it was compared with, in words.
    changes: list[str] = attrs.Factory(list)
    is_wholly_compared: bool = False  # If not, only its rules were.

    @property
    def teams(self) -> dict[str, str]:
        """Who plays each side, in a few words, such as "gunslinger and others"."""
        if self.origin:
            return {side: self.origin.entrants[side] for side in self.agents}
        return {
            side: f"{first} and others" if rest else first
            for side, (first, *rest) in self.agents.items()
        }

    @property
    def changing_flags(self) -> list[str]:
        flags = self.origin.flags if self.origin else ()
        return [each for each in flags if not each.startswith("--scenario ")]


def provenance_of(log: Log, origin: Origin | None = None) -> Provenance:
    agents: dict[str, list[str]] = {}
    for who in log.header.combatants:
        agent = agent_label(log.header.agents.get(who.name, ""))
        if agent not in agents.setdefault(who.side, []):
            agents[who.side].append(agent)
    key = (msgspec.json.encode(log.header.scenario), log.header.rules_version)
    return attrs.evolve(_compared(_SameScenario(key, log)), agents=agents, origin=origin)


@attrs.frozen
class _SameScenario:
    """It stands for all the logs that have one scenario, as a tournament's many logs do."""

    key: tuple[bytes, int]
    log: Log = attrs.field(eq=False)


@lru_cache(maxsize=16)
def _compared(logs: _SameScenario) -> Provenance:
    try:
        scenario = scenario_of(logs.log)
    except InputError:
        return Provenance({}, None)
    preset, version = scenario.rules.preset, logs.log.header.rules_version
    usual = asdict(read_rules(TomlTable({"preset": preset}, Problems(preset)), version))
    path = _bundled_by_title().get(scenario.name)
    if path is None or version != RULES_VERSION:  # An earlier version bundled other scenarios.
        changes = _differences("rules", usual, asdict(scenario.rules))
        return Provenance({}, None, f"the {preset} preset", list(changes))
    original = _bundled_document(path)
    if original["rules"]["preset"] != preset:  # That is one change, and not each key that it sets.
        rules = original["rules"] | {key: usual[key] for key in SET_BY_PRESET}
        original = original | {"rules": rules}
    changes = _differences("", original, as_document(scenario))
    return Provenance({}, None, f"the bundled {path.stem}", list(changes), True)


@cache
def _bundled_by_title() -> dict[object, Path]:
    paths = bundled().values()
    return {parse_toml(read_text(path), path.name).get("name"): path for path in paths}


@cache
def _bundled_document(path: Path) -> dict[str, Any]:
    return as_document(load_scenario(path))


def _differences(key: str, old: Any, new: Any) -> Iterator[str]:
    """Each as `--set` would make it, where it could."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            inner = f"{key}.{name}" if key else name
            yield from _differences(inner, old.get(name), new.get(name))
    elif _are_named(old) and _are_named(new):
        before, now = ({block["name"]: block for block in blocks} for blocks in (old, new))
        if added := [name for name in now if name not in before]:
            yield f"with {names_of(added)}"
        if gone := [name for name in before if name not in now]:
            yield f"without {names_of(gone)}"
        for name in [name for name in now if name in before]:
            inner = name if key == "combatants" else f"{key}.{name}"
            yield from _differences(inner, before[name], now[name])
    elif new is None:
        yield f"without {key}"
    elif key == "description" or _holds_tables(new):
        yield f"other {key}"
    else:
        yield f"{key}={setting(new)}"


def _are_named(blocks: object) -> bool:
    return isinstance(blocks, list) and all(isinstance(it, dict) and "name" in it for it in blocks)


def _holds_tables(value: object) -> bool:
    return any(isinstance(it, dict) for it in (value if isinstance(value, list) else [value]))
