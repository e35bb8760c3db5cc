import pickle

import pytest

from sixgun.arena import Bulk, run_tournament, simulate
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.scenario import load_scenario
from support.arena import DEPUTY, yard

BULK = Bulk(workers=1)
CLOCK = '[[objectives]]\nside = "gang"\nkind = "survive"\nrounds = 2\n'


def test_one_who_is_never_brought_on_does_not_save_his_side_from_a_wipe(sixgun):
    scenario = yard(DEPUTY + '[[props]]\nname = "bell"\nuse = { bring = "Cy" }\n')
    odds = simulate(scenario, 20, seed=1, agents={"law": "idle"}, bulk=BULK)
    law = odds.sides["law"]
    assert law.wipes == law.down[1] == odds.wins["gang"] > 0
    assert odds.examples["wipe:law"] == law.down_seeds[1]
    assert [each.offstage for each in odds.combatants.values()] == [0, 0, 20]
    told = sixgun("sim", scenario, "-n", 2, "--agent", "law=idle").stdout
    assert "Cy is never brought on in 100" in told


def test_a_blast_takes_men_out_and_is_nobodys_hit():
    blast = '[[triggers]]\nwhen.round = 1\nblast = "dynamite"\nzone = "open ground"\n'
    scenario = yard(blast * 6)
    odds = simulate(scenario, 5, seed=1, agents={"law": "idle", "gang": "idle"}, bulk=BULK)
    assert sum(odds.taken_out.values()) >= 5
    assert [each.hits for each in odds.combatants.values()] == [0, 0]


def test_a_win_by_objective_scores_like_any_other():
    scenario = yard(CLOCK)
    odds = simulate(scenario, 3, agents={"law": "idle", "gang": "idle"}, bulk=BULK)
    assert [(it.winner, it.reason, it.fights) for it in odds.endings] == [("gang", "objective", 3)]
    table = run_tournament(["a=idle", "b=idle"], 2, scenarios=scenario, bulk=BULK)
    assert [(it.wins, it.draws, it.losses) for it in table.standings] == [(2, 0, 2)] * 2


def test_an_objective_can_be_swept(sixgun):
    vary = ("--vary", "objectives.0.rounds=2..4", "--agent", "law=idle", "--agent", "gang=idle")
    swept = sixgun.json("sweep", yard(CLOCK), *vary, "-n", 2, "--workers", 1)
    assert [point["rounds"]["max"] for point in swept["points"]] == [2, 3, 4]


@pytest.mark.parametrize("name", ["stage-robbery", "the-bank"])
def test_a_scenario_that_has_gone_to_a_worker_is_logged_as_it_would_be_here(name):
    scenario = load_scenario(name)
    assert as_document(pickle.loads(pickle.dumps(scenario))) == as_document(scenario)
