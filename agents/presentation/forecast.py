"""What each choice of a turn risks, found by playing forks up to the player's next turn.

The forks are built from his view, and have dice of their own. So a forecast knows no secret, never
moves the fight's dice, and is the same whenever the same question is put.
"""

from collections import Counter
from collections.abc import Collection, Sequence

import attrs

from sixgun.engine import Event, Option, Request, View, events, replace
from sixgun.engine.after_extras import after_extras
from sixgun.engine.agent import Lineup, PolicyAgent
from sixgun.engine.rules.actions import EXTRAS, action_of

from ..gunslinger import gunslinger
from ..playouts.lineups import all_as, assumed_for
from ..playouts.runner import Playout, Playouts, WholeTurn

FULL_EFFORT = 16_000  # In the units of `Playout.work`.
LEAST_RUNS, MOST_RUNS = 16, 240
MOST_STANDING = 24  # Among more, even the least runs would hold the game up.
_MOSTLY = 0.75
_CROWD = 12  # Among more, all the options of one kind that have a target share a forecast.
_LONGEST_WAIT = 3  # Rounds, for one who is winded again and again.
_OF_THE_WAIT = frozenset({events.Declared, events.OrderSet, events.TakenOut, events.Fled})
_HARMS = (events.Stress, events.Consequence, events.Wounded)
_ATTACKS = (events.Attack, events.Intimidated)
_BEFALLING = frozenset({*_ATTACKS, *_HARMS, events.TakenOut})


@attrs.frozen
class Foreknowledge:
    """What advice goes by besides the view. A seat that `agents` leaves out has the usual NPC."""

    agents: Lineup = attrs.Factory(dict)
    story: Sequence[Event] = ()
    lurking: Collection[str] = ()  # Enemies whom the player has not been told of.
    habitual: Collection[str] = ()  # Those whose habit he has been told.

    def lineup(self, view: View) -> Lineup:
        return all_as("gunslinger", [each.name for each in view.everybody]) | assumed_for(
            self.agents
        )


@attrs.frozen
class AllyRisk:
    """What may befall an ally before the player's next turn, or before the player falls."""

    name: str
    chance_of_harm: float
    chance_to_fall: float


@attrs.frozen
class Intent:
    """What an enemy whose habit is known may choose, before the player's next turn."""

    name: str
    action: Option  # The number of its shots is left out.


@attrs.frozen
class Risk:
    """What may befall a player between a choice and his next turn, from `runs` playouts."""

    runs: int
    attacks: float  # The mean number of attacks on him.
    attack_noun: str  # What most of them are: a "shot", "blow", "blast", "threat" or "attack".
    chance_of_harm: float
    chance_to_fall: float
    chance_to_lose: float  # The fight is lost, though he is not taken out.
    allies: tuple[AllyRisk, ...] = ()  # Those who were harmed in any playout.
    intents: tuple[tuple[Intent, float], ...] = ()  # Each is given with its chance.

    @property
    def is_safe(self) -> bool:
        return not (self.attacks or self.chance_of_harm or self.chance_to_lose)


@attrs.define
class Forecast:
    """The counts that a risk is made from, as the playouts come in."""

    runs: int = 0
    attacks: Counter[str] = attrs.Factory(Counter)  # By their nouns.
    hurt: int = 0
    fell: int = 0
    lost: int = 0
    allies_hurt: Counter[str] = attrs.Factory(Counter)  # These two are by name.
    allies_fell: Counter[str] = attrs.Factory(Counter)
    intents: Counter[Intent] = attrs.Factory(Counter)

    @property
    def is_safe(self) -> bool:
        return not (self.attacks or self.hurt or self.lost)

    @property
    def risk(self) -> Risk:
        runs, total = self.runs, self.attacks.total()
        usual = [noun for noun, count in self.attacks.items() if count >= _MOSTLY * total]
        noun = usual[0] if usual else "attack"
        allies = tuple(
            AllyRisk(name, hurt / runs, self.allies_fell[name] / runs)
            for name, hurt in sorted(self.allies_hurt.items())
        )
        harm, fall, loss = self.hurt / runs, self.fell / runs, self.lost / runs
        intents = tuple((intent, count / runs) for intent, count in self.intents.items())
        return Risk(runs, total / runs, noun, harm, fall, loss, allies, intents)


