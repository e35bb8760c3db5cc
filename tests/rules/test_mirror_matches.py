"""Neither side nor file order gives an edge."""

from collections import Counter
from math import sqrt

import pytest

from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario
from support.brawls import COMBINATIONS, play_out
from support.table import position, row, sheet


def trigger_happy(request):
    """Shoots when it can, so that going first matters as much as it could."""
    keen = [option for option in request.options if option.kind in ("attack", "shoot", "point")]
    return request.rng.choice(
        keen or [each for each in request.options if each.kind != "surrender"]
    )


def mirror(rules, opening, a_side):
    frail = {"stress_boxes": 1, "consequence_slots": 0, "blood": 1, "endurance": 1}
    gun = {"guns": 8, "fate_points": 1, "aspects": ["Lucky"], **frail}
    cast = {name: sheet(zone="west", **gun) for name in ["marshal", "deputy"][:a_side]}
    cast |= {name: sheet(zone="east", **gun) for name in ["kid", "boss"][:a_side]}
    return parse_scenario(position(rules=rules, opening=opening, zones=row("west", "east"), **cast))


def lead_in_deviations(scenarios, fights):
    """How far the side that is first in the file is ahead. Each fight has a seed of its own."""
    games = [
        Game.start(scenario, index * fights + seed)
        for index, scenario in enumerate(scenarios)
        for seed in range(fights)
    ]
    wins = Counter(play_out(game, trigger_happy).winner for game in games)
    assert wins[None] < len(games) / 3
    return (wins["law"] - wins["outlaws"]) / sqrt(wins["law"] + wins["outlaws"])


@pytest.mark.parametrize("a_side", [1, 2])
@pytest.mark.parametrize("initiative", ["alertness", "scramble", "cards"])
def test_the_side_that_is_first_in_the_file_wins_half_of_the_time(initiative, a_side):
    scenarios = [
        mirror(rules, None, a_side)
        for rules, opening in COMBINATIONS
        if rules["initiative"] == initiative and opening is None
    ]
    assert abs(lead_in_deviations(scenarios, 350)) < 3.3


@pytest.mark.parametrize("opening", ["standoff", "duel", "showdown"])
def test_nor_does_an_opening_favour_the_challenger(opening):
    scenarios = [mirror(rules, opening, 1) for rules, kind in COMBINATIONS if kind == opening]
    assert abs(lead_in_deviations(scenarios, 1800 // len(scenarios))) < 3.3


def test_this_measure_would_notice_a_side_that_won_every_tied_scramble():
    gun = {"guns": 8, "blood": 1}
    cast = {"marshal": sheet(speed=6, **gun), "kid": sheet(zone="east", **gun)}
    document = position("wild", zones=row("west", "east"), **cast)
    assert lead_in_deviations([parse_scenario(document)], 2100) > 3.3
