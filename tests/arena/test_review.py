"""Reviews, tried on blunders that are planted in sound play."""

from pathlib import Path

import pytest

from sixgun.agents.expert import expert
from sixgun.arena import Bulk, review, run_fight, simulate
from sixgun.engine import InputError, Option
from sixgun.engine.loading.scenario import parse_scenario
from support.table import mook, position, row

DAWDLER = """
turn = [
  { name = "dawdle", if = "round = 1", do = "defend" },
  { name = "shoot", do = "attack" },
]
"""


def sudden_death(**more):
    """Whoever shoots first will probably win, and the marshal is first."""
    marshal, kid = mook(guns=5, has_scramble=30), mook(guns=5, has_scramble=10)
    document = position("frontier", rules={"flow": "turns"}, marshal=marshal, kid=kid, **more)
    return parse_scenario(document)


def blundering(kind):
    """The expert, but for his first turn."""

    def decide(request):
        if request.kind == "turn" and request.view.round == 1:
            return next(option for option in request.options if option.kind == kind)
        return expert(request)

    return decide


def fought(scenario, law, seed=1, log="fight.jsonl"):
    run_fight(scenario, seed=seed, agents={"law": law, "outlaws": "expert"}, log=log)
    return log


@pytest.mark.parametrize("kind", ["defend", "surrender"])
@pytest.mark.parametrize("seed", range(3))
def test_a_planted_blunder_comes_first_whatever_the_dice_did(kind, seed):
    (fight,) = review(fought(sudden_death(), blundering(kind), seed)).fights
    worst = fight.mistakes[0]
    assert (worst.round, worst.actor, worst.choice) == (1, "marshal", Option(kind))
    assert worst.best_plan != worst.plan == (Option(kind),)
    assert worst.cost > 20
    assert fight.swing["law"].own_mistakes <= -worst.cost


def test_giving_up_costs_all_of_ones_chances_in_a_quick_review_too():
    (fight,) = review(fought(sudden_death(), blundering("surrender")), quick=True).fights
    assert not fight.played_out
    assert fight.mistakes[0].cost == fight.swing["law"].start
    assert fight.swing["law"].luck == 0


def test_a_turn_is_charged_once_however_many_extras_it_has():
    turn = [Option("step", zone="barn"), Option("step", zone="street"), Option("surrender")]
    left = list(turn)
    log = fought(sudden_death(zones=row("street", "barn")), lambda request: left.pop(0))
    (mistake,) = review(log, who="marshal").fights[0].mistakes
    assert (list(mistake.plan), mistake.choice) == (turn, turn[-1])


def test_a_crash_is_not_passed_off_as_a_choice():
    (fight,) = review(fought(sudden_death(), lambda request: 1 / 0), who="marshal").fights
    assert "after a fault" in fight.mistakes[0].in_words()


def test_a_folder_is_reviewed_in_spite_of_a_stray_file_and_no_log_counts_twice():
    log = fought(sudden_death(), "expert")
    Path("data.jsonl").write_text("{}\n")
    found = review([".", log], quick=True)
    assert len(found.fights) == 1
    assert ["data.jsonl" in reason for reason in found.skipped] == [True]
    with pytest.raises(InputError, match=r"data\.jsonl"):
        review([log, "data.jsonl"])


@pytest.mark.parametrize("seed", range(3))
def test_a_sound_shot_is_no_mistake_even_if_it_misses(seed):
    (fight,) = review(fought(sudden_death(), "expert", seed)).fights
    assert fight.mistakes == []


def test_the_chances_end_at_the_result_and_the_swing_adds_up_to_it():
    run_fight("arena-3v3", seed=2, log="fight.jsonl")
    (fight,) = review("fight.jsonl", quick=True).fights
    assert fight.chances[-1].win[fight.winner] == 1
    assert [it.seq for it in fight.chances] == sorted({it.seq for it in fight.chances})
    for side, it in fight.swing.items():
        total = it.start + it.own_mistakes + it.others_mistakes + it.luck
        assert total == pytest.approx(100 * (side == fight.winner), abs=0.3)


def test_a_choice_is_judged_by_what_its_seat_could_know():
    """Where the unseen man really is changes nothing."""

    def first_mistake(zone):
        rustler = mook(guns=0, carries=["fists"], zone=zone, unseen=True, has_scramble=5)
        scenario = sudden_death(zones=row("street", "barn", "creek", "ridge"), rustler=rustler)
        log = fought(scenario, blundering("defend"), log=f"{zone}.jsonl")
        (fight,) = review(log, who="marshal").fights
        return min(fight.mistakes, key=lambda each: each.seq)

    assert first_mistake("creek") == first_mistake("ridge")


def test_many_logs_name_the_tactics_rule_that_costs_most(sixgun):
    Path("dawdler.toml").write_text(DAWDLER)
    agents = {"law": "dawdler.toml", "outlaws": "expert"}
    simulate(sudden_death(), 8, seed=1, agents=agents, bulk=Bulk(workers=1, logs="logs"))
    found = sixgun.json("review", "logs", "--who", "dawdler")
    worst = found["habits"][0]
    assert (worst["rule"], worst["times"], worst["example"]["round"]) == ("dawdle", 8, 1)
    assert worst["log"] in [fight["log"] for fight in found["fights"]]
    assert "rule 'dawdle': 8 times" in sixgun("review", "logs").stdout


def test_a_rules_vague_prices_do_not_hide_its_clear_mistakes():
    Path("bad.toml").write_text('turn = [{ name = "cower", if = "luck < 40%", do = "defend" }]')
    simulate("arena-1v1", 6, seed=1, agents={"north": "bad.toml"}, bulk=Bulk(workers=1, logs="l"))
    found = review("l", who="north")
    cowering = [it for each in found.fights for it in each.mistakes if it.choice.kind == "defend"]
    (habit,) = [each for each in found.habits if each.rule == "cower"]
    assert habit.cost >= sum(each.cost for each in cowering) - 1 > 0


def test_the_command_tells_one_fight(sixgun):
    log = fought(sudden_death(), blundering("defend"))
    said = sixgun("review", log).stdout
    assert "Round 1, marshal: full defence. Better:" in said
    (fight,) = sixgun.json("review", log)["fights"]
    assert {"round", "actor", "choice", "best", "cost"} <= set(fight["mistakes"][0])
    assert set(fight["chances"][0]["win"]) == {"law", "outlaws"}
    assert sixgun.json("review", log, "--who", "kid")["fights"][0]["mistakes"] == []


def test_a_log_that_was_cut_short_is_reviewed_as_far_as_it_goes():
    run_fight("arena-3v3", seed=2, log="fight.jsonl")
    lines = Path("fight.jsonl").read_text().splitlines(keepends=True)
    Path("fight.jsonl").write_text("".join(lines[: len(lines) // 2]))
    (fight,) = review("fight.jsonl", quick=True).fights
    assert (fight.finished, fight.winner) == (False, None)
    assert 0 < fight.chances[-1].win["north"] < 1


def test_bad_input_is_named():
    log = fought(sudden_death(), "expert")
    Path("empty").mkdir()
    with pytest.raises(InputError, match=r"no \.jsonl logs"):
        review("empty")
    with pytest.raises(InputError, match="marshall"):
        review(log, who="marshall")
