"""Golden logs: tuning must change no fight. Run this file to write them again.

Each is a digest of the events of fights between `random` agents in `golden/crossroads.toml`.
"""

import hashlib
import json
from itertools import product
from pathlib import Path

import msgspec
import pytest

from sixgun.agents.lineup import line_up
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.scenario import load_scenario
from sixgun.engine.log.rerun import in_format_1
from sixgun.engine.model.ruleset import EARLIER_DEFAULTS, RULES_VERSION

GOLDEN = Path(__file__).with_name("golden")
INITIATIVES = ("alertness", "scramble", "cards")
FLOWS = ("turns", "interrupts")
OPENINGS = {
    "stress": ("none", "standoff", "duel", "showdown"),
    "pools": ("none", "standoff", "duel"),
    "endurance": ("none", "standoff", "duel"),
}


def digest(version, initiative, flow, harm, opening):
    settings = {"rules.initiative": initiative, "rules.flow": flow, "rules.harm": harm}
    settings["opening.kind"] = opening
    if opening in ("duel", "showdown"):
        settings["opening.between"] = ["Ada", "Bart"]
    scenario = load_scenario(GOLDEN / "crossroads.toml", settings, rules_version=version)
    events = []
    with line_up(scenario, dict.fromkeys(scenario.sides, "random")) as lineup:
        for seed in range(5):
            run_in_bulk(Encounter(scenario, seed, lineup, listeners=[events.append]))
    fought = [in_format_1(event) for event in events if event.event != "encounter_started"]
    return hashlib.sha256(msgspec.json.encode(fought)).hexdigest()[:16]


def digests(version):
    found = {"rules_version": version}
    for initiative, flow, harm in product(INITIATIVES, FLOWS, OPENINGS):
        for opening in OPENINGS[harm]:
            ruleset = (initiative, flow, harm, opening)
            found[" ".join(ruleset)] = digest(version, *ruleset)
    return found


def stored(version):
    return GOLDEN / f"rules-{version}.json"


@pytest.mark.parametrize("version", [*EARLIER_DEFAULTS, RULES_VERSION])
def test_every_ruleset_and_opening_plays_as_it_did(version):
    assert digests(version) == json.loads(stored(version).read_text())


if __name__ == "__main__":
    stored(RULES_VERSION).write_text(json.dumps(digests(RULES_VERSION), indent=2) + "\n")
