import pytest

from sixgun.agents.tactics import tactics_from_text
from sixgun.agents.testing.scenarios import open_test_scenario
from sixgun.arena import run_fight
from support.fights import events_of, only
from support.tactics import BUSHWHACKER, LAW_RELOADS, scrambling, street, tactics

IN_THE_STREET = {"rustler.zone": "street", "sheriff.zone": "jail"}
NOTHING = "full defence"  # What the idle fallback does.


def did(rule, settings=None, after=LAW_RELOADS, who="rustler"):
    return str(street(settings, who, after=after).ask(tactics(rule)))


@pytest.mark.parametrize(
    ("settings", "after", "choice", "reasons"),
    [
        ({"rustler.start.endurance": 2}, LAW_RELOADS, "flee", "bolt: yes"),
        (
            {"rustler.start.endurance": 2, "rustler.zone": "street"},
            LAW_RELOADS,
            "move to wagon",
            "bolt: yes, move to wagon",
        ),
        (
            {"rustler.start.ammo.revolver": 0, "rustler.weapons": ["winchester", "revolver"]},
            LAW_RELOADS,
            "reload revolver",
            "bolt: no, vigour 100%; reload: yes",
        ),
        ({}, {"deputy": "move to street"}, "attack Deputy (revolver)", "runner: yes, 73%"),
        (IN_THE_STREET, LAW_RELOADS, "move to wagon", "duck: yes, move to wagon"),
        (
            {"deputy.start.endurance": 4},
            LAW_RELOADS,
            "attack Deputy (revolver)",
            "runner: no, no target is moving; duck: no, cover 1; shoot: yes, 57%",
        ),
    ],
)
def test_each_of_the_bushwhackers_rules(settings, after, choice, reasons):
    reply = street(settings, after=after).ask(tactics_from_text("b", BUSHWHACKER))
    assert str(reply) == choice
    assert reply.notes[0].endswith(reasons)


@pytest.mark.parametrize(
    ("target", "settings", "whom"),
    [
        ('"nearest"', {}, "Sheriff"),
        ('"farthest"', {}, "Deputy"),
        ('"most hurt"', {"deputy.start.endurance": 4}, "Deputy"),
        ('"least hurt"', {"sheriff.start.endurance": 4}, "Deputy"),
        ('["most hurt", "farthest"]', {}, "Deputy"),
        ('["farthest", "most hurt"]', {"sheriff.start.endurance": 1}, "Deputy"),
        ('["nearest", "in cover"]', {}, "Deputy"),
        ('"in the open"', {"sheriff.zone": "jail", "deputy.zone": "street"}, "Deputy"),
        ('"easiest"', {"sheriff.zone": "jail", "deputy.zone": "street"}, "Deputy"),
        ('"most dangerous"', {"deputy.skills.guns": 4}, "Deputy"),
        ('"fastest"', {}, "Deputy"),
        ('"slowest"', {"script.cards": ["3", "K", "2"]}, "Deputy"),
        ('"leader"', {"sheriff.zone": "jail", "deputy.zone": "street"}, "Sheriff"),
        ('"hurt"', {"deputy.start.endurance": 4}, "Deputy"),
        ('"unhurt"', {"sheriff.start.endurance": 4}, "Deputy"),
        ('"escaping"', {"deputy.goal": "escape"}, "Deputy"),
        ('"Named DEPUTY"', {}, "Deputy"),
        ('["named law", "farthest"]', {}, "Deputy"),
        ('"hurt"', {}, None),
        ('"named Marshal"', {}, None),
    ],
)
def test_targets(target, settings, whom):
    wanted = f"attack {whom} (revolver)" if whom else NOTHING
    assert did(f'do = "attack", target = {target}', settings) == wanted


def test_a_random_target_is_now_one_and_now_the_other():
    agent = tactics('do = "attack", target = "random"')
    targets = {street(seed=seed).ask(agent).choice.target for seed in range(12)}
    assert targets == {"Sheriff", "Deputy"}


def test_a_condition_on_the_shot_sorts_out_targets_before_a_preference_does():
    rule = 'if = "chance >= 60%", do = "attack", target = "most hurt"'
    assert did(rule, {"deputy.start.endurance": 1}) == "attack Sheriff (revolver)"