class Forecaster:
    def __init__(self, request: Request, known: Foreknowledge, effort: int = FULL_EFFORT) -> None:
        self._request, self._effort, view = request, effort, request.view
        # Those who lurk keep still, or the forecast would give their ambush away.
        lineup = {**known.lineup(view), **all_as("idle", known.lurking)}
        lineup[request.actor] = PolicyAgent("the player", _plainly)
        in_sight = [it.name for it in view.enemies if it.zone and it.name not in known.lurking]
        self._habitual = {name for name in in_sight if name in known.habitual}
        self._playouts = Playouts(view, lineup, view.round, known.story)

    def of_options(self, extras: WholeTurn = ()) -> dict[Option, Forecast]:
        """These are for the options that he has once he has bought the `extras`.

        Options that differ little share a forecast. In a great crowd there are none.
        """
        asked = after_extras(self._request, extras)
        if asked is None:
            return {}
        view = asked.view
        standing = sum(each.standing and not each.is_waiting for each in view.everybody)
        if standing > MOST_STANDING:
            return {}
        alike: dict[tuple[str, str], list[Option]] = {}
        for option in asked.options:
            if not action_of(option).gives_up:
                alike.setdefault(_likeness(option, standing > _CROWD), []).append(option)
        groups = list(alike.values())
        forecasts = self.of_plans([(*extras, _most_harmful(view, group)) for group in groups])
        return {
            option: forecast
            for group, forecast in zip(groups, forecasts, strict=True)
            for option in group
        }

    def of_plans(self, plans: Sequence[WholeTurn]) -> list[Forecast]:
        """Each plan gets the same runs of luck, until the effort is spent."""
        request, playouts = self._request, self._playouts
        forecasts, most_work = [Forecast() for _ in plans], playouts.work + self._effort
        for run in range(MOST_RUNS):
            if run >= LEAST_RUNS and playouts.work >= most_work:
                break
            for plan, forecast in zip(plans, forecasts, strict=True):
                if run < LEAST_RUNS or forecast.allies_hurt or not forecast.is_safe:
                    wait = _Wait(request.view, len(playouts.story))
                    playout = playouts.play(run, {(request.view.round, request.actor): plan}, wait)
                    wait.count_in(forecast, playout)
                    if self._habitual:
                        forecast.intents.update(wait.intents_of(self._habitual, playout))
        return forecasts


def _likeness(option: Option, in_a_crowd: bool) -> tuple[str, str]:
    """Whom he aims at matters if that man may fall, and not the weapon or the trick."""
    if option.target and (in_a_crowd or not action_of(option).harms):
        return option.kind, ""
    return option.kind, option.zone or option.subject


def _most_harmful(view: View, options: Sequence[Option]) -> Option:
    return max(options, key=lambda it: sum(odds.mean_damage for odds in view.bullet_odds(it)))


class _Wait:
    """A wait says when a playout has reached the player's next turn, and counts what befell him."""

    def __init__(self, view: View, first_event: int) -> None:
        self._view, self._me = view, view.me.name
        self._first = self._read = first_event
        self._has_acted = False

    def __call__(self, playout: Playout) -> bool:
        game = playout.game
        for event in _of_kinds(_OF_THE_WAIT, game.events[self._read :]):
            if isinstance(event, events.Declared) and event.actor == self._me:
                self._has_acted = event.action.kind not in EXTRAS
            elif self._is_ended_by(event):
                return True
        self._read = len(game.events)
        for request in game.pending if self._has_acted else ():
            if request.actor == self._me and request.kind == "turn":
                return True
        return game.round > self._view.round + _LONGEST_WAIT

    def _is_ended_by(self, event: Event) -> bool:
        if isinstance(event, events.OrderSet):  # Then he declares before anybody else acts.
            return self._view.interrupts and any(self._me in moment for moment in event.order)
        return isinstance(event, (events.TakenOut, events.Fled)) and event.actor == self._me

    def intents_of(self, enemies: Collection[str], playout: Playout) -> list[Intent]:
        """These are the actions that they have chosen, if any."""
        intents: dict[str, Intent] = {}
        for event in _of_kinds(_OF_THE_WAIT, playout.game.events[self._first :]):
            if self._is_ended_by(event):
                break
            if isinstance(event, events.Declared) and event.action.kind not in EXTRAS:
                intent = Intent(event.actor, replace(event.action, shots=0))
                intents.setdefault(event.actor, intent)
        return [intent for name, intent in intents.items() if name in enemies]

    def count_in(self, forecast: Forecast, playout: Playout) -> None:
        hurt: set[str] = set()
        fell: set[str] = set()
        for event in _of_kinds(_BEFALLING, playout.game.events[self._first :]):
            if isinstance(event, _ATTACKS):
                if event.target == self._me:
                    forecast.attacks[_noun(event)] += 1
            elif isinstance(event, _HARMS):
                hurt.add(event.actor)
            elif isinstance(event, events.TakenOut):
                hurt.add(event.actor)
                fell.add(event.actor)
                if event.actor == self._me:
                    break
        is_lost = playout.game.winner not in (None, self._view.me.side)
        forecast.runs += 1
        forecast.hurt += self._me in hurt
        forecast.fell += self._me in fell
        forecast.lost += is_lost and self._me not in fell
        for ally in self._view.allies:
            if ally.name in hurt:
                forecast.allies_hurt[ally.name] += 1
            if ally.name in fell:
                forecast.allies_fell[ally.name] += 1


def _of_kinds(kinds: Collection[type], happened: Sequence[Event]) -> list[Event]:
    """Most events are of no account, and this passes them over far faster than `isinstance`."""
    return [event for event in happened if type(event) in kinds]


def _plainly(request: Request) -> Option:
    """How the player is taken to go on. What follows an extra is his most harmful attack."""
    if request.kind != "turn":
        return request.default if request.kind in ("absorb", "finish") else gunslinger(request)
    attacks = [option for option in request.options if action_of(option).aimed]
    return _most_harmful(request.view, attacks) if attacks else request.default


def _noun(event: events.Attack | events.Intimidated) -> str:
    if isinstance(event, events.Intimidated):
        return "threat"
    if event.manner in ("blast", "throw"):
        return "blast"
    return "blow" if event.ammo is None else "shot"
