"""What can never happen in a scenario, because it waits on something else that can't."""

from collections.abc import Iterator

import attrs

from ..model.field import with_link
from ..model.scenario import Scenario
from ..model.set_piece import Effects, Objective, Prop, When, all_effects
from ..model.sheet import WAITING
from ..records import replace
from ..rules.objectives.kinds import KINDS
from ..rules.objectives.reach import joined_to, last_round
from ..words import names_of


class Prospects:
    """Who could come on and what could go off, if all went the best way for it."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._last_round = scenario, last_round(scenario)
        self._zones = scenario.zones
        self._on = {it.name for it in scenario.combatants if it.arrives <= self._last_round}
        protecting = {it.side for it in scenario.objectives if it.loses_if_failed}
        protecting |= {it.lose for it in all_effects(scenario.props, scenario.triggers)}
        # The routed go down even offstage, and so does the whole of a side that is beaten.
        self._routed = {it.name for it in scenario.combatants if it.side in protecting}
        self._idle_props, self._idle_triggers = list(scenario.props), list(scenario.triggers)
        while effects := self._next_effects():
            for each in effects:
                self._on.update(each.bring)
                self._routed.update(each.rout)
                for link in each.open:
                    self._zones = with_link(self._zones, link, is_open=True)

    def _next_effects(self) -> list[Effects]:
        """Those of the props and triggers that have just become possible, and so are not idle."""
        props = [it for it in self._idle_props if self._is_at_hand(it)]
        triggers = [it for it in self._idle_triggers if not self._hindrance(it.when)]
        self._idle_props = [it for it in self._idle_props if it not in props]
        self._idle_triggers = [it for it in self._idle_triggers if it not in triggers]
        return all_effects(props, triggers)

    def _zones_open_to(self, who: tuple[str, ...]) -> set[str]:
        """To those who are named or, if nobody is, to anybody."""
        people = self._on.intersection(who) if who else self._on
        starts = {it.zone for it in self._scenario.combatants if it.name in people}
        return joined_to(self._zones, starts)

    def _is_at_hand(self, prop: Prop) -> bool:
        return prop.bearer in self._on or prop.zone in self._zones_open_to(())

    def _hindrance(self, when: When) -> str:
        """What keeps a trigger from firing, if anything does."""
        if when.round > self._last_round:
            return f"the fight is over by round {self._last_round}"
        if absent := [it for it in when.down if it not in self._on and it not in self._routed]:
            return f"it waits for the fall of {names_of(absent)}, who can't come on"
        if (awaited := when.who or when.seen or when.flees) and self._on.isdisjoint(awaited):
            return f"it waits for {names_of(awaited)}, who can't come on"
        exits = {zone.name for zone in self._zones if zone.exit}
        if when.flees and exits.isdisjoint(self._zones_open_to(when.flees)):
            return f"{names_of(when.flees)} can't get to an exit"
        if when.gunfire and not self._can_make_noise():
            return "nobody who can come on has a gun"
        if when.enters and when.enters not in self._zones_open_to(when.who):
            return f"nobody who would set it off can get to {when.enters}"
        for prop in self._scenario.props:
            if prop.name == when.taken and not (prop.portable and self._is_at_hand(prop)):
                return f"nobody can take the {prop.name}"
            if prop.name == when.used and not (prop.use and self._is_at_hand(prop)):
                return f"nobody can use the {prop.name}"
        return ""

    def _can_make_noise(self) -> bool:
        scenario = self._scenario
        weapons = [
            it for sheet in scenario.combatants if sheet.name in self._on for it in sheet.weapons
        ]
        weapons += [it.blast for it in all_effects(scenario.props, scenario.triggers) if it.blast]
        return any(scenario.weapons[name].ammo for name in weapons)

    def dead_triggers(self) -> dict[int, str]:
        """Why each that can never fire can't, by its place among the scenario's."""
        reasons = [self._hindrance(it.when) for it in self._scenario.triggers]
        return {index: reason for index, reason in enumerate(reasons) if reason}

    def obstacles(self, objective: Objective) -> Iterator[str]:
        """Why it could never be met, with only the people and effects that are possible."""
        scenario = self._scenario
        if objective.kind != "protect" and not self._starts_in_time(objective.side):
            yield "a side with nobody in the fight fails at once; give one of them `arrives`"
        for prop in self._idle_props:
            if prop.name == objective.prop and prop.bearer:
                yield f"{prop.bearer}, who has the {prop.name}, can't come on"
        props = [
            replace(it, use=None, shot=None) if it in self._idle_props else it
            for it in scenario.props
        ]
        triggers = [it for it in scenario.triggers if it not in self._idle_triggers]
        cast = self._on.union(objective.who)
        people = [it for it in scenario.combatants if it.name in cast]
        possible = attrs.evolve(
            scenario, combatants=tuple(people), props=tuple(props), triggers=tuple(triggers)
        )
        yield from KINDS[objective.kind].obstacles(objective, possible)

    def _starts_in_time(self, side: str) -> bool:
        """Whether it could have somebody in the fight when the referee first looks."""
        triggers = [
            it
            for it in self._scenario.triggers
            if it.when.round <= 1 and not (it.when.taken or it.when.used)
        ]
        brought = {name for it in triggers for name in it.bring} & self._on
        sheets = [it for it in self._scenario.combatants if it.side == side]
        return any(it.arrives != WAITING or it.name in brought for it in sheets)
