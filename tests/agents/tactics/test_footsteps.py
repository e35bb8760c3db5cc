"""No step is taken and then taken back."""

from importlib.resources import files
from random import Random

import pytest

from sixgun.agents.tactics import tactics_from_text
from sixgun.engine.loading.scenario import parse_scenario
from support.brawls import brawl
from support.corral import scenario_of
from support.fights import events_of, only
from support.tactics import tactics

STARTER = (files("sixgun.cli.starters") / "tactics.toml").read_text()
PARTNER = (files("sixgun.scenarios") / "trails/bounty/partner.toml").read_text()
OUT = 'name = "out", if = "zone = barn", do = "step", toward = "zone yard"'
IN = 'name = "in", if = "zone = yard", do = "move", toward = "zone barn", buy = "step"'


def paths(events, names):
    """The zones that each of these stood in, for each turn in which he went anywhere."""
    zones, found, round = {}, {}, 0
    for event in events:
        if event.event in ("entered", "moved"):
            zones[event.actor] = event.zone
        elif event.event == "round_started":
            round = event.round
        elif event.event == "declared" and event.action.kind in ("step", "move"):
            path = found.setdefault((round, event.actor), [zones[event.actor]])
            path.append(event.action.zone)
    return [path for (_, name), path in found.items() if name in names]


def first_round(agent, flow, **bart):
    scenario = scenario_of(
        {"name": "Ada", "side": "law", "zone": "barn", "start": {"scramble": 9}},
        {"name": "Bart", "side": "gang", "zone": "gate", "start": {"scramble": 1}, **bart},
        zones=[{"name": "barn", "cover": 1}, {"name": "yard"}, {"name": "lane"}, {"name": "gate"}],
        rules={"flow": flow, "max_rounds": 1},
    )
    return events_of(scenario, agents={"Ada": agent, "Bart": "idle"})


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_of_two_rules_that_pull_opposite_ways_the_higher_has_its_way(flow):
    assert paths(first_round(tactics(OUT, IN), flow), ["Ada"]) == [["barn", "yard"]]
    agent = tactics(IN, OUT)
    events = first_round(agent, flow)
    assert paths(events, ["Ada"]) == []
    assert "out: no, in would bring him straight back" in str(only(events, "decided"))
    assert agent.fired == {"in": 0, "out": 0}


@pytest.mark.parametrize("flow", ["turns", "interrupts"])
def test_the_fallback_takes_no_step_that_a_rule_would_undo(flow):
    assert paths(first_round("gunslinger", flow), ["Ada"])[0][:2] == ["barn", "yard"]
    assert paths(first_round(tactics(IN, fallback="gunslinger"), flow), ["Ada"]) == []


@pytest.mark.parametrize(
    "agent",
    ["bodyguard", *(tactics_from_text("file", text) for text in (STARTER, PARTNER))],
    ids=["bodyguard", "starter", "partner"],
)
def test_what_is_bundled_never_goes_back(agent):
    taken = []
    for seed in range(120):
        rules = {"initiative": "scramble", "flow": "turns" if seed % 3 == 0 else "interrupts"}
        scenario = parse_scenario(brawl(Random(seed), rules))
        events = events_of(scenario, seed, agents=dict.fromkeys(scenario.sides, agent))
        taken += paths(events, [sheet.name for sheet in scenario.combatants])
    assert len(taken) > 40
    assert all(len(set(path)) == len(path) for path in taken)