def test_an_attacker_is_remembered_from_the_round_before():
    settings = {"rules.flow": "turns", "rustler.stats.endurance": 99, "rules.card_target": 50}
    settings["script.cards"] = ["2", "K", "3", "4", "5", "Q", "6"]
    after = {"rustler": "defend", "deputy": "attack Rustler", "sheriff": "reload"}
    spot = street(settings, after=after, round=2)
    assert not spot.view.declared
    assert spot.ask(tactics('do = "attack", target = "attacking me"')).choice.target == "Deputy"


@pytest.mark.parametrize(
    ("way", "settings", "choice"),
    [
        ('toward = "cover"', IN_THE_STREET, "move to wagon"),  # The law holds the jail.
        ('toward = "cover"', {"rustler.zone": "street", "law.zone": "wagon"}, "move to jail"),
        ('toward = "cover"', {}, NOTHING),
        ('toward = "better cover"', {}, "move to street"),
        ('toward = "exit"', IN_THE_STREET, "move to wagon"),
        ('toward = "zone Jail"', IN_THE_STREET, "move to jail"),
        ('toward = "enemy"', IN_THE_STREET, "move to jail"),
        ('toward = "enemy"', {"rustler.zone": "street"}, NOTHING),
        ('toward = "enemy", target = "farthest"', {"rustler.zone": "street"}, "move to jail"),
        ('away = "enemy"', IN_THE_STREET, "move to wagon"),
        ('away = "enemy"', {}, NOTHING),
        ('toward = "zone jail", away = "enemy"', IN_THE_STREET, NOTHING),
        ('toward = "ally"', {"deputy.side": "outlaws"}, "move to street"),
        ('toward = "ally"', {}, NOTHING),
    ],
)
def test_ways(way, settings, choice):
    assert did(f'do = "move", {way}', settings, after={"sheriff": "reload"}) == choice


@pytest.mark.parametrize(
    ("weapon", "chosen"),
    [
        ('"revolver"', "revolver"),
        ('"gun"', "shotgun"),
        ('"melee"', "sabre"),
        ('["winchester", "fists", "gun"]', "fists"),
        ('"named Saber"', "sabre"),
        ('"winchester"', ""),
    ],
)
def test_weapons(weapon, chosen):
    spot = street({"rustler.zone": "street", "rustler.weapons": ["revolver", "shotgun", "sabre"]})
    assert spot.ask(tactics(f'do = "attack", weapon = {weapon}')).choice.weapon == chosen


def test_ammo_is_of_all_guns_unless_the_rule_reloads_or_names_a_weapon():
    two_guns = {"rustler.weapons": ["revolver", "derringer"], "rustler.start.ammo.derringer": 0}
    assert did('if = "ammo = 0", do = "flee"', two_guns) == NOTHING
    assert did('if = "ammo = 0", do = "reload"', two_guns) == "reload derringer"
    assert did('if = "all ammo = 0", do = "reload"', two_guns) == NOTHING


@pytest.mark.parametrize(("shots", "fired"), [("1", 1), ("2", 2), ("5", 2), ('"all"', 2)])
def test_shots(shots, fired):
    reply = street(scrambling(2)).ask(tactics(f'do = "attack", shots = {shots}'))
    assert reply.choice.shots == fired


def test_dynamite_is_thrown_among_friends_only_by_the_reckless():
    settings = {"rustler.weapons": "dynamite", "deputy.side": "outlaws", "deputy.zone": "street"}
    assert did('do = "throw"', settings, after={}) == NOTHING
    assert did('do = "throw", reckless = true', settings, after={}).startswith("throw into street")
    assert did('do = "throw"', {"rustler.weapons": "dynamite"}).startswith("throw into street")


@pytest.mark.parametrize(("rustler", "haven"), [("wagon", "jail"), ("jail", "wagon")])
def test_a_friend_is_dragged_to_cover_that_has_no_enemy_in_it(rustler, haven):
    settings = scrambling(1) | {"deputy.zone": "street", "rustler.zone": rustler}
    del settings["law.start.scramble"]
    settings |= {"deputy.start.scramble": 9, "deputy.perks": ["Drag clear"]}
    assert did('do = "drag"', settings, {}, "deputy") == f"drag Sheriff to {haven}, then {NOTHING}"


