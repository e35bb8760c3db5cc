"""The scenario that a test is set in: a name, a path, TOML text, a dict or a `Scenario`."""

import os
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

from sixgun.engine import Scenario
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.files import bundled, parse_toml
from sixgun.engine.loading.overrides import override
from sixgun.engine.loading.plain import plain
from sixgun.engine.loading.scenario import load_scenario, parse_scenario
from sixgun.engine.words import find

from ..catalogue import check_scenario_agent

ScenarioLike = Scenario | Mapping[str, Any] | str | Path


def open_test_scenario(
    scenario: ScenarioLike, settings: Mapping[str, object], folder: Path = Path()
) -> Scenario:
    """A scenario in any of its forms. Paths start from `folder`."""
    if isinstance(scenario, Scenario):
        document, folder = as_document(scenario), scenario.folder
    elif isinstance(scenario, Mapping):
        document = deepcopy(plain(scenario))
    elif isinstance(scenario, str) and "\n" in scenario:
        document = parse_toml(scenario, "scenario")
    else:
        return load_scenario(_locate(scenario, folder), settings, check_scenario_agent)
    for key, value in settings.items():
        override(document, key, value)
    return parse_scenario(document, "scenario", folder / "scenario", check_scenario_agent)


def _locate(reference: str | Path, folder: Path) -> str | Path:
    """Besides the bundled scenarios, which may be retuned, there are grounds just for tests."""
    path, grounds = folder / reference, bundled("tactics/grounds")
    if os.path.isfile(path) or path.suffix:
        return path
    if name := find(str(reference), grounds):
        return grounds[name]
    return f"{path}.toml" if os.path.isfile(f"{path}.toml") else reference
