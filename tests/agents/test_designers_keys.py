"""The built-in agents play to what a scenario asks, from its data alone."""

import pytest

from sixgun.agents.tactician import tactician
from sixgun.arena import open_scenario, run_fight, simulate
from sixgun.engine.events import Decided
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log import read_log
from support.table import mook, position, row, sheet

AGENTS = ["gunslinger", "tactician", "expert", "search"]
ROAD = row("camp", "trail", "shack", "loft", exits=["camp"])


def odds_of(agent, fights=6, zones=ROAD, **setting):
    scenario = parse_scenario(position(zones=zones, rules={"max_rounds": 15}, **setting))
    return simulate(scenario, fights, seed=1, agents={"law": agent, "outlaws": "idle"})


@pytest.mark.parametrize("agent", AGENTS)
def test_a_hostage_is_freed_and_got_out_even_with_no_enemy_left(agent):
    set_piece = {
        "objectives": [{"side": "law", "kind": "escape", "who": "deputy", "required": True}],
        "props": [{"name": "ropes", "zone": "shack", "uses_needed": 2, "use": {"bring": "deputy"}}],
    }
    cast = {"marshal": sheet(guns=6), "deputy": sheet(zone="shack"), "kid": mook(zone="trail")}
    odds = odds_of(agent, set_piece=set_piece, **cast)
    assert (odds.wins["law"], odds.objectives[0].met) == (6, 6)


@pytest.mark.parametrize("agent", AGENTS)
def test_what_wins_is_sought_and_what_loses_is_left_alone(agent):
    set_piece = {
        "props": [
            {"name": "plunger", "zone": "camp", "use": {"cover": {"camp": 2}, "lose": "law"}},
            {"name": "wire", "zone": "shack", "use": {"say": "It hums."}},
        ],
        "triggers": [{"when": {"used": "wire"}, "win": "law"}],
    }
    kid = sheet(zone="loft", athletics=8, stress_boxes=20)
    odds = odds_of(agent, set_piece=set_piece, kid=kid)
    assert [(it.winner, it.reason, it.fights) for it in odds.endings] == [("law", "effect", 6)]


@pytest.mark.parametrize("agent", AGENTS[:2])
def test_a_knife_is_used_where_a_gun_would_wake_the_camp(agent):
    set_piece = {"triggers": [{"when": {"gunfire": True}, "bring": "boss"}]}
    marshal = sheet(carries=["revolver", "knife"], guns=5, skills={"weapons": 4}, unseen=True)
    cast = {"marshal": marshal, "kid": mook(zone="trail"), "boss": sheet(zone="loft", guns=6)}
    odds = odds_of(agent, 10, set_piece=set_piece, **cast)
    assert (odds.wins["law"], odds.combatants["boss"].offstage) == (10, 10)


@pytest.mark.parametrize("agent", AGENTS)
def test_an_enemy_behind_a_screen_is_gone_after(agent):
    zones = [ROAD[0], ROAD[1] | {"blocks_sight": True}, ROAD[2]]
    marshal = sheet(carries=["winchester"], guns=6)
    assert odds_of(agent, zones=zones, marshal=marshal, kid=mook(zone="shack")).wins["law"] == 6


def test_killing_the_wanted_man_never_wins():
    def killer(request):
        kills = [option for option in request.options if option.how == "killed"]
        return kills[0] if kills else tactician(request)

    odds = simulate(open_scenario("wanted-alive"), 30, seed=1, agents={"hunters": killer})
    jack = odds.combatants["Jack Sorrel"]
    assert jack.killed > 10
    assert odds.wins["hunters"] == jack.taken_out - jack.killed
    assert odds.objectives[0].failed == odds.wins["sorrels"]


@pytest.mark.parametrize("agent", ["gunslinger", "tactician"])
def test_a_guard_leaves_shut_the_door_that_keeps_the_prize(agent):
    for seed in range(6):
        run_fight("train-robbery", seed=seed, agents={"railroad": agent}, log=f"{seed}.jsonl")
        decided = [it for it in read_log(f"{seed}.jsonl").events if isinstance(it, Decided)]
        assert {it.actor for it in decided if it.choice.kind == "use"} <= {
            "Flat Nose Kate",
            "Dutch",
        }
