"""Small fights for a person to sit in."""

import json
from pathlib import Path
from random import Random

from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario

# Ada is always first, and nobody has an aspect: she is asked for her turns and her wounds.
CORRAL = """
name = "Corral"
description = "Dust, and a gate that creaks."

[rules]
preset = "farwest"
max_rounds = 6

[[zones]]
name = "trough"
cover = 1

[[zones]]
name = "back alley"

[[zones]]
name = "barn"
cover = 1

[[combatants]]
name = "Ada"
side = "law"
skills = { guns = 3, alertness = 8, stealth = 8 }

[[combatants]]
name = "Rustler"
side = "outlaws"
zone = "barn"
agent = "idle"
skills = { alertness = -2 }

[script]
fudge = [0, 0]
"""


def corral_file(text=CORRAL):
    path = Path("corral.toml")
    path.write_text(text, encoding="utf-8")
    return path


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def choices_in(path, actor="Ada"):
    decided = [line for line in lines_of(path) if line["event"] == "decided"]
    return [line["choice"] for line in decided if line["actor"] == actor]


def scenario_of(*combatants, rules=None, **document):
    return parse_scenario(document | {"rules": rules or {}, "combatants": list(combatants)})


def game_of(*combatants, seed=1, **document):
    return Game.start(scenario_of(*combatants, **document), seed)


def melee(preset, opening, seed, bandits=3):
    return Game.start(melee_scenario(preset, opening, {"count": bandits}), seed)


def melee_scenario(preset, opening, bandit=None):
    """A fight with some of everything in it."""
    sheet = {
        "skills": {"guns": 2, "athletics": 1},
        "stats": {"scramble": 2, "fate_points": 2, "jokers": 0},
        "aspects": ["Mean", "A long memory for faces"],
    }
    document = {"zones": [{"name": "jail", "cover": 1, "exit": True}, {"name": "main street"}]}
    if opening:
        between = {} if opening == "standoff" else {"between": ["Bandit 1", "Ada"]}
        document["opening"] = {"kind": opening, **between}
    return scenario_of(
        {"name": "Ada", "side": "law", "weapons": ["revolver", "dynamite", "knife"], **sheet},
        {"name": "Old Tom", "side": "law", "weapons": ["gatling"], **sheet},
        {"name": "Bandit", "side": "gang", "zone": "main street", "count": 3, **sheet}
        | (bandit or {}),
        rules={"preset": preset},
        **document,
    )


def requests_of(game, seed, steps):
    """The requests of a fight that is played at random."""
    rng = Random(seed)
    for _ in range(steps):
        if not game.pending:
            return
        yield from game.pending
        fighting = [[o for o in each.options if o.kind != "surrender"] for each in game.pending]
        game.answer([rng.choice(options) for options in fighting])
