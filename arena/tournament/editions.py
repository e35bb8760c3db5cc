"""What a tournament's command meant under each version of the rules. A folder keeps its own."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.document import as_document
from sixgun.engine.model.ruleset import EARLIER_DEFAULTS, PRESETS, RULES_VERSION, Rules
from sixgun.engine.records import replace

from ..arguments import ScenarioLike, as_scenario, open_scenario
from ..matchups import DEFAULT_SCENARIOS, open_all


@attrs.frozen
class Edition:
    rules_version: int
    default_scenarios: tuple[str, ...]
    later_keys: tuple[str, ...] = ()  # Of [rules], which it had not heard of.

    def open_all(
        self, scenarios: ScenarioLike | Sequence[ScenarioLike], settings: Mapping[str, object]
    ) -> list[Scenario]:
        return open_all(scenarios, self.default_scenarios, partial(self._open, settings=settings))

    def document_of(self, scenario: Scenario) -> dict[str, Any]:
        """As it was written then. A later key stays in if it makes the fight a different one."""
        document = as_document(scenario)
        for key in self._idle_keys(scenario.rules):
            del document["rules"][key]
        return document

    @property
    def _defaults(self) -> Mapping[str, int]:
        return EARLIER_DEFAULTS.get(self.rules_version, {})

    def _idle_keys(self, rules: Rules) -> tuple[str, ...]:
        then = replace(PRESETS[rules.preset], **self._defaults)
        return tuple(key for key in self.later_keys if getattr(rules, key) == getattr(then, key))

    def _open(self, scenario: ScenarioLike, settings: Mapping[str, object]) -> Scenario:
        if isinstance(scenario, str | Path):
            return open_scenario(scenario, settings, rules_version=self.rules_version)
        if settings:
            raise InputError("settings change only scenarios that are given by name or path")
        return self._backdated(as_scenario(scenario))

    def _backdated(self, scenario: Scenario) -> Scenario:
        """One that the caller opened has today's defaults where it would have had that time's."""
        rules, today = scenario.rules, PRESETS[scenario.rules.preset]
        if self._idle_keys(rules) == self.later_keys:
            return scenario
        unset = [key for key in self._defaults if getattr(rules, key) == getattr(today, key)]
        rules = replace(rules, **{key: self._defaults[key] for key in unset})
        return attrs.evolve(scenario, rules=rules)


CURRENT = Edition(RULES_VERSION, DEFAULT_SCENARIOS)
_NEW_IN_2 = ("charge_blow", "watch", "swing", "swing_penalty", "blast_bonus", "many_knocks_out")
_NEW_IN_3 = ("beaten_can_win", "fallen_act", "max_extras")
EARLIER = {
    1: Edition(1, ("arena-1v1", "arena-3v3"), _NEW_IN_2 + _NEW_IN_3),
    2: Edition(2, ("arena-1v1", "arena-3v3", "contest-hill"), _NEW_IN_3),
}
