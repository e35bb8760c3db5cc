"""Many fights played side by side, so that the network answers their requests in one batch."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

import attrs
import torch

from sixgun.agents.expert.fixed_answers import fixed_answer
from sixgun.agents.judge.encoding import Encoding, encode
from sixgun.agents.tactician import tactician
from sixgun.engine import Game, Option, Request, Scenario

from .luck import Luck
from .model import Model
from .scenarios import made_up
from .stages import Stage

SIDE_BY_SIDE = 72
FIGHTS_A_SCENARIO = 6
DECIDED = 0.92  # The chance of one outcome beyond which there is little left to learn.
WILD_GUESSES = 0.015  # Of the answers, so that it learns what bad ones cost.
OWN_ANSWERS_IN_LESSONS = 0.15  # So that it is also taught how to get out of its own mistakes.


@attrs.define
class Step:
    encoding: Encoding
    against_teacher: bool
    outcome: list[float]  # The chances that were foreseen: won, drawn, lost.
    luck_so_far: float
    choice: int
    log_chance: float | None  # None if the choice was not the network's own.
    lesson: int | None  # The teacher's choice.

    @property
    def people(self) -> int:
        return 1 + self.encoding.allies + self.encoding.enemies


class Record(NamedTuple):
    """One side's part in one fight."""

    steps: list[Step]
    outcome: list[float]
    luck: float
    scenario: Scenario


class _Fight:
    def __init__(self, scenario: Scenario, seed: int, pupil: str | None, may_cut: bool) -> None:
        """The teacher plays all sides but the `pupil`, if there is one."""
        self.scenario, self.game, self.pupil = scenario, Game.start(scenario, seed), pupil
        self.side_of = {sheet.name: sheet.side for sheet in scenario.combatants}
        self.luck = Luck(self.side_of)
        self.steps: dict[str, list[Step]] = defaultdict(list)
        self.answers: dict[Request, Option] = {}
        self._may_cut = may_cut
        self._cut: dict[str, Step] = {}  # By side, the step whose forecast stands for its result.

    @property
    def is_over(self) -> bool:
        return not self.game.pending or (bool(self._cut) and self._cut.keys() >= self.steps.keys())

    def add(self, side: str, step: Step) -> None:
        if self._may_cut and max(step.outcome) > DECIDED:
            self._cut.setdefault(side, step)
        if side not in self._cut:
            self.steps[side].append(step)

    def play_on(self) -> list[Request]:
        """As far as the network's next requests, of which there are none at the end."""
        asked: list[Request] = []
        while self.game.pending and not asked:
            waiting = [each for each in self.game.pending if each not in self.answers]
            asked = [each for each in waiting if self.pupil in (None, self.side_of[each.actor])]
            if not asked:
                answers, self.answers = self.answers, {}
                self.game.answer([answers.get(it) or tactician(it) for it in self.game.pending])
        self.luck.follow(self.game.events)
        return asked

    def records(self) -> Iterator[Record]:
        winner = self.game.winner
        for side, steps in self.steps.items():
            if last := self._cut.get(side):
                yield Record(steps, last.outcome, last.luck_so_far, self.scenario)
            else:
                outcome = [winner == side, winner is None, winner not in (side, None)]
                yield Record(steps, list(map(float, outcome)), self.luck.of[side], self.scenario)


class Fights:
    def __init__(self, model: Model, stage: Stage, seed: str) -> None:
        self._model, self._stage, self._rng = model, stage, Random(seed)
        presets = ("frontier" if self._rng.random() < stage.frontier else None for _ in count())
        scenarios = (made_up(f"{seed}/{number}", it) for number, it in enumerate(presets))
        self._scenarios = (each for each in scenarios for _ in range(FIGHTS_A_SCENARIO))
        self._under_way: list[_Fight] = []

    def play(self, steps: int) -> list[Record]:
        """Until those that have ended hold this many steps. The rest go on at the next call."""
        records: list[Record] = []
        while steps > 0:
            while len(self._under_way) < SIDE_BY_SIDE:
                self._under_way.append(self._start())
            self._answer([(fight, it) for fight in self._under_way for it in fight.play_on()])
            ended = [it for fight in self._under_way if fight.is_over for it in fight.records()]
            self._under_way = [fight for fight in self._under_way if not fight.is_over]
            records += ended
            steps -= sum(len(record.steps) for record in ended)
        return records

    def _start(self) -> _Fight:
        scenario, stage, rng = next(self._scenarios), self._stage, self._rng
        pupil = rng.choice(scenario.sides) if rng.random() < stage.against_teacher else None
        return _Fight(scenario, rng.getrandbits(48), pupil, rng.random() < stage.cut_short)

    @torch.no_grad()
    def _answer(self, asked: list[tuple[_Fight, Request]]) -> None:
        encodings = [encode(request.view, request.options) for _, request in asked]
        uneven = [fight.pupil is not None for fight, _ in asked]
        assessed = self._model(encodings, torch.tensor(uneven))
        drawn = torch.multinomial(assessed.log_chances.exp(), 1)
        log_chances = assessed.log_chances.gather(1, drawn)[:, 0].tolist()
        outcomes, choices = assessed.outcomes.softmax(1).tolist(), drawn[:, 0].tolist()
        for at, (fight, request) in enumerate(asked):
            side = fight.side_of[request.actor]
            foreseen = (encodings[at], uneven[at], outcomes[at], fight.luck.of[side])
            step = Step(*foreseen, choices[at], log_chances[at], None)
            self._overrule(step, request)
            fight.add(side, step)
            fight.answers[request] = step.encoding.options[step.choice]

    def _overrule(self, step: Step, request: Request) -> None:
        options, roll = step.encoding.options, self._rng.random()
        if self._stage.imitates and (taught := tactician(request)) in options:
            step.lesson = options.index(taught)
        if fixed := fixed_answer(request):
            step.choice, step.log_chance = options.index(fixed[0]), None
        elif roll < WILD_GUESSES:
            step.choice, step.log_chance = self._rng.randrange(len(options)), None
        elif step.lesson is not None and roll > OWN_ANSWERS_IN_LESSONS:
            step.choice, step.log_chance = step.lesson, None
