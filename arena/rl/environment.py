"""The environment. Each learner is a combatant, and is given what a bot in his seat would be."""

import operator
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from sixgun.agents.judge.observation import Observation
from sixgun.agents.lineup import Casting, assign, line_up
from sixgun.engine import InputError, Option, Request, Result, Scenario
from sixgun.engine.encounter import Encounter
from sixgun.engine.events import Event
from sixgun.engine.narration import Narrator
from sixgun.engine.terms import Terms
from sixgun.engine.words import unknown

from ..arguments import ScenarioLike, fresh_seed, open_scenario
from .codings import FixedCoding, ScenarioCoding

_RENDER_MODES = ["ansi", "human"]
_TERMS = Terms(deadline=0, strict=True)  # A broken opponent must not pass for a passive one.
_SEEDS_TRIED = 1000


class GunfightEnv(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment for a scenario, changed by `settings` as by `--set`.

    `opponents` seats agents, by side or combatant. Everybody else is a learner. `render_mode` is
    "ansi" or "human". With `fixed_shape`, observations are those of `sixgun.agents.judge.observe`.
    Raises `InputError` for a bad argument, or if no seat is left to learn.

    Simultaneous requests are stepped one by one, and their answers stay sealed until all are in.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it)
        "name": "sixgun_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        scenario: ScenarioLike,
        *,
        settings: Mapping[str, object] | None = None,
        opponents: Casting | None = None,
        render_mode: str | None = None,
        fixed_shape: bool = False,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise InputError(unknown("render mode", str(render_mode), _RENDER_MODES))
        if not isinstance(scenario, Scenario):
            scenario = open_scenario(scenario, settings)
        elif settings:
            raise InputError("settings change a scenario as it is loaded; give its name or path")
        self.scenario, self.render_mode, self._fixed_shape = scenario, render_mode, fixed_shape
        self._opponents = cast = assign(scenario, opponents or {})
        self._sides = {
            each.name: each.side for each in scenario.combatants if each.name not in cast
        }
        self.possible_agents = list(self._sides)
        if not self.possible_agents:
            raise InputError(f"{scenario.name}: the opponents fill every seat; leave one to learn")

        self._codings = {
            name: FixedCoding() if fixed_shape else ScenarioCoding(scenario, name)
            for name in self.possible_agents
        }
        self.action_spaces = {
            name: spaces.Discrete(coding.action_count) for name, coding in self._codings.items()
        }
        self.observation_spaces = {name: self._observation_space(name) for name in self._codings}

        self._stack = ExitStack()
        stand_ins: dict[str, object] = dict.fromkeys(self._codings, "idle")
        self._lineup = self._stack.enter_context(line_up(scenario, stand_ins | cast))
        self._seeds = Random(fresh_seed())
        self._encounter: Encounter | None = None
        self._sealed: list[Option] = []
        self._last_asked: dict[str, Request] = {}
        self._narrator = Narrator()
        self._story: list[str] = []
        self.agents: list[str] = []
        self.request: Request | None = None  # What `agent_selection` is being asked.
        self.legal: dict[int, Option] = {}  # Its options, by action.
        self.result: Result | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is made afresh, with opponents and seeds of its own."""
        if self._encounter is not None:
            raise TypeError("an environment can be pickled or copied only before its first reset")
        make = partial(type(self), opponents=self._opponents, render_mode=self.render_mode)
        return partial(make, fixed_shape=self._fixed_shape), (self.scenario,)

    def _observation_space(self, agent: str) -> spaces.Dict:
        coding = self._codings[agent]
        mask = spaces.Box(0, 1, (coding.action_count,), np.int8)
        return spaces.Dict({**coding.spaces, "action_mask": mask})

    def _scenario_coding(self, agent: str) -> ScenarioCoding:
        coding = self._codings[agent]
        if not isinstance(coding, ScenarioCoding):
            raise InputError("with fixed_shape, use `legal` and the judge's `observation_labels`")
        return coding

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def meanings(self, agent: str) -> tuple[Option, ...]:
        """The option that each action stands for."""
        return self._scenario_coding(agent).meanings

    def labels(self, agent: str) -> tuple[str, ...]:
        """A name for each number of the observation."""
        return self._scenario_coding(agent).labels

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start the fight with this seed. One that ends before a learner is asked is skipped."""
        if seed is not None:
            seed = operator.index(seed)
            self._seeds.seed(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        for _ in range(_SEEDS_TRIED):
            if self._advance(self._stage(self._seeds.getrandbits(48) if seed is None else seed)):
                return
            seed = None
        raise InputError(f"{self.scenario.name}: no learner got a request in {_SEEDS_TRIED} fights")

    def _stage(self, seed: int) -> Encounter:
        if self._encounter:
            self._encounter.dismiss_players()
        self._sealed, self._last_asked, self.result = [], {}, None
        self._narrator, self._story = Narrator(), []
        listeners = [self._narrate] if self.render_mode else []
        self._encounter = Encounter(self.scenario, seed, self._lineup, _TERMS, listeners)
        if self._encounter.needs_arbiter:
            raise InputError(
                "an opponent can't be a person, or an async function passed from Python"
            )
        self._encounter.begin()
        return self._encounter

    def _advance(self, encounter: Encounter) -> bool:
        """Play on to a learner's next request. False if the fight ends first."""
        while pending := encounter.game.pending:
            for request in pending[len(self._sealed) :]:
                if request.actor in self._codings:
                    self.agent_selection, self.request = request.actor, request
                    self.legal = self._codings[request.actor].legal(request)
                    request.view  # noqa: B018 (it can't be read for the first time once answered)
                    self._last_asked[request.actor] = request
                    return True
                self._sealed.append(encounter.seats[request.actor].ask(request))
            choices, self._sealed = self._sealed, []
            encounter.settle(choices)
        self.request, self.legal = None, {}
        return False

    def step(self, action: Any) -> None:
        """Answer `request`, and play on until a learner is asked again.

        Raises `ValueError` for an action outside the mask, and `StrictFault` if an opponent fails.
        """
        if self._encounter is None or not self.agents:
            raise RuntimeError("no fight is under way; call reset() first")
        if self.result:
            self._was_dead_step(action)
            return
        choice = None if action is None else self.legal.get(operator.index(action))
        if choice is None:
            legal = sorted(self.legal)
            raise ValueError(f"{self.agent_selection} can't take action {action}, only {legal}")
        self._sealed.append(choice)
        if not self._advance(self._encounter):
            self._finish(self._encounter.result())
        if self.render_mode == "human":
            self.render()

    def _finish(self, result: Result) -> None:
        """The fallen stay until now, since it is their side's result that they are paid for."""
        self.result = result
        ended = self.truncations if result.reason == "max_rounds" else self.terminations
        for name, side in self._sides.items():
            ended[name] = True
            self.infos[name] = {"status": result.combatants[name].status, "reason": result.reason}
            if result.winner:
                self.rewards[name] = 1.0 if side == result.winner else -1.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]
        if self.render_mode:
            self._narrate(result)

    def observe(self, agent: str) -> Observation:
        """What he saw at his latest request. Only the one who is being asked has legal actions."""
        coding, request = self._codings[agent], self._last_asked.get(agent)
        mask = bytearray(coding.action_count)
        for action in self.legal if request is self.request else ():
            mask[action] = 1
        return coding.observe(request) | {"action_mask": np.frombuffer(mask, np.int8)}

    def _narrate(self, event: Event) -> None:
        self._story += map(str, self._narrator.tell(event))

    def render(self) -> str | None:
        """The story since the last call, secrets and all: printed, or under "ansi" returned."""
        text, self._story = "".join([f"{line}\n" for line in self._story]), []
        if self.render_mode == "human":
            print(text, end="")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._stack.close()
