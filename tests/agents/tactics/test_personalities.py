from itertools import product

import pytest

from sixgun.agents.catalogue import load_agent
from sixgun.agents.testing.scenarios import open_test_scenario
from sixgun.cli.checking import check
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.files import bundled
from sixgun.engine.rules.mechanics import FLOWS, HARMS, INITIATIVES
from sixgun.engine.terms import Terms

PERSONALITIES = list(bundled("tactics"))
# Cover at both ends, with too much open ground between them for a revolver.
FLATS = {
    "zones": [
        {"name": "rocks", "cover": 2},
        *[{"name": f"flat {number}"} for number in range(3)],
        {"name": "wall", "cover": 2, "exit": True},
    ],
    "combatants": [
        {"name": "Red", "side": "reds", "zone": "rocks", "count": 2, "skills": {"guns": 2}},
        {"name": "Blue", "side": "blues", "zone": "wall", "skills": {"guns": 2}},
        {"name": "Brave", "side": "blues", "zone": "wall", "weapons": "knife"},
    ],
}


def test_the_six_are_there():
    wanted = {"coward", "hothead", "sniper", "bodyguard", "wolf-pack", "bushwhacker"}
    assert wanted <= set(PERSONALITIES)


@pytest.mark.parametrize("name", PERSONALITIES)
def test_it_passes_its_own_tests(name):
    findings = check(name, None).findings
    assert len(findings) >= 2
    assert [finding for finding in findings if finding.verdict != "ok"] == []


@pytest.mark.parametrize("name", PERSONALITIES)
def test_it_never_stalls_against_itself_under_any_ruleset(name):
    agent = load_agent(name)
    for seed, (initiative, flow, harm) in enumerate(product(INITIATIVES, FLOWS, HARMS)):
        rules = {"initiative": initiative, "flow": flow, "harm": harm}
        scenario = open_test_scenario(FLATS | {"rules": rules}, {})
        lineup = {sheet.name: agent for sheet in scenario.combatants}
        result = run_in_bulk(Encounter(scenario, seed, lineup, Terms(deadline=0, strict=True)))
        assert result.reason != "max_rounds", rules
