"""The two ways of putting a seat's requests to a learner: the scenario's own, or the judge's."""

from typing import Any

import numpy as np
from gymnasium import spaces

from sixgun.agents.judge.encoding import MOST_OPTIONS, NOBODY
from sixgun.agents.judge.observation import (
    PEOPLE,
    Observation,
    blank_observation,
    observe,
    observed_options,
)
from sixgun.engine import Option, Request, Scenario

from .actions import Actions
from .observations import Observer
from .slots import Slots

LIMIT = 10.0  # Usual values are scaled to about 1. Outlandish ones are clipped to this.
_LOWEST, _HIGHEST = np.array(-LIMIT, np.float32), np.array(LIMIT, np.float32)


class ScenarioCoding:
    """Each action always means one thing, so the shapes go by the scenario."""

    def __init__(self, scenario: Scenario, seat: str) -> None:
        slots = Slots.of(scenario, seat)
        self._actions, self._observer = Actions(scenario, slots), Observer(scenario, slots)
        self.meanings, self.labels = self._actions.meanings, self._observer.labels
        self.action_count = len(self.meanings)
        self.spaces = {"observation": spaces.Box(-LIMIT, LIMIT, (len(self.labels),), np.float32)}

    def legal(self, request: Request) -> dict[int, Option]:
        return self._actions.legal(request)

    def observe(self, request: Request | None) -> Observation:
        observer = self._observer
        numbers = observer.observe(request.kind, request.view) if request else observer.blank()
        row = np.frombuffer(numbers, np.float32)
        return {"observation": np.maximum(np.minimum(row, _HIGHEST), _LOWEST)}  # `clip` is slower.


class FixedCoding:
    """An action is a row of the observation's `options`."""

    action_count = MOST_OPTIONS

    def __init__(self) -> None:
        blank = blank_observation()
        parts: dict[str, spaces.Space[Any]] = {
            part: spaces.Box(-1, 3, blank[part].shape, np.float32)
            for part in ("fight", "people", "options")
        }
        parts["subjects"] = spaces.Box(NOBODY, PEOPLE - 1, (MOST_OPTIONS,), np.int8)
        self.spaces = parts

    def legal(self, request: Request) -> dict[int, Option]:
        return dict(enumerate(observed_options(request)))

    def observe(self, request: Request | None) -> Observation:
        return observe(request) if request else blank_observation()
