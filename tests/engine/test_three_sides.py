import pytest

from sixgun.arena import Bulk, simulate
from sixgun.engine.loading.scenario import parse_scenario


@pytest.mark.parametrize("agent", ["sniper", "tactician"])
def test_agents_who_take_the_first_of_equals_give_no_side_an_edge(agent):
    sheets = [{"name": f"{side} gun", "side": side, "skills": {"guns": 3}} for side in "abc"]
    scenario = parse_scenario({"rules": {"preset": "wild"}, "combatants": sheets})
    agents = dict.fromkeys("abc", agent)
    odds = simulate(scenario, 450, seed=1, agents=agents, bulk=Bulk(workers=1))
    assert all(115 < wins < 185 for wins in odds.wins.values()), odds.wins
