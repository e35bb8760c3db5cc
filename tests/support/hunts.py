"""A small hunt of the tests' own, and the bundled one."""

import json
from functools import cache
from pathlib import Path

from sixgun.solo.trail import Journey, load_trail

from .trails import fight_it, take

SMALL = """
route = [ROUTE, { places = "boss", odds = 50 }]
characters = [{ name = "Ada", skills = { guns = 3, athletics = 2 } }]
prizes = [
  { recruit = { name = "Bo", skills = { guns = 2 } } },
  { perk = "Blood up", price = 100 },
  { weapon = "shotgun", price = 500 },
  { perk = "Zigzag", when = { min_filth = 1 } },
]
reputations = [{ name = "Feared", when = { min_filth = 1 }, prices = 50, perks = "Finisher" }]
stops = [{ name = "A Well", choices = [{ label = "Go" }, { label = "Pay", dollars = -1000 }] }]
gangs = [
  { name = "Boys", leader = "Hand", wanted = ["Cal", "Dob", "Eb", "Fay"], members = MEMBERS },
  { name = "Army", boss = true, leader = "Hand", wanted = "King", members = MEMBERS, bounty = 200 },
]
jobs = [{ name = "Fight", fee = 10 }, { name = "Last", boss = true }]

[[outlaws]]
name = "Hand"
answer = "duck."
sheet = { habit = "Shoots.", skills = { guns = 2 }, stats = { consequence_slots = 0 } }

[[grounds]]
name = "Flat"
zones = [{ name = "east" }, { name = "west", exit = true }]
posts = { near = "east", middle = "east", camp = "west", perch = "west", back = "west" }
""".replace("MEMBERS", json.dumps(["Hand"] * 8))


def small(*kinds, odds=70, change=("", "")):
    route = ", ".join(f'{{ places = "{kind}", odds = {odds} }}' for kind in kinds)
    Path("hunt.toml").write_text(SMALL.replace("ROUTE", route).replace(*change))
    return load_trail("hunt.toml")


def set_out(*kinds, seed=1, **more):
    journey = Journey.begin(small(*kinds, **more), "Ada", "normal", seed)
    take(journey, "Bo")
    return ride_on(journey)


def ride_on(journey):
    if journey.ride.phase == "after":
        journey.choose(journey.ways()[0])
    (way,) = journey.ways()
    journey.choose(way)
    return journey


def wanted(journey):
    return journey.ride.hunt.place.wanted


def win(journey, **more):
    fight_it(journey, "posse", **{"down": [wanted(journey)]} | more)


def page(journey):
    return "\n".join(line.text for line in journey.ride.page)


@cache
def bounty():
    return load_trail("bounty")


def hunt(seed):
    return Journey.begin(bounty(), "June Calloway", "gunhand", seed)
