"""Mechanics from outside the package, with only the members that the manual lists."""

from random import Random

import pytest

from sixgun.agents.presentation.menus import menu_of
from sixgun.agents.presentation.questions import question_for
from sixgun.agents.presentation.rulebook import rules_page
from sixgun.agents.presentation.small_questions import why_small
from sixgun.arena import run_fight
from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.rules.mechanics import FLOWS, HARMS, INITIATIVES
from support.brawls import brawl

MEMBERS = {
    "initiative": (INITIATIVES, "uses_scramble order"),
    "flow": (FLOWS, "interrupts choosing_order play"),
    "harm": (HARMS, "volleys stress strike odds vigour choose_pools wind"),
}


@pytest.fixture(params=["stress", "pools", "endurance"])
def scenarios(request, monkeypatch):
    """Brawls under stand-ins for built-in mechanics, by names that no agent knows."""
    models = {"initiative": "scramble", "flow": "interrupts", "harm": request.param}
    homemade = f"homemade_{request.param}"
    for seam, (table, members) in MEMBERS.items():
        bare = {name: getattr(table[models[seam]], name) for name in members.split()}
        monkeypatch.setitem(table, homemade, type("Homemade", (), bare)())
    openings = ["standoff", "duel", "showdown" if request.param == "stress" else None]
    rules = dict.fromkeys(MEMBERS, homemade)
    return [parse_scenario(brawl(Random(str(each)), rules, each)) for each in openings]


@pytest.mark.parametrize("agent", ["gunslinger", "tactician", "expert", "search:4", "hothead"])
def test_every_agent_fights_under_them(scenarios, agent):
    events = []
    for scenario in scenarios:
        agents = dict.fromkeys(scenario.sides, agent)
        run_fight(scenario, seed=1, agents=agents, listeners=[events.append])
    names = {event.event for event in events}
    assert "taken_out" in names
    assert "fault" not in names


def test_the_table_can_put_every_question_under_them(scenarios):
    for scenario in scenarios:
        game = Game.start(scenario, 1)
        while game.pending:
            for request in game.pending:
                assert why_small(request) or question_for(request)
                assert len(menu_of(request).choices) == len(request.options)
                assert rules_page(request.view, request.kind, "cover")[0].text.lower() == "cover"
            game.answer([request.options[0] for request in game.pending])
