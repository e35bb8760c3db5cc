"""The kinds of objective that a scenario can set, each as one record."""

from collections.abc import Iterator, Mapping
from typing import Protocol

from ...model.scenario import Scenario
from ...model.set_piece import Objective, ObjectiveKind, ObjectiveStatus, Prop, all_effects
from ...words import counted, names_of
from ..fighter import Fighter
from .last_standing import sides_standing
from .reach import clocks, last_round, round_decided, soonest_arrival, zones_open_to


class FightState(Protocol):
    """The part of a fight that objectives are judged by."""

    fighters: dict[str, Fighter]
    present: list[Fighter]
    props: tuple[Prop, ...]


class Kind:
    keys: tuple[str, ...]  # Those that a scenario must give.
    aim: str  # With `rounds`, `zone`, `who` and `prop` in braces.

    def judge(self, objective: Objective, position: FightState) -> ObjectiveStatus:
        """How an open objective stands now. Once it is met or failed, it stays so."""
        return "met" if objective.progress >= objective.rounds else "open"

    def counts_round(self, objective: Objective, position: FightState) -> bool:
        """Whether the round that is ending adds to its progress, which otherwise starts again."""
        return False

    def obstacles(self, objective: Objective, scenario: Scenario) -> Iterator[str]:
        """Why it could never be met."""
        if objective.rounds > (last := scenario.rules.max_rounds):
            yield f"round {last} is the last; lower `rounds`, or raise rules.max_rounds"
        for clock in clocks(scenario):
            if clock.rounds < objective.rounds:
                yield f"the fight is over by round {clock.rounds}, which {clock.side} must survive"
        if objective.rounds >= (decided := round_decided(scenario)):
            yield f"a trigger decides the fight as round {decided} begins"


class Survive(Kind):
    keys = ("rounds",)
    aim = "last for {rounds}"

    def counts_round(self, objective: Objective, position: FightState) -> bool:
        return objective.side in sides_standing(position.fighters.values())


class Hold(Kind):
    keys = ("zone", "rounds")
    aim = "hold {zone} alone for {rounds}"

    def counts_round(self, objective: Objective, position: FightState) -> bool:
        return {it.side for it in position.present if it.zone == objective.zone} == {objective.side}

    def obstacles(self, objective: Objective, scenario: Scenario) -> Iterator[str]:
        yield from super().obstacles(objective, scenario)
        if objective.zone not in zones_open_to(scenario, objective.side):
            yield f"nobody of that side can get to {objective.zone}"


class TakeOut(Kind):
    keys = ("who",)
    aim = "take out {who}"

    def judge(self, objective: Objective, position: FightState) -> ObjectiveStatus:
        wanted = [position.fighters[name] for name in objective.who]
        if any(it.status == "fled" or (objective.alive and it.how == "killed") for it in wanted):
            return "failed"
        return "met" if all(it.is_down for it in wanted) else "open"

    def obstacles(self, objective: Objective, scenario: Scenario) -> Iterator[str]:
        own = [each for each in scenario.objectives if each.side == objective.side]
        guarded = [name for each in own if each.kind == "protect" for name in each.who]
        routed = [name for it in all_effects(scenario.props, scenario.triggers) for name in it.rout]
        for sheet in [each for each in scenario.combatants if each.name in objective.who]:
            is_late = soonest_arrival(scenario, sheet) > last_round(scenario)
            if sheet.side == objective.side:
                yield f"{sheet.name} is on that side himself"
            elif sheet.name in guarded:
                yield f"that side must also protect {sheet.name}"
            elif is_late and sheet.name not in routed:
                yield f"{sheet.name} can't come on before the fight is over"


class Carry(Kind):
    keys = ("prop",)
    aim = "get away with the {prop}"

    def judge(self, objective: Objective, position: FightState) -> ObjectiveStatus:
        prop = next(it for it in position.props if it.name == objective.prop)
        if not prop.bearer:
            return "open" if prop.zone else "failed"
        bearer = position.fighters[prop.bearer]
        if bearer.status != "fled":
            return "open"
        return "met" if bearer.side == objective.side else "failed"

    def obstacles(self, objective: Objective, scenario: Scenario) -> Iterator[str]:
        if not any(it.portable for it in scenario.props if it.name == objective.prop):
            yield f"nobody can take {objective.prop!r}; give it portable = true"
        if not any(zone.exit for zone in scenario.zones):
            yield "there is no way out; give a zone exit = true"
            return
        reach = zones_open_to(scenario, objective.side)
        if not any(zone.exit for zone in scenario.zones if zone.name in reach):
            yield "nobody of that side can get to an exit"
        for prop in scenario.props:
            if prop.name == objective.prop and prop.zone and prop.zone not in reach:
                yield f"nobody of that side can get to {prop.zone}"


class Protect(Kind):
    keys = ("who",)
    aim = "keep {who} standing"

    def judge(self, objective: Objective, position: FightState) -> ObjectiveStatus:
        is_lost = any(position.fighters[name].is_down for name in objective.who)
        return "failed" if is_lost else "open"


class GetAway(Kind):
    keys = ("who",)
    aim = "get {who} away"

    def judge(self, objective: Objective, position: FightState) -> ObjectiveStatus:
        runners = [position.fighters[name] for name in objective.who]
        if any(it.is_down for it in runners):
            return "failed"
        return "met" if all(it.status == "fled" for it in runners) else "open"

    def obstacles(self, objective: Objective, scenario: Scenario) -> Iterator[str]:
        exits = {zone.name for zone in scenario.zones if zone.exit}
        if not exits:
            yield "there is no way out; give a zone exit = true"
            return
        for sheet in [each for each in scenario.combatants if each.name in objective.who]:
            if soonest_arrival(scenario, sheet) > last_round(scenario):
                yield f"{sheet.name} can't come on before the fight is over"
            elif exits.isdisjoint(zones_open_to(scenario, sheet.name)):
                yield f"{sheet.name} can't get to an exit"


KINDS: Mapping[ObjectiveKind, Kind] = {
    "survive": Survive(),
    "hold": Hold(),
    "take_out": TakeOut(),
    "carry": Carry(),
    "protect": Protect(),
    "escape": GetAway(),
}


def aim_of(objective: Objective) -> str:
    """What its side must do, as in "hold the hill alone for 3 rounds"."""
    rounds, who = counted(objective.rounds, "round"), names_of(objective.who)
    aim = KINDS[objective.kind].aim.format(
        rounds=rounds, zone=objective.zone, who=who, prop=objective.prop
    )
    return f"{aim}, alive" if objective.alive else aim
