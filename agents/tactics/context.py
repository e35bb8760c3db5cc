"""One request as the rules of a tactics file read it, and what a seat remembers of earlier ones."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import NamedTuple

from sixgun.engine import HitOdds, Option, Portrait, Request
from sixgun.engine.events import Attack, Declared, RoundStarted
from sixgun.engine.model.field import CUT_OFF
from sixgun.engine.model.set_piece import Watch
from sixgun.engine.option_kinds import OptionKind
from sixgun.engine.rules.actions import HOSTILE, rolls_to_hit

from ..lots import Lots
from ..view_queries import offered, on_the_field


class Play(NamedTuple):
    """An option that a rule might take, and whom it concerns."""

    option: Option
    target: Portrait | None = None


class Memory:
    def __init__(self) -> None:
        self.last_target: dict[str, str] = {}  # Whom each combatant last attacked.
        self.last_zone: dict[str, str] = {}  # The zone that each last struck at, if it was a zone.
        self.last_hit = 0  # The round in which anybody was last hit.
        self._round = 0

    def observe(self, request: Request) -> None:
        for event in request.events:
            if type(event) is Declared:
                if event.action.kind in HOSTILE:
                    self.last_zone[event.actor] = event.action.zone
                if event.action.kind == "attack":
                    self.last_target[event.actor] = event.action.target
            elif type(event) is Attack:
                self.last_target[event.actor] = event.target
                if event.hit:
                    self.last_hit = self._round
            elif type(event) is RoundStarted:
                self._round = event.round


class Context:
    """Whatever takes work to find out is found out once, and only if a rule asks."""

    def __init__(self, request: Request, memory: Memory) -> None:
        self.request, self.memory = request, memory
        self.view = view = request.view
        self.me = view.me
        self.field = view.field
        self.here = view.standpoint
        self.enemies = on_the_field(view.enemies)
        self.allies = on_the_field(view.allies)
        self.ammo = view.ammo
        self.explains = request.wants_notes
        self.keep_scramble = 0
        self._against: dict[str, list[Play]] = {}
        self._odds: dict[Option, HitOdds] = {}
        self._lots: dict[str, float] = {}

    def against_enemies(self, kind: OptionKind) -> list[Play]:
        plays = self._against.get(kind)
        if plays is None:
            enemies = {enemy.name: enemy for enemy in self.enemies}
            options = offered(self.request, kind)
            plays = self._against[kind] = [Play(it, enemies[it.target]) for it in options]
        return plays

    def odds(self, option: Option) -> HitOdds:
        odds = self._odds.get(option)
        if odds is None:
            odds = self._odds[option] = self.view.odds(option)
        return odds

    def harm(self, option: Option) -> float:
        """The damage to expect of all its bullets together."""
        return self.odds(option).mean_damage * (option.shots or 1)

    def best(self, plays: list[Play], score: Callable[[Option], float]) -> Play:
        if len(plays) == 1:
            return plays[0]
        options = [play.option for play in plays]
        return plays[options.index(Lots(self.request).best(options, score))]

    def rolls(self, option: Option) -> bool:
        """Whether it rolls to hit. What is done to a prop does only if its blast catches a foe."""
        return bool(self.view.targets(option)) if option.prop else rolls_to_hit(option)

    def measured_by(self, play: Play) -> list[Option]:
        """The play itself if it rolls to hit, or else the attacks that he could make instead."""
        if self.rolls(play.option):
            return [play.option]
        target = play.target
        whom = target.name if target and target.side != self.me.side else None
        return [
            option
            for option in self.request.options
            if option.kind in ("attack", "shoot") and whom in (None, option.target or whom)
        ]

    def chance(self, play: Play) -> float:
        if self.rolls(play.option):
            return self.odds(play.option).chance
        return max([self.odds(option).chance for option in self.measured_by(play)], default=0.0)

    def distance_to(self, other: Portrait) -> float:
        return self.steps_to([other.zone] if other.zone else [])

    def steps_to(self, zones: list[str]) -> float:
        """To the nearest of these; endless if there is none, or no way to any."""
        distances = self.field.distances[self.here]
        steps = min([distances[zone] for zone in zones], default=CUT_OFF)
        return steps if steps < CUT_OFF else inf

    @cached_property
    def enemy_watches(self) -> list[Watch]:
        """The shots that enemies hold, or have declared that they will."""
        view = self.view
        coming = [
            Watch(each.actor, each.action.zone, each.action.weapon)
            for each in view.declared
            if each.action.kind == "watch" and view.interrupts
        ]
        return [it for it in (*view.watches, *coming) if view[it.actor].side != self.me.side]

    def cover_of(self, other: Portrait) -> int:
        return self.field.zones[other.zone].cover if other.zone else 0

    @cached_property
    def luck(self) -> float:
        return self.request.rng.random()

    def lot_of(self, someone: Portrait) -> float:
        if someone.name not in self._lots:
            self._lots[someone.name] = self.request.rng.random()
        return self._lots[someone.name]

    def affords(self, extra: str) -> bool:
        view = self.view
        if not view.uses_scramble:
            return True  # What is left of a duel's Scramble isn't kept.
        return self.me.scramble - view.extra_cost(extra) >= self.keep_scramble
