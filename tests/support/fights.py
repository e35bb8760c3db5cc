"""Small scenarios for tests that are about something other than the rules."""

from pathlib import Path

from sixgun.arena import open_scenario, run_fight

STREET = """
name = "Street"

[opening]
kind = "showdown"
between = ["Ada", "Bart"]

[[zones]]
name = "porch"
cover = 1

[[zones]]
name = "street"

[[combatants]]
name = "Ada"
side = "law"
skills = { guns = 3, athletics = 1 }
stats = { scramble = 2, fate_points = 2 }
aspects = ["Never backs down"]

[[combatants]]
name = "Bart"
side = "outlaws"
zone = "street"
skills = { guns = 3, athletics = 1 }
stats = { scramble = 2, fate_points = 1 }
aspects = ["Mean"]

[[combatants]]
name = "Hand"
side = "outlaws"
zone = "street"
count = 2
skills = { guns = 1 }
stats = { stress_boxes = 2, consequence_slots = 0 }
"""
NO_OPENING = {"opening.kind": "none"}


def street_file(text=STREET):
    path = Path("street.toml")
    path.write_text(text, encoding="utf-8")
    return path


def street(settings=None):
    return open_scenario(street_file(), settings)


def events_of(scenario, seed=1, **options):
    events = []
    run_fight(scenario, seed=seed, listeners=[events.append], **options)
    return events


def only(events, name):
    return [event for event in events if event.event == name]
