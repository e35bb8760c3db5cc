"""Small trails of the tests' own, and fights whose results are dictated."""

from pathlib import Path

from sixgun.engine.events import Aftermath, EncounterEnded
from sixgun.solo.trail import Journey, load_trail

RIDERS = """
[[characters]]
name = "Ada"
skills = { guns = 3 }
stats = { fate_points = 3 }

[[characters]]
name = "Bo Knife"
weapons = ["derringer", "knife"]
stats = { filth = 2, consequence_slots = 1 }
"""


def stop(name, more="", fight="", foes=("Cal",)):
    """A stop with a fight against `foes`. `more` is its own keys, and `fight` its fight's."""
    cast = "".join(f', {{ name = "{foe}", side = "gang" }}' for foe in foes)
    return f"""
[[stops]]
name = "{name}"
{more}
[stops.fight]
zones = [{{ name = "street" }}, {{ name = "barn", cover = 1 }}]
combatants = [{{ name = "Stranger", side = "law", player = true }}{cast}]
{fight}
"""


def write_trail(*parts, top="", name="tale.toml"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join([top, RIDERS, *parts]), encoding="utf-8")
    return path


def set_out(*parts, top="", character="Ada", difficulty="normal", settings=None):
    trail = load_trail(write_trail(*parts, top=top), settings)
    return Journey.begin(trail, character, difficulty, seed=1)


def take(journey, label):
    (way,) = [way for way in journey.ways() if way.label.startswith(label)]
    journey.choose(way)


def fight_it(journey, winner="law", reason="last_standing", killed=(), down=(), marks=(), **rider):
    """Settle the fight at hand. `rider` is what is different about him at its end."""
    gunfight, fates = journey.gunfight(), {}
    for sheet in gunfight.scenario.combatants:
        stats = sheet.stats
        fate = {
            "status": "taken_out" if sheet.name in (*killed, *down) else "standing",
            "side": sheet.side,
            "how": "killed" if sheet.name in killed else None,
            "vigour": 1.0,
            "consequences": sheet.start.consequences,
            "hits": 0,
            "faults": 0,
        } | {name: getattr(stats, name) for name in ("fate_points", "jokers", "honor", "filth")}
        fates[sheet.name] = Aftermath(**fate | (rider if sheet.player else {}))
    journey.settle(gunfight, EncounterEnded(winner, reason, 1, gunfight.seed, 0, 0, fates), marks)


def rider_in(journey):
    return journey.gunfight().scenario.players[0]


def cast_in(journey):
    return [sheet.name for sheet in journey.gunfight().scenario.combatants]
