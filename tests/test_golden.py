"""Golden logs: tuning must change no fight. Run this file to write them again.

Each is a digest of the events of fights between `random` agents in `golden/crossroads.toml`.
"""

import hashlib
import json
from itertools import product
from pathlib import Path

import msgspec

from sixgun.agents.lineup import line_up
from sixgun.arena import open_scenario
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.model.ruleset import RULES_VERSION

GOLDEN = Path(__file__).with_name("golden")
INITIATIVES = ("alertness", "scramble", "cards")
FLOWS = ("turns", "interrupts")
OPENINGS = {
    "stress": ("none", "standoff", "duel", "showdown"),
    "pools": ("none", "standoff", "duel"),
    "endurance": ("none", "standoff", "duel"),
}


def digest(initiative, flow, harm, opening):
    settings = {"rules.initiative": initiative, "rules.flow": flow, "rules.harm": harm}
    settings["opening.kind"] = opening
    if opening in ("duel", "showdown"):
        settings["opening.between"] = ["Ada", "Bart"]
    scenario = open_scenario(GOLDEN / "crossroads.toml", settings)
    events = []
    with line_up(scenario, dict.fromkeys(scenario.sides, "random")) as lineup:
        for seed in range(5):
            run_in_bulk(Encounter(scenario, seed, lineup, listeners=[events.append]))
    fought = [event for event in events if event.event != "encounter_started"]
    return hashlib.sha256(msgspec.json.encode(fought)).hexdigest()[:16]


def digests():
    found = {"rules_version": RULES_VERSION}
    for initiative, flow, harm in product(INITIATIVES, FLOWS, OPENINGS):
        for opening in OPENINGS[harm]:
            ruleset = (initiative, flow, harm, opening)
            found[" ".join(ruleset)] = digest(*ruleset)
    return found


def test_every_ruleset_and_opening_plays_as_it_did():
    assert digests() == json.loads((GOLDEN / "digests.json").read_text())


if __name__ == "__main__":
    (GOLDEN / "digests.json").write_text(json.dumps(digests(), indent=2) + "\n")
