"""Reviews, tried on blunders that are planted in sound play."""

from pathlib import Path

import pytest

from sixgun.agents.expert import expert
from sixgun.arena import Bulk, review, run_fight, simulate, simulate_from
from sixgun.engine import InputError, Option
from sixgun.engine.events import TakenOut
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.log import read_log
from support.table import mook, position, row, sheet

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


def test_giving_up_costs_all_of_ones_chances_in_a_quick_review_too():
    (fight,) = review(fought(sudden_death(), blundering("surrender")), quick=True).fights
    (mistake,) = fight.mistakes
    assert mistake.cost == pytest.approx(100 * fight.chances[0].win["law"], abs=3 * mistake.error)


def test_giving_up_a_fight_that_cannot_be_won_is_no_mistake():
    Path("quitter.toml").write_text('turn = [{ do = "surrender" }]')
    clock = {"objectives": [{"side": "outlaws", "kind": "survive", "rounds": 2}]}
    cast = {"marshal": sheet(guns=6, zone="a"), "kid": mook(zone="h", carries=["knife"])}
    scenario = parse_scenario(
        position("staircase", zones=row(*"abcdefgh"), set_piece=clock, **cast)
    )
    for law in ("quitter.toml", blundering("surrender")):
        run_fight(scenario, seed=1, agents={"law": law, "outlaws": "idle"}, log="fight.jsonl")
        (fight,) = review("fight.jsonl").fights
        assert {each.win["law"] for each in fight.chances} == {0}
        assert fight.mistakes == []


def test_a_tactics_file_that_always_gives_up_is_told_what_that_costs():
    Path("quitter.toml").write_text('turn = [{ do = "surrender" }]')
    (fight,) = review(fought(sudden_death(), "quitter.toml"), quick=True).fights
    assert fight.mistakes[0].cost > 50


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


def test_a_fight_that_was_logged_twice_counts_once():
    for _ in range(2):
        simulate(sudden_death(), 2, seed=1, bulk=Bulk(logs="logs"))
    found = review("logs", quick=True)
    assert sorted(fight.seed for fight in found.fights) == [1, 2]
    assert ["it repeats" in reason for reason in found.skipped] == [True, True]


@pytest.mark.parametrize("seed", range(3))
def test_a_sound_shot_is_no_mistake_even_if_it_misses(seed):
    (fight,) = review(fought(sudden_death(), "expert", seed)).fights
    assert fight.mistakes == []


def test_the_chances_are_sims_and_end_at_the_result_whoever_asks():
    run_fight("arena-2v2", seed=2, agents={"north": "coward"}, log="fight.jsonl")
    (fight,) = review("fight.jsonl", quick=True).fights
    assert set(fight.assumes.values()) == {"coward", "gunslinger"}
    assert fight.chances[-1].win[fight.winner] == 1
    assert [it.seq for it in fight.chances] == sorted({it.seq for it in fight.chances})
    assert review("fight.jsonl", who="south", quick=True).fights[0].chances == fight.chances
    for it in [it for it in fight.chances if it.starts_round][:3]:
        odds = simulate_from("fight.jsonl", 600, round=it.round, seed=1, bulk=Bulk(workers=1))
        assert it.win["north"] == pytest.approx(odds.wins["north"] / 600, abs=0.09)


def test_a_side_that_is_out_has_no_chance_from_then_on():
    run_fight("three-graves", seed=10, log="fight.jsonl")
    log = read_log(Path("fight.jsonl"))
    fall = next(line for line in log.lines if isinstance(line.event, TakenOut))
    side = next(who.side for who in log.header.combatants if who.name == fall.event.actor)
    later = [it for it in review(log, quick=True).fights[0].chances if it.seq > fall.seq]
    assert later[0].seq == fall.seq + 1
    assert {it.win[side] for it in later} == {0}


