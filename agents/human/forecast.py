"""What each choice of a turn risks, found by playing forks up to the player's next turn.

The forks are built from his view, and have dice of their own. So a forecast knows no secret, never
moves the fight's dice, and is the same whenever the same question is put.
"""

from collections import Counter
from collections.abc import Sequence
from math import isqrt, sqrt
from random import Random
from typing import Any

import attrs

from sixgun.engine import Game, Option, Request, View, events
from sixgun.engine.player import Policy
from sixgun.engine.rules.actions import EXTRAS, action_of

from ..gunslinger import gunslinger
from ..plans import Habits, Plan

FULL_EFFORT = 100_000  # In the units of `_Run.work`.
LEAST_RUNS, MOST_RUNS = 20, 240
MOST_STANDING = 24  # Among more, even the least runs would hold the game up.
_CROWD = 12  # Among more, all the options of one kind that have a target share a forecast.
_LONGEST_WAIT = 3  # Rounds, for one who is winded again and again.
_PRIMES = [it for it in range(2, 600) if all(it % factor for factor in range(2, isqrt(it) + 1))]
_STRIDES = [sqrt(prime) % 1 for prime in _PRIMES]  # No two of these ever fall into step.


@attrs.define
class Forecast:
    """Counts over its `runs`."""

    runs: int = 0
    attacks: Counter[str] = attrs.Factory(Counter)  # On him, by their nouns.
    hurt: int = 0
    fell: int = 0
    lost: int = 0  # The fight was lost, though he wasn't taken out.

    @property
    def is_safe(self) -> bool:
        return not (self.attacks or self.hurt or self.lost)


class Forecaster:
    def __init__(self, request: Request, habits: Habits, effort: int = FULL_EFFORT) -> None:
        self._request, self.habits, self._effort = request, habits, effort
        luck = Random(f"{request.actor}/{request.view.round}")
        self._starts = [luck.random() for _ in _STRIDES]
        self._settled: dict[Plan, Option] = {}

    def of_options(self) -> dict[Option, Forecast]:
        """Options that differ little share a forecast. In a great crowd there are none."""
        view = self._request.view
        standing = sum(each.standing and not each.is_waiting for each in view.everybody)
        if standing > MOST_STANDING:
            return {}
        alike: dict[tuple[str, str], list[Option]] = {}
        for option in self._request.options:
            if option.kind != "surrender":
                alike.setdefault(_likeness(option, standing > _CROWD), []).append(option)
        groups = list(alike.values())
        forecasts = self.of_plans([(_most_harmful(view, group),) for group in groups])
        return {
            option: forecast
            for group, forecast in zip(groups, forecasts, strict=True)
            for option in group
        }

    def of_plans(self, plans: Sequence[Plan]) -> list[Forecast]:
        """Each gets the same runs of luck, until the effort is spent."""
        forecasts, work = [Forecast() for _ in plans], 0
        for number in range(MOST_RUNS):
            if number >= LEAST_RUNS and work >= self._effort:
                break
            for plan, forecast in zip(plans, forecasts, strict=True):
                if number < LEAST_RUNS or not forecast.is_safe:
                    dice = _EvenDice(self._starts, number)
                    run = _Run(self._request, plan, dice, self.habits, self._settled)
                    run.play()
                    run.count_in(forecast)
                    work += run.work
        return forecasts


def _likeness(option: Option, in_a_crowd: bool) -> tuple[str, str]:
    """Whom he aims at matters if that man may fall, and not the weapon or the trick."""
    if option.target and (in_a_crowd or not action_of(option).harms):
        return option.kind, ""
    return option.kind, option.zone or option.subject


def _most_harmful(view: View, options: Sequence[Option]) -> Option:
    return max(options, key=lambda it: sum(odds.mean_damage for odds in view.bullet_odds(it)))


