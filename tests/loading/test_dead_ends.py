"""Objectives and triggers that wait on what can never happen."""

from pathlib import Path

import pytest

from sixgun.engine.loading.dead_ends import Prospects
from sixgun.engine.loading.scenario import parse_scenario
from support.table import position, sheet
from support.trails import write_trail

ZONES = [{"name": "street", "links": "bank", "exit": True}, {"name": "bank"}, {"name": "vault"}]
DOOR = {"open": ["bank", "vault"]}
KEY = {"name": "key", "use": DOOR}
GET_THE_BOSS = {"side": "law", "kind": "take_out", "who": "boss"}
HOLD_THE_VAULT = {"side": "law", "kind": "hold", "zone": "vault", "rounds": 1}
CARRY_THE_BOX = {"side": "law", "kind": "carry", "prop": "box"}
CIRCLE = [
    {"when": {"down": "boss"}, "bring": "rustler"},
    {"when": {"down": "rustler"}, "bring": "boss"},
]
CIRCLE_AS_TOML = """
combatants = [
  { name = "Guard", side = "law" },
  { name = "Boss", side = "gang" },
  { name = "Abe", side = "gang" },
  { name = "Bo", side = "gang" },
]
triggers = [{ when = { down = "Abe" }, bring = "Bo" }, { when = { down = "Bo" }, bring = "Abe" }]
"""


def document(objective, triggers, props):
    cast = {name: sheet() for name in ("marshal", "kid", "boss", "rustler", "drifter")}
    set_piece = {"objectives": [objective], "triggers": triggers, "props": props}
    return position(zones=ZONES, set_piece=set_piece, **cast)


def bring_the_boss(**when):
    return [{"when": when, "bring": "boss"}]


@pytest.mark.parametrize(
    ("objective", "triggers", "props", "problem"),
    [
        (GET_THE_BOSS, CIRCLE, [KEY], "waits for the fall of rustler, who can't come on"),
        (GET_THE_BOSS, bring_the_boss(enters="bank", who="boss"), [KEY], "waits for boss"),
        (GET_THE_BOSS, bring_the_boss(taken="key"), [KEY], "nobody can take the key"),
        (
            GET_THE_BOSS,
            [],
            [KEY, {"name": "horn", "bearer": "boss", "use": {"bring": "boss"}}],
            "boss can't come on",
        ),
        (
            GET_THE_BOSS,
            [*CIRCLE, {"when": {"down": "rustler"}, "rout": "boss"}],
            [KEY],
            "boss can't come on",
        ),
        (HOLD_THE_VAULT, [{"when": {"enters": "vault"}, **DOOR}], [], "can get to vault"),
        (HOLD_THE_VAULT, [{"when": {"round": 51}, **DOOR}], [], "is over by round 50"),
        (HOLD_THE_VAULT, CIRCLE, [KEY | {"bearer": "boss"}], "can get to vault"),
        (CARRY_THE_BOX, CIRCLE, [KEY, {"name": "box", "bearer": "boss"}], "who has the box"),
        (
            HOLD_THE_VAULT | {"side": "loners"},
            [{"when": {"round": 2}, "bring": "drifter"}],
            [KEY],
            "nobody in the fight fails at once",
        ),
    ],
)
def test_an_objective_that_hangs_on_one_is_found(objective, triggers, props, problem):
    scenario = parse_scenario(document(objective, triggers, props))
    prospects = Prospects(scenario)
    obstacles = list(prospects.obstacles(scenario.objectives[0]))
    assert obstacles
    assert problem in "\n".join([*obstacles, *prospects.dead_triggers().values()])


@pytest.mark.parametrize(
    "way_in",
    [
        {"when": {"down": "kid"}, "bring": "rustler"},
        {"when": {"round": 50}, "rout": "rustler"},
        {"when": {"enters": "vault", "who": "marshal"}, "bring": "boss"},
    ],
)
def test_one_way_into_a_circle_is_enough(way_in):
    scenario = parse_scenario(document(GET_THE_BOSS, [*CIRCLE, way_in], [KEY]))
    assert Prospects(scenario).dead_triggers() == {}


def test_check_refuses_a_circle_that_an_objective_needs_and_notes_any_other(sixgun):
    Path("circle.toml").write_text(CIRCLE_AS_TOML)
    assert "triggers[1]: it can never fire" in sixgun("check", "circle.toml").stdout
    objective = 'objectives = [{ side = "law", kind = "take_out", who = "Abe" }]'
    Path("circle.toml").write_text(CIRCLE_AS_TOML + objective)
    assert sixgun.json("run", "circle.toml", "--seed", 1)["rounds"]
    done = sixgun("check", "circle.toml", status=2)
    told = done.stdout + done.stderr
    assert all(words in told for words in ("never be met", "fall of Abe", "fall of Bo"))


def test_check_notes_one_in_a_trail(sixgun):
    trail = write_trail(f'[[stops]]\nname = "Yard"\n[stops.fight]{CIRCLE_AS_TOML}')
    assert "Yard, triggers[0]: it can never fire" in sixgun("check", trail).stdout