def test_a_fight_that_is_too_big_to_play_out_is_given_no_chances():
    document = position("wild", marshal=sheet(count=150), kid=sheet(count=150))
    document["rules"]["max_rounds"] = 3
    run_fight(parse_scenario(document), seed=1, agents={"law": "idle"}, log="fight.jsonl")
    lines = Path("fight.jsonl").read_text().splitlines(keepends=True)
    Path("fight.jsonl").write_text("".join(lines[:700]).replace('"idle"', '"tactician"'))
    (fight,) = review("fight.jsonl").fights
    assert (fight.chances, fight.played_out) == ([], False)


def test_a_decision_is_not_priced_if_its_playouts_would_take_too_long(monkeypatch):
    log = fought(sudden_death(), blundering("defend"))
    assert review(log).fights[0].mistakes
    monkeypatch.setattr("sixgun.arena.reviews.pricing._MOST_FOR_A_PAIR", 1)
    assert review(log).fights[0].mistakes == []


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


def test_a_rules_cost_is_what_is_gained_by_deleting_it():
    def score(agent):
        odds = simulate("arena-1v1", 2000, seed=1, agents={"north": agent}, bulk=Bulk(workers=1))
        return (odds.wins["north"] + odds.draws / 2) / 20

    Path("bad.toml").write_text('turn = [{ name = "cower", if = "luck < 40%", do = "defend" }]')
    simulate("arena-1v1", 6, seed=1, agents={"north": "bad.toml"}, bulk=Bulk(workers=1, logs="l"))
    (habit,) = [each for each in review("l", who="north", quick=True).habits if each.rule]
    gain = score("gunslinger") - score("bad.toml")
    assert habit.is_clear
    assert habit.cost_a_fight == pytest.approx(gain, abs=2 * habit.error_a_fight + 2)


def test_a_habit_names_the_rule_that_answered_and_no_other():
    Path("spare.toml").write_text('turn = [{ name = "shoot", do = "attack" }]')
    Path("main.toml").write_text("""
        fallback = "spare.toml"
        turn = [
          { name = "shoot", if = "round > 99", do = "attack" },
          { name = "wait; shoot", if = "round = 1", do = "defend" },
        ]
    """)
    found = review(fought(sudden_death(), "main.toml"), who="law", quick=True)
    assert [each.rule for each in found.habits] == ["wait; shoot"]


def test_the_kinds_of_choice_add_up_to_the_tacticians_lead():
    def score(agent, fights, **more):
        agents = {"law": agent, "outlaws": "gunslinger"}
        odds = simulate(sudden_death(), fights, seed=1, agents=agents, bulk=Bulk(workers=1, **more))
        return 100 * (odds.wins["law"] + odds.draws / 2) / fights

    lead = score("tactician", 500) - score("idle", 40, logs="logs")
    habits = review("logs", who="law", quick=True).habits
    assert (habits[0].name, habits[0].adds_up) == ("defend", True)
    total, error = sum(it.cost_a_fight for it in habits), habits[0].error_a_fight
    assert total == pytest.approx(lead, abs=2 * error + 4)


def test_against_a_stand_in_a_kind_of_choice_is_priced_for_each_time_and_not_added_up():
    def passive(request):
        return request.default

    for seed in range(4):
        agents = {"law": "idle", "outlaws": passive}
        run_fight(sudden_death(), seed=seed, agents=agents, log=f"{seed}.jsonl")
    habit = review(".", who="law", quick=True).habits[0]
    assert not habit.adds_up
    each_time = habit.cost / habit.times
    assert f"{habit.times} times, {each_time:.1f} ±" in habit.cost_in_words()
    assert 0 < each_time < 100 < habit.cost_a_fight


def test_a_kind_of_choice_has_no_cost_until_there_are_fights_enough_for_an_interval():
    logs = [fought(sudden_death(), "idle", seed, f"{seed}.jsonl") for seed in range(4)]
    assert review(logs[:3], who="law", quick=True).habits == []
    assert review(logs, who="law", quick=True).habits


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
