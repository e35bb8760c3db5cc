"""A match: one fight, whose caller answers for some seats while agents play the rest."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, Self

import attrs
import msgspec
from attrs.validators import deep_iterable, instance_of, optional

from sixgun.agents.lineup import Casting, line_up
from sixgun.agents.presentation.audience import Audience
from sixgun.agents.presentation.board import Board, board_of, spectators_board
from sixgun.agents.presentation.briefing import Briefing
from sixgun.agents.presentation.posse import Posse
from sixgun.agents.presentation.standing_orders import (
    StandingOrder,
    agent_for,
    check_order,
    orders_on_offer,
)
from sixgun.engine import InputError, Option, Portrait, Request, Result, Scenario, View
from sixgun.engine.agent import Agent, Lineup
from sixgun.engine.encounter import Listener
from sixgun.engine.events import Decided, Event
from sixgun.engine.knowledge import all_seen_by
from sixgun.engine.log.files import open_log, reopen_log
from sixgun.engine.log.journal import Journal
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import scenario_of
from sixgun.engine.model.sheet import Sheet
from sixgun.engine.narration import Passage
from sixgun.engine.options import position_of
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import must_be
from sixgun.engine.words import shown

from ..arguments import FUNCTIONS, PATH, Arguments, ScenarioLike, as_scenario
from .going_back import UndoRation, last_decision, past_before, past_for_new_seats
from .playthrough import Past, Playthrough
from .seating import CALLER, cast_again, cast_new

if TYPE_CHECKING:
    import trio

    from sixgun.agents.presentation.look_back import LookBack

_NAMES = must_be(
    "a list of sides or combatants, as in ['law']",
    deep_iterable(instance_of(str), instance_of((list, tuple, set, frozenset))),
)
_STALE = "that request is not pending: it has been answered, or the match has gone back or moved on"


@attrs.frozen
class _MatchArguments(Arguments):
    seats: Sequence[str] | None = attrs.field(validator=optional(_NAMES))
    log: str | Path | None = attrs.field(validator=optional(PATH))
    listeners: Sequence[Listener] = attrs.field(validator=FUNCTIONS)


class Match:
    """A fight that can be put down and picked up. Get one from `start` or `resume`, and close it.

    Each method that changes it then has the agents play on, until one of your seats is asked or the
    fight is over. With `play_on=False` that is left for `play_on` or `play_on_async`.

    A call that is refused raises `InputError`, and changes nothing.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        posse: Posse,
        terms: Terms,
        journal: Journal | None,
        past: Past,
        listeners: Sequence[Listener],
    ) -> None:
        self.scenario, self.seed = scenario, seed
        self.undo_ration = UndoRation()
        self._posse, self._terms = posse, terms
        self._journal, self._listeners = journal, listeners
        self._resources = ExitStack()
        self._is_closed = self._is_playing = False
        self._turn_to_play: trio.Lock | None = None
        self._stage(past)

    @classmethod
    def start(
        cls,
        scenario: ScenarioLike,
        *,
        seats: Sequence[str] | None = None,
        seed: int | None = None,
        agents: Casting | None = None,
        terms: Terms = DEFAULT_TERMS,
        log: str | Path | None = None,
        listeners: Sequence[Listener] = (),
        play_on: bool = True,
        person: Agent = CALLER,
    ) -> Self:
        """Begin a fight in which you answer for `seats`, by default the scenario's player.

        The rest is as for `run_fight`. Without a `log`, it can't be resumed. A `person` is an
        agent who answers for your seats under the arbiter, in place of your calls to `answer`.
        """
        given = _MatchArguments(seed, agents, terms, seats, log, listeners)
        loaded = as_scenario(scenario)
        with ExitStack() as stack:
            casting = cast_new(loaded, given.seats, given.agents)
            posse = _posse(stack, loaded, casting, terms, person)
            journal = None
            if log is not None:
                file = stack.enter_context(open_log(Path(log)))
                journal = stack.enter_context(closing(Journal(file)))
            match = cls(loaded, given.seed, posse, terms, journal, Past(), listeners)
            match.save()
            match._told = 0
            return match._begun(stack, play_on)

    @classmethod
    def resume(
        cls,
        log: str | Path,
        *,
        seats: Sequence[str] = (),
        agents: Casting | None = None,
        terms: Terms = DEFAULT_TERMS,
        listeners: Sequence[Listener] = (),
        play_on: bool = True,
        person: Agent = CALLER,
    ) -> Self:
        """Carry on the fight in a log, and add to that log.

        You have the seats that people had, and any more in `seats`. Built-in agents and tactics
        files come back by themselves. Code doesn't, so give it again in `agents`.
        """
        given = _MatchArguments(0, agents, terms, seats, log, listeners)
        if given.log is None:
            raise InputError("a match is resumed from its log, so give that file's path")
        with ExitStack() as stack:
            file = stack.enter_context(reopen_log(Path(log)))
            old = read_log(log)
            past, scenario = Past.of(old), scenario_of(old)
            casting = cast_again(scenario, old.header, given.seats or (), given.agents)
            posse = _posse(stack, scenario, casting, terms, person)
            journal = stack.enter_context(closing(Journal(file)))
            match = cls(scenario, old.header.seed, posse, terms, journal, past, listeners)
            if match.result and not old.is_finished:
                match.save()
            return match._begun(stack, play_on)

    def _begun(self, resources: ExitStack, play_on: bool) -> Self:
        if play_on:
            self.play_on()
        self._resources = resources.pop_all()
        return self

    @property
    def pending(self) -> list[Request]:
        """The requests that wait for you. Any that are there together are answered in secret."""
        seats = self.seats
        return [each for each in self._playthrough.unanswered() if each.actor in seats]

    @property
    def result(self) -> Result | None:
        """How the fight ended, or None while it goes on."""
        return self._playthrough.result

    @property
    def seats(self) -> list[str]:
        """The combatants whom you answer for."""
        return [name for name, agent in self._posse.lineup.items() if agent is self._posse.person]

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, as the log has it. It holds every side's secrets."""
        return tuple(self._playthrough.events)

    @property
    def combatants(self) -> tuple[Portrait, ...]:
        """Everybody as he really is now, secrets and all."""
        return self._playthrough.encounter.game.combatants()

    def answer(self, request: Request, option: Option, *, play_on: bool = True) -> None:
        """Answer a pending request with one of its options. The log has it when this returns."""
        self._check_can_change(play_on)
        self._check_is_pending(request)
        if (index := position_of(option, request.options)) is None:
            raise InputError(f"{shown(option)} is not one of {request.actor}'s options")
        self._playthrough.add(request, request.options[index])
        if play_on:
            self.play_on()

    async def answer_async(self, request: Request, option: Option) -> None:
        """`answer`, and then `play_on_async`. If it is cancelled, the answer stands."""
        import trio

        if not trio.lowlevel.in_trio_run():
            raise InputError("`answer_async` needs trio; under asyncio, call `answer` in a thread")
        self.answer(request, option, play_on=False)
        await self.play_on_async()

    def play_on(self) -> None:
        """Have the agents play until one of your seats is asked, or the fight is over."""
        self._check_can_change(play_on=True)
        if self._playthrough.encounter.needs_arbiter:
            import trio  # Slow to import, and most matches never need it.

            trio.run(self.play_on_async)
            return
        with self._playing():
            self._playthrough.play_on()

    async def play_on_async(self) -> None:
        """`play_on` in your trio loop, under the arbiter, with a task for each combatant."""
        import trio

        self._turn_to_play = self._turn_to_play or trio.Lock()
        async with self._turn_to_play:
            if self._playthrough.for_agents():
                self._check_can_change()
                with self._playing():
                    await self._playthrough.play_on_async()
            else:
                self._tell_listeners()

    def id_of(self, request: Request) -> str:
        """A name for a pending request, which is the same after `resume` and tells no secret."""
        self._check_is_pending(request)
        decisions = [each for each in self._playthrough.events if isinstance(each, Decided)]
        his_own = [each.choice for each in decisions if each.actor == request.actor]
        seen = all_seen_by(request.view.me.side, self._playthrough.encounter.game.events)
        return blake2b(
            msgspec.json.encode([request.actor, his_own, seen]), digest_size=8
        ).hexdigest()

    def request_by_id(self, request_id: str) -> Request:
        """The pending request that `id_of` gave this name."""
        for request in self.pending:
            if self.id_of(request) == request_id:
                return request
        raise InputError(_STALE)

    @property
    def can_undo(self) -> bool:
        return self.undo_ration.left != 0 and last_decision(self._playthrough) is not None

    def undo(self, seq: int | None = None, *, play_on: bool = True) -> None:
        """Go back to your last decision, or to the one at this `seq`. The dice will fall the same.

        The log as it was is kept beside the new one.
        """
        self._check_can_change(play_on)
        past = past_before(self._playthrough, seq)
        self.undo_ration.use()
        if self._journal:
            self._journal.keep_undone()
        self._restage(past, play_on)

    def orders_on_offer(self, who: str) -> list[StandingOrder]:
        """The standing orders that are worth offering now for these allies of yours."""
        boss, _ = self._chain_of_command(who)
        return list(orders_on_offer(self._street(boss), boss))

    def order(self, who: str, order: StandingOrder | None, *, play_on: bool = True) -> None:
        """Put allies under a standing order. With None, they are left to their own judgment."""
        self._check_can_change(play_on)
        boss, allies = self._chain_of_command(who)
        street = self._street(boss)
        agent = None if order is None else agent_for(check_order(order, street), street)
        for ally in allies:
            if agent:
                self._posse.give(ally, agent)
            else:
                self._posse.release(ally)
        self.regroup(play_on=play_on)

    def take_over(self, who: str, *, play_on: bool = True) -> None:
        """Answer for these combatants yourself from now on."""
        self._reseat(who, self._posse.play, play_on)

    def hand_over(self, who: str, *, play_on: bool = True) -> None:
        """Leave these combatants to their own agents from now on."""
        self._reseat(who, self._posse.release, play_on)

    def _reseat(self, who: str, change: Callable[[str], None], play_on: bool) -> None:
        self._check_can_change(play_on)
        if self.result:
            raise InputError("the fight is over, so no seat changes hands")
        for sheet in self._select(who):
            change(sheet.name)
        self.regroup(play_on=play_on)

    def regroup(self, *, play_on: bool = True) -> None:
        """Go on with the posse as it is now seated."""
        self._check_can_change(play_on)
        before, now = self._playthrough.encounter.lineup, self._posse.lineup
        allies = [seat for seat in now if now[seat] is not before[seat]]
        self._restage(past_for_new_seats(self._playthrough, allies), play_on)

    def story(self, who: str | None = None) -> list[Passage]:
        """The fight so far, as a combatant or a side knows it, or else as every side does."""
        return list(self._audience(who).story)

    def board(self, who: str | None = None) -> Board:
        """How things stand, as a combatant or a side knows it, or else as every side does."""
        street = self._street(who)
        if who is None:
            return spectators_board(street)
        mine = {each.name for each in (street.me, *street.allies)}
        return board_of(
            street, {it: order for it, order in self._posse.orders.items() if it in mine}
        )

    def briefing(self, request: Request) -> Briefing:
        """All that a person may be shown of a pending request: the board, the menu and advice."""
        self._check_is_pending(request)
        return self._audience(request.actor).briefing(request, self._posse.lineup)

    def look_back(self, who: str | None = None, *, quick: bool = False) -> "LookBack":
        """A short review of the decisions made by hand, once the fight is over."""
        from ..reviews.looking_back import (  # NumPy is slow to import.
            EFFORT,
            QUICK_EFFORT,
            look_back,
        )

        if self.result is None:
            raise InputError("a review would give away secrets while the fight goes on")
        meant = {sheet.name for sheet in self._select(who)}
        people = [name for name in self._posse.people if name in meant]
        return look_back(self.events, people, QUICK_EFFORT if quick else EFFORT)

    @property
    def lineup(self) -> Lineup:
        """The agent in each seat, as it is now."""
        return dict(self._posse.lineup)

    def save(self) -> None:
        """Bring the log up to date. Each change does that by itself."""
        if self._journal:
            self._journal.record(self._playthrough.events, self._playthrough.sealed)

    def interrupt(self) -> Result:
        """Close the match, and end its log as Ctrl-C does. Gives how the fight ended or stood."""
        result = self.result or self._playthrough.encounter.result()
        with self:
            if self._journal and not (self.result or self._is_closed):
                self.save()
                self._journal.record_pause(result, self._playthrough.sealed)
        return result

    def close(self) -> None:
        """Let go of the log and the agents. An unfinished fight can be resumed."""
        if not self._is_closed:
            self._is_closed = True
            with self._resources:
                self._playthrough.leave()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _stage(self, past: Past) -> None:
        lineup = self._posse.lineup
        self._playthrough = Playthrough(
            self.scenario, self.seed, lineup, self._terms, past, self._changed
        )
        self._told = len(self._playthrough.events)
        self._audiences: dict[tuple[str, ...], Audience] = {}

    def _restage(self, past: Past, play_on: bool) -> None:
        self._playthrough.leave()
        for agent in dict.fromkeys(self._posse.lineup.values()):
            agent.restart()  # It must forget what was undone, and is then reminded.
        self._stage(past)
        if self._journal:
            self._journal.start_over()
        self.save()
        if play_on:
            self.play_on()

    def _changed(self) -> None:
        self.save()  # First, so that a listener who fails leaves the log whole.
        self._tell_listeners()
        if not self._playthrough.for_agents():
            self._is_playing = False  # Another task may answer while the seats' tasks end.

    def _tell_listeners(self) -> None:
        fresh, self._told = self._playthrough.events[self._told :], len(self._playthrough.events)
        for listener in self._listeners:
            for event in fresh:
                listener(event)
            if flush := getattr(listener, "flush", None):
                flush()

    @contextmanager
    def _playing(self) -> Iterator[None]:
        self._is_playing = True
        try:
            self._tell_listeners()
            yield
        finally:
            self._is_playing = False

    def _audience(self, who: str | None) -> Audience:
        names = tuple(sheet.name for sheet in self._select(who))
        if names not in self._audiences:
            self._audiences[names] = Audience.at(self.scenario, names, self._posse.people)
        self._audiences[names].catch_up(self._playthrough.events)
        return self._audiences[names]

    def _street(self, who: str | None) -> View:
        audience = self._audience(who)
        for request in self.pending:  # A request's view shows a little that no event tells.
            if request.actor in audience.seats and len(audience.sides) == 1:
                return audience.as_shown(request).view
        street = audience.last_street(self.combatants) if self.result else audience.street()
        assert street, "an audience with a seat has a street"
        return street

    def _chain_of_command(self, who: str) -> tuple[str, list[str]]:
        """The seat of yours that gives these combatants their orders, and those who take them."""
        if self.result:
            raise InputError("the fight is over, so nobody takes orders")
        meant = [sheet.name for sheet in self._select(who)]
        sides = {sheet.side for sheet in self._select(who)}
        ours = [
            it.name
            for it in self.scenario.combatants
            if it.name in self.seats and {it.side} == sides
        ]
        boss = min(ours, key=lambda name: name in meant, default=None)
        if boss is None or meant == [boss]:
            raise InputError(
                f"{who} can take orders only from another seat of yours on the same side"
            )
        return boss, [name for name in meant if name != boss]

    def _select(self, who: str | None) -> Sequence[Sheet]:
        if not isinstance(who, str | None):
            raise InputError(f"`who` is the name of a combatant or a side, not {shown(who)}")
        return self.scenario.combatants if who is None else self.scenario.select(who)

    def _check_is_pending(self, request: Request) -> None:
        if not isinstance(request, Request):
            raise InputError(
                f"give one request from `pending` or `request_by_id`, not {shown(request)}"
            )
        if not any(request is each for each in self.pending):
            raise InputError(_STALE)

    def _check_can_change(self, play_on: bool = False) -> None:
        if self._is_closed:
            raise InputError("this match is closed; `Match.resume` opens its log again")
        if self._is_playing:
            raise InputError(
                "the agents are playing, and no request is pending until they are done"
            )
        if not self._playthrough.is_sound or (self._journal and self._journal.has_failed):
            raise InputError(
                "this match broke off in mid-step; close it, and resume it from its log"
            )
        if play_on and self._playthrough.encounter.needs_arbiter:
            import trio

            if trio.lowlevel.in_trio_run():
                raise InputError(
                    "an agent of this match is async, so inside trio use `answer_async`, "
                    "or give `play_on=False` and then await `play_on_async`"
                )


def _posse(
    stack: ExitStack, scenario: Scenario, casting: Casting, terms: Terms, person: Agent
) -> Posse:
    lineup = stack.enter_context(line_up(scenario, casting, debuggable=terms.deadline == 0))
    if person is not CALLER:
        lineup = {name: person if agent.is_person else agent for name, agent in lineup.items()}
    return Posse(scenario, lineup, person)
