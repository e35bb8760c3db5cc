"""Scenarios for the loader's tests, as text and as plain data."""

import tomllib
from pathlib import Path

import pytest

from sixgun.arena import open_scenario
from sixgun.engine import InputError
from sixgun.engine.loading.scenario import parse_scenario

EVERY_KEY = """\
name = "Main Street"
description = '''Two lines
of prose.'''

[rules]
preset = "frontier"
step_cost = 3

[opening]
kind = "standoff"

[[zones]]
name = "jail"
cover = 1
links = ["back street"]
aspects = ["Deep shadow"]

[[zones]]
name = "back street"
exit = true

[weapons.buffalo-rifle]
skill = "guns"
bonus = 2
range = [-2, 0, 0]
ammo = 1

[[combatants]]
name = "Sheriff"
side = "law"
player = true
weapons = ["revolver", "sabre"]
skills = { guns = 3, sleight_of_hand = 2 }
stats = { armour = 1, honor = 2 }
aspects = ["Never backs down", { name = "Old hand", skills = ["guns"] }]
perks = [{ name = "Wary", roll = "defence", bonus = 1 }]
start = { health = [2], consequences = ["mild"], ammo = { revolver = 2 } }
pointing = { target = "Rustler 1", shots = 2 }

[[combatants]]
name = "Rustler"
side = "outlaws"
zone = "back street"
count = 3
goal = "escape"
weapons = ["buffalo-rifle"]
skills = { guns = 1 }

[[combatants]]
name = "Lookout"
side = "outlaws"
agent = "idle"
group = "watch"
unseen = true
arrives = 2

[script]
cards = ["4", "J"]
d6 = [3, 6]
d3 = [1]
fudge = [1, -2]
"""


def every_key():
    return tomllib.loads(EVERY_KEY)


def load(content=EVERY_KEY, settings=None, name="fight.toml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return open_scenario(name, settings)


def edited(*pairs):
    """The scenario with every key, with each old text replaced by the new one after it."""
    text = EVERY_KEY
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def refusal(content=EVERY_KEY, settings=None):
    """The message that a file's text, or a dict, is refused with."""
    with pytest.raises(InputError) as caught:
        parse_scenario(content) if isinstance(content, dict) else load(content, settings)
    return str(caught.value)
