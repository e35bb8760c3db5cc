"""Positions: a fight stopped at one request, which can then be put to any agent."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import get_args

import attrs

from sixgun.engine import InputError, Option, Request, Scenario, View
from sixgun.engine.encounter import Answer
from sixgun.engine.loading.plain import plain
from sixgun.engine.log.rerun import LogLike, Step, scenario_of, seats_meant, steps_in, verified
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.phrases import describe
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.terms import Terms
from sixgun.engine.words import find, fold, unknown

from ..lineup import Casting, assign, line_up
from .directed_fight import DirectedFight, only
from .logged_decisions import Decision
from .orders import Order, names_in
from .scenarios import ScenarioLike, open_test_scenario

KINDS: tuple[RequestKind, ...] = get_args(RequestKind)
SEEDS_TRIED = 50
_AFTER_AN_OPENING = ("turn", "invoke", "absorb", "finish", "winded", "joker", "many")

Orders = Mapping[str, str | Sequence[str]]


class NotReached(InputError):
    """The fight never comes to the position that was asked for."""


@attrs.frozen
class Reply:
    """What an agent did in a position: the extras that it bought, if any, and then its choice."""

    choice: Option
    extras: tuple[Option, ...]
    notes: tuple[str, ...]
    _names: tuple[str, ...] = attrs.field(default=(), eq=False, repr=False)

    def does(self, order: str) -> bool:
        """Whether the choice, or an extra, fits an order such as "attack Sheriff".

        Raises `InputError` for an unknown action, or a name that the scenario lacks.
        """
        return any(map(Order.parse(order, self._names).fits, (*self.extras, self.choice)))

    def __str__(self) -> str:
        return ", then ".join(map(describe, (*self.extras, self.choice)))


@attrs.frozen
class Position:
    """A fight stopped at one request, which `ask` puts to any agent."""

    scenario: Scenario = attrs.field(repr=False)
    seed: int
    history: tuple[Answer, ...] = attrs.field(repr=False)  # The answers that lead here.
    original: Decision  # The request, with what the log or the seat's own agent answered.

    @property
    def view(self) -> View:
        return self.original.view

    @property
    def options(self) -> tuple[Option, ...]:
        return self.original.options

    def ask(self, agent: object, *, deadline: float | None = None) -> Reply:
        """Ask an agent: a name, a path, a function or a class. A fault raises `StrictFault`.

        It is first asked the seat's earlier questions, so that it remembers what it would have.
        """
        actor, remaining = self.original.actor, iter(self.history)
        decisions: list[Decision] = []

        def direct(step: Step) -> Sequence[Answer] | None:
            if earlier := list(islice(remaining, len(step.requests))):
                return earlier
            for index, request in enumerate(step.requests):
                if request.actor == actor and request.kind == self.original.kind:
                    decisions.append(Decision.at(step, index))
                    return step.answers if decisions[-1].choice.kind in EXTRAS else None
            return None

        agent = str(agent) if isinstance(agent, Path) else agent
        with only(self.scenario, {actor: agent}) as lineup:
            terms = Terms(deadline=deadline, strict=True)
            DirectedFight(self.scenario, self.seed, lineup, terms).run(direct)
        *extras, choice = [decision.choice for decision in decisions]
        notes = sum((each.notes for each in decisions), ())
        return Reply(choice, tuple(extras), notes, names_in(self.scenario))


@attrs.frozen
class _Wanted:
    seats: set[str]
    kinds: Sequence[RequestKind]
    round: int | None

    def among(self, step: Step) -> Decision | None:
        for index, request in enumerate(step.requests):
            is_wanted = request.actor in self.seats and request.kind in self.kinds
            if is_wanted and self.round in (None, step.round):
                return Decision.at(step, index)
        return None

    def is_past(self, step: Step) -> bool:
        if self.round is None:
            return step.round > 0 and set(self.kinds).isdisjoint(_AFTER_AN_OPENING)
        return step.round > self.round

    def missed(self, who: str) -> NotReached:
        when = "" if self.round is None else f" in round {self.round}"
        return NotReached(f"{who} gets no {' or '.join(self.kinds)} request{when}")


def position(
    scenario: ScenarioLike,
    who: str,
    *,
    kind: str | Sequence[str] = "turn",
    round: int | None = None,
    settings: Mapping[str, object] | None = None,
    after: Orders | None = None,
    agents: Casting | None = None,
    seed: int | None = None,
) -> Position:
    """The first request of this kind that `who` gets in a scenario: a name, a path, TOML or a dict.

    Until then the scenario's agents play, or `agents`, but for the orders given in `after`.
    `settings` has the keys of `--set`. Without a `seed`, the first from 0 to 49 at which all this
    comes about is used. Raises `NotReached` if it never does, `InputError` for bad input, and
    `StrictFault` if an agent fails on the way.
    """
    staged = open_test_scenario(scenario, settings or {})
    wanted = _Wanted({sheet.name for sheet in staged.select(who)}, _kinds(kind), round)
    people = [sheet.name for sheet in staged.combatants if fold(sheet.agent) == "human"]
    casting = dict.fromkeys(people, "gunslinger") | assign(staged, agents or {})
    orders, failures = _orders_by_seat(staged, after or {}), []
    with line_up(staged, casting) as lineup:
        for attempt in range(SEEDS_TRIED) if seed is None else [plain(seed)]:
            search = _PositionSearch(wanted, {name: list(each) for name, each in orders.items()})
            try:
                DirectedFight(staged, attempt, lineup, Terms(strict=True)).run(search.direct)
            except NotReached as failure:
                failures.append(failure)
            if search.found:
                return Position(staged, attempt, tuple(search.history), search.found)
    tried = f"at any of {SEEDS_TRIED} seeds" if seed is None else f"at seed {seed}"
    raise NotReached(f"{staged.name}, {tried}: {failures[0] if failures else wanted.missed(who)}")


def position_from_log(
    log: LogLike, who: str, *, kind: str | Sequence[str] = "turn", round: int | None = None
) -> Position:
    """The first request of this kind that `who` got in a logged fight, or in one of its rounds.

    Raises `NotReached` if he got none, and `InputError` for a bad log, `who` or `kind`.
    """
    log = verified(log)
    wanted = _Wanted(seats_meant(log, who), _kinds(kind), round)
    history: list[Answer] = []
    for step in steps_in(log):
        if found := wanted.among(step):
            return Position(scenario_of(log), log.header.seed, tuple(history), found)
        history += step.answers
    raise NotReached(f"{log.path}: {wanted.missed(who)}")


@attrs.define
class _PositionSearch:
    """Directs one fight toward the wanted request."""

    wanted: _Wanted
    orders: dict[str, list[Order]]  # Those still to be carried out.
    history: list[Answer] = attrs.Factory(list)
    found: Decision | None = None

    def direct(self, step: Step) -> Sequence[Answer] | None:
        if self.wanted.is_past(step):
            return None
        decision = self.wanted.among(step)
        if decision and not self._order_for(decision.actor, decision.kind):
            for name, orders in self.orders.items():
                if orders:
                    late = f"{name} can {orders[0].text}"
                    raise NotReached(f"{decision.actor} has to choose before {late}")
            self.found = decision
            return None
        answers = list(map(self._obey, step.requests, step.answers))
        self.history += answers
        return answers

    def _order_for(self, name: str, kind: RequestKind) -> Order | None:
        orders = self.orders.get(name)
        return orders[0] if orders and kind in orders[0].kinds else None

    def _obey(self, request: Request, answer: Answer) -> Answer:
        order = self._order_for(request.actor, request.kind)
        if order is None:
            return answer
        choice = next(filter(order.fits, request.options), None)
        if choice is None:
            legal = "; ".join(map(describe, request.options))
            raise NotReached(f"{request.actor} can't {order.text}; he can: {legal}")
        del self.orders[request.actor][0]
        return Answer(replace(answer.decided, choice=choice, notes=()))


def _orders_by_seat(scenario: Scenario, after: Orders) -> dict[str, list[Order]]:
    names = names_in(scenario)
    return {
        sheet.name: [Order.parse(order, names).within(scenario) for order in _listed(orders)]
        for who, orders in after.items()
        for sheet in scenario.select(who)
    }


def _listed(words: str | Sequence[str]) -> Sequence[str]:
    return [words] if isinstance(words, str) else words


def _kinds(typed: str | Sequence[str]) -> list[RequestKind]:
    words = _listed(typed)
    for word in words:
        if not find(word, KINDS):
            raise InputError(unknown("kind of request", word, KINDS))
    return [kind for kind in KINDS if find(kind, words)]