class _EvenDice(Random):
    """One run's random numbers. From run to run, each of them steps evenly round 0 to 1.

    That is quasi-Monte Carlo, which needs fewer runs than independent dice do.
    """

    def __init__(self, starts: Sequence[float], run: int) -> None:
        self._starts, self._run = starts, run
        self.drawn = 0
        self.looks = 0  # At a number, even if it is then put back.

    def random(self) -> float:
        place = self.drawn % len(_STRIDES)
        self.drawn += 1
        self.looks += 1
        return (self._starts[place] + self._run * _STRIDES[place]) % 1

    def getrandbits(self, bits: int, /) -> int:
        return int(self.random() * 2**bits)

    def getstate(self) -> tuple[int]:
        return (self.drawn,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        (self.drawn,) = state


class _Run:
    """One fork, in which he follows a plan."""

    def __init__(
        self,
        request: Request,
        plan: Plan,
        dice: _EvenDice,
        habits: Habits,
        settled: dict[Plan, Option],
    ) -> None:
        """`settled` has the answers that follow others before luck has any say."""
        self._view, self._me, self._plan = request.view, request.actor, list(plan)
        self._dice, self._habits, self._settled = dice, habits, settled
        self._game: Game = request.fork(dice)
        self._policies: dict[str, Policy] = {}
        self._answers: Plan = ()
        self._has_acted = False
        self._thoughts = 0

    @property
    def work(self) -> int:
        """A measure of the time that it took, which is the same on every machine."""
        people = len(self._view.everybody)
        return people + len(self._game.events) + self._thoughts * (6 + people)

    def play(self) -> None:
        game, last_round, read = self._game, self._view.round + _LONGEST_WAIT, 0
        while game.pending and game.round <= last_round:
            if self._has_acted and any(map(self._is_my_turn, game.pending)):
                return
            game.answer([self._answer(request) for request in game.pending])
            if any(map(self._ends_the_wait, game.events[read:])):
                return
            read = len(game.events)

    def _is_my_turn(self, request: Request) -> bool:
        return request.actor == self._me and request.kind == "turn"

    def _ends_the_wait(self, event: events.Event) -> bool:
        if isinstance(event, events.OrderSet):  # Then he declares before anybody else acts.
            return self._view.interrupts and any(self._me in moment for moment in event.order)
        return isinstance(event, events.TakenOut | events.Fled) and event.actor == self._me

    def _answer(self, request: Request) -> Option:
        if self._is_my_turn(request):
            choice = self._planned(request)
            self._has_acted = choice.kind not in EXTRAS
        elif request.kind in ("absorb", "finish"):
            choice = request.default
        else:
            choice = self._recalled(request, self._policy_of(request.actor))
        self._answers += (choice,)
        return choice

    def _planned(self, request: Request) -> Option:
        if self._plan and (choice := self._plan.pop(0)) in request.options:
            return choice
        return self._recalled(request, _plain_action)

    def _policy_of(self, name: str) -> Policy:
        if name not in self._policies:
            self._policies[name] = self._habits[name]() if name in self._habits else gunslinger
        return self._policies[name]

    def _recalled(self, request: Request, policy: Policy) -> Option:
        dice = self._dice
        if not dice.drawn and (choice := self._settled.get(self._answers)):
            return choice
        looks, choice = dice.looks, policy(request)
        self._thoughts += 1
        if not dice.drawn and dice.looks == looks:
            self._settled[self._answers] = choice
        return choice

    def count_in(self, forecast: Forecast) -> None:
        hurt = fell = False
        for event in self._game.events:
            if isinstance(event, events.Attack | events.Intimidated):
                if event.target == self._me:
                    forecast.attacks[_noun(event)] += 1
            elif isinstance(event, events.Stress | events.Consequence | events.Wounded):
                hurt |= event.actor == self._me
            elif isinstance(event, events.TakenOut):
                fell |= event.actor == self._me
        forecast.runs += 1
        forecast.hurt += hurt or fell
        forecast.fell += fell
        forecast.lost += not fell and self._game.winner not in (None, self._view.me.side)


def _plain_action(request: Request) -> Option:
    """What follows an extra: his most harmful attack, or else the default."""
    attacks = [option for option in request.options if option.kind == "attack"]
    return _most_harmful(request.view, attacks) if attacks else request.default


def _noun(event: events.Attack | events.Intimidated) -> str:
    if isinstance(event, events.Intimidated):
        return "threat"
    if event.manner in ("blast", "throw"):
        return "blast"
    return "blow" if event.ammo is None else "shot"
