"""Where and when somebody could possibly be, for finding objectives that can never be met."""

from ...model.field import CUT_OFF, Zone, survey, with_link
from ...model.ruleset import MAX_ROUNDS
from ...model.scenario import Scenario
from ...model.set_piece import Effects, Objective, all_effects
from ...model.sheet import Sheet


def zones_open_to(scenario: Scenario, who: str) -> set[str]:
    """To a side or a man, with round 1's triggers fired, and every way opened that can be."""
    zones, effects = scenario.zones, list[Effects](scenario.triggers)
    for trigger in scenario.triggers:
        for link in trigger.close if trigger.when.round == 1 else ():
            zones = with_link(zones, link, is_open=False)
    props = list(scenario.props)
    while True:
        for link in [link for each in effects for link in each.open]:
            zones = with_link(zones, link, is_open=True)
        reached = joined_to(zones, {sheet.zone for sheet in scenario.combatants})
        at_hand = [prop for prop in props if prop.bearer or prop.zone in reached]
        if not at_hand:
            return joined_to(
                zones, {it.zone for it in scenario.combatants if who in (it.side, it.name)}
            )
        props = [prop for prop in props if prop not in at_hand]
        effects = all_effects(at_hand, ())


def joined_to(zones: tuple[Zone, ...], starts: set[str]) -> set[str]:
    distances = survey(zones).distances
    return {zone for start in starts for zone, far in distances[start].items() if far < CUT_OFF}


def soonest_arrival(scenario: Scenario, sheet: Sheet) -> int:
    rounds = [sheet.arrives]
    rounds += [1 for each in all_effects(scenario.props, ()) if sheet.name in each.bring]
    for trigger in scenario.triggers:
        if sheet.name in trigger.bring and sheet.name not in trigger.when.down:
            rounds.append(trigger.when.round or 1)
    return min(rounds)


def clocks(scenario: Scenario) -> list[Objective]:
    """Between two sides, a `survive` ends the fight one way or the other."""
    has_two_sides = len(scenario.sides) == 2
    surviving = [each for each in scenario.objectives if each.kind == "survive" and has_two_sides]
    owed = [each for each in scenario.objectives if each.is_owed]
    return [it for it in surviving if all(each is it or each.side != it.side for each in owed)]


def round_decided(scenario: Scenario) -> int:
    """The first round that a trigger ends the fight at the start of, or else one past the last."""
    has_two_sides = len(scenario.sides) == 2
    deciding = [it for it in scenario.triggers if it.win or (it.lose and has_two_sides)]
    return min([MAX_ROUNDS + 1, *(it.when.round for it in deciding if it.when.round)])


def last_round(scenario: Scenario) -> int:
    rounds = [clock.rounds for clock in clocks(scenario)]
    return min([scenario.rules.max_rounds, round_decided(scenario), *rounds])