def test_covering_fire_is_given_only_if_it_can_reach_the_attacker():
    settings, after = {"script.cards": ["4", "5", "J"]}, {"rustler": "attack Sheriff"}
    assert did('do = "cover"', settings, after, "deputy") == "cover Sheriff (revolver)"
    settings |= {"deputy.weapons": "derringer", "deputy.start.ammo": {}}
    assert did('do = "cover"', settings, after, "deputy") == NOTHING


@pytest.mark.parametrize(
    ("scramble", "keep", "bought"),
    [
        (9, 1, ["extra_shot", "steady", "steady"]),
        (7, 0, ["extra_shot", "steady", "steady"]),
        (7, 1, ["extra_shot", "steady"]),
        (3, 1, ["steady"]),
        (2, 1, []),
    ],
)
def test_extras_are_bought_in_order_while_the_scramble_to_keep_is_kept(scramble, keep, bought):
    rule = 'do = "attack", buy = ["extra shot", "steady", "steady"]'
    reply = street(scrambling(scramble)).ask(tactics(rule, more=f"keep_scramble = {keep}"))
    assert [extra.kind for extra in reply.extras] == bought
    assert reply.choice.kind == "attack"


def test_a_rule_that_pays_for_an_attack_makes_it_though_paying_made_it_false():
    rich = 'if = "scramble >= 5", do = "attack", target = "farthest", buy = "steady"'
    reply = street(scrambling(5)).ask(tactics(rich, 'do = "attack", target = "nearest"'))
    assert (len(reply.extras), reply.choice.target) == (1, "Deputy")


def test_no_extra_shot_is_bought_that_would_change_the_attack():
    settings = scrambling(9) | {"rustler.start.ammo.revolver": 2}
    reply = street(settings).ask(tactics('do = "attack", shots = 2, buy = "extra shot"'))
    assert (reply.extras, reply.choice.shots) == ((), 2)


def test_after_a_step_the_rules_are_read_again():
    shoot = 'do = "attack", shots = 1, target = "leader"'
    agent = tactics('do = "move", toward = "cover", buy = "step"', shoot)
    reply = street(scrambling(3) | IN_THE_STREET).ask(agent)
    assert str(reply) == "step to wagon, then attack Sheriff (revolver)"


def test_the_fallback_keeps_the_scramble_too():
    scenario = open_test_scenario("test-street", {"rules.preset": "wild"})
    left = {}
    for keep in (0, 2):
        agent = tactics(fallback="random", more=f"keep_scramble = {keep}")
        fights = [events_of(scenario, seed, agents={"law": agent}) for seed in range(15)]
        spent = [each for events in fights for each in only(events, "scramble_spent")]
        left[keep] = min(each.left for each in spent if each.actor != "Rustler")
    assert left == {0: 0, 2: 2}


def test_a_rule_is_counted_once_a_turn_over_all_fights_and_zeros_are_kept():
    shoot = 'name = "shoot", do = "attack", buy = ["steady", "steady"]'
    agent = tactics('name = "never", if = "round > 99", do = "flee"', shoot)
    scenario = open_test_scenario("test-street", scrambling(20))
    fights = [events_of(scenario, seed, agents={"rustler": agent}) for seed in range(3)]
    declared = [each for events in fights for each in only(events, "declared")]
    kinds = [each.action.kind for each in declared if each.actor == "Rustler"]
    assert "steady" in kinds
    assert agent.fired == {"never": 0, "shoot": kinds.count("attack")}


def test_with_no_rules_it_plays_just_as_its_fallback_does():
    scenario = open_test_scenario("test-street", {"rules.preset": "frontier"})
    for seed in range(5):
        plain = run_fight(scenario, seed=seed, agents={"law": "random"})
        assert run_fight(scenario, seed=seed, agents={"law": tactics(fallback="random")}) == plain


def test_a_near_miss_is_not_rounded_into_what_was_wanted():
    hurt = {"rustler.stats.endurance": 1000, "rustler.start.endurance": 499}
    reply = street(hurt).ask(tactics('name = "stay", if = "vigour >= 50%", do = "flee"'))
    assert reply.notes[0] == "stay: no, vigour 49.90%; so idle answers"


def test_the_verdict_on_the_last_of_many_rules_is_not_cut_off():
    rules = [f'name = "a long name {n}", if = "round > 99", do = "flee"' for n in range(199)]
    assert street().ask(tactics(*rules, 'do = "flee"')).notes[-1].endswith("rule 200: yes")
