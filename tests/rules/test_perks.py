import pytest

from sixgun.agents.presentation.choices import choice_for
from sixgun.agents.tactician import advise
from sixgun.engine import InputError, Option
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.perks import bundled_perks
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.rules.perks.wording import effect_of
from support.choices import (
    DEFEND,
    EXTRA_SHOT,
    RELOAD,
    attack,
    cover,
    finish,
    intimidate,
    maneuver,
    move,
    sneak,
    spray,
    step,
    watch,
)
from support.table import mook, position, row, sheet, table

HIT, MISS, GRAZE = [4, -4], [-4, 4], [-1, 0]
STREET = row("street", "porch", "hill", porch=1)


def fan(target):
    return Option("fan", target=target, weapon="revolver", shots=3)


def idle(**facts):
    """One who can spend a turn on reloading."""
    return sheet(ammo=5, **facts)


def test_fanning_goes_on_to_the_next_man_and_stops_when_nobody_is_left():
    fight = table(marshal=sheet(perks="Fan the hammer"), kid=mook(), boss=mook(), fudge=HIT * 2)
    assert not fight.offered("fan")
    fight.play(boss=attack("marshal"), kid=attack("marshal"), marshal=fan("kid"))
    assert fight.each("attack", "target") == ["kid", "boss"]
    assert fight.modifiers == [0, 0]
    assert fight["marshal"].ammo["revolver"] == 4


@pytest.mark.parametrize(
    ("marshal", "zone", "offered"),
    [({}, "porch", True), ({}, "hill", False), ({"ammo": 2}, "porch", False)],
)
def test_fanning_takes_three_bullets_and_a_near_target(marshal, zone, offered):
    fight = table(
        zones=STREET, marshal=sheet(perks="Fan the hammer", **marshal), kid=idle(zone=zone)
    )
    assert bool(fight.play(kid=RELOAD).offered("fan")) == offered


def test_a_take_out_gives_scramble_back():
    marshal = sheet(perks="Blood up", has_scramble=70)
    fight = table(marshal=marshal, kid=mook(), boss=idle(), fudge=HIT)
    fight.play(boss=RELOAD, kid=attack("marshal"), marshal=attack("kid"))
    assert fight["marshal"].scramble == 73


def test_a_free_shot_sets_off_no_perk():
    cast = {"kid": mook(ammo=5), "boss": mook(ammo=5), "rustler": mook(ammo=5)}
    fight = table(marshal=sheet(perks="Next!"), **cast, seed=1, fudge=HIT * 2)
    fight.play(**dict.fromkeys(cast, RELOAD), marshal=attack("kid"))
    assert fight.each("attack", "manner") == ["attack", "free_shot"]
    assert len(fight.events("taken_out")) == 2


@pytest.mark.parametrize(("perks", "shots"), [([], 1), (["Second watch"], 2)])
def test_a_second_watch_fires_at_the_second_man_too(perks, shots):
    fight = table(
        zones=STREET,
        marshal=sheet(perks=perks),
        kid=sheet(zone="hill"),
        boss=sheet(zone="hill"),
        fudge=[-2, 0] * shots,
    )
    fight.play(boss=move("porch"), kid=move("porch"), marshal=watch("porch"))
    assert fight.each("attack", "target") == ["kid", "boss"][:shots]


def test_a_dragged_friend_comes_along_and_the_attack_on_him_is_spoiled():
    fight = table(
        zones=STREET,
        marshal=idle(perks="Drag clear"),
        deputy=idle(),
        kid=sheet(),
        fudge=[0, 0],
    )
    drag = Option("drag", ally="deputy", zone="porch")
    fight.play(kid=attack("deputy"), deputy=RELOAD, marshal=[drag, RELOAD])
    assert (fight["marshal"].zone, fight["deputy"].zone) == ("porch", "porch")
    (shot,) = fight.events("attack")
    assert (shot.roll.modifier, shot.defence.modifier) == (0, 1)


@pytest.mark.parametrize(("turn", "answers"), [(DEFEND, True), (RELOAD, False)])
def test_return_fire_needs_full_defence(turn, answers):
    fight = table(marshal=idle(perks="Return fire"), fudge=[-2, 0] * (1 + answers))
    fight.play(kid=attack("marshal"), marshal=turn)
    assert fight.each("attack", "actor") == ["kid", "marshal"][: 1 + answers]


@pytest.mark.parametrize("turn", [[EXTRA_SHOT, attack("marshal")], fan("marshal"), spray("street")])
def test_one_who_is_felled_by_a_free_shot_fires_no_more(turn):
    answer = {"name": "Answer", "on": "dodge", "gain": "shot"}
    kid = mook(perks="Fan the hammer", carries=["revolver", "gatling"], scramble=9)
    law = {"marshal": idle(perks=[answer]), "deputy": idle(perks=[answer])}
    fight = table(**law, kid=kid, boss=idle(), zones=STREET, fudge=MISS + HIT)
    fight.play(kid=turn, marshal=RELOAD, deputy=RELOAD, boss=RELOAD)
    assert fight.each("attack", "actor").count("kid") == 1


def test_a_circumstance_goes_by_how_things_stood_before_the_blow():
    perk = {"name": "Cruel", "on": "hit", "when": "target_hurt", "gain": "fate", "bonus": 1}
    fight = table(marshal=sheet(perks=[perk]), kid=idle(consequence_slots=0), fudge=GRAZE * 2)
    assert fight.play(kid=RELOAD, marshal=attack("kid"))["marshal"].fate_points == 0
    assert fight.play(kid=move_on(fight), marshal=attack("kid"))["marshal"].fate_points == 1


def move_on(fight):
    return fight.offered("watch")[0]


@pytest.mark.parametrize(("zone", "modifier"), [("street", 4), ("porch", 2)])
def test_a_bonus_counts_only_in_its_circumstance_and_the_quoted_odds_know_it(zone, modifier):
    fight = table(
        zones=row("street", "porch"),
        marshal=sheet(perks="In their faces"),
        kid=idle(zone=zone),
        fudge=[-4, 1],
    )
    chance = fight.play(kid=RELOAD).request.view.chance(attack("kid"))
    assert fight.play(marshal=attack("kid")).modifiers == [modifier]
    assert round(chance, 2) == {4: 0.94, 2: 0.74}[modifier]


def test_a_threat_that_tells_is_turned_on_the_others_there():
    marshal = sheet(perks=["And the rest of you", "Drop it!"])
    fight = table(marshal=marshal, kid=sheet(consequence_slots=0), boss=mook(), fudge=[1, 0] * 2)
    fight.play(boss=attack("marshal"), kid=attack("marshal"), marshal=intimidate("kid"))
    assert fight["boss"].status == "taken_out"
    assert fight["kid"].ammo["revolver"] == 0
    assert fight.each("lost", "why") == ["empty"]


def test_a_gain_for_friends_is_theirs_and_not_his():
    fight = table(marshal=sheet(perks="On my mark"), deputy=idle(), kid=idle(), fudge=[1, 0, -2, 0])
    fight.play(kid=RELOAD, deputy=RELOAD, marshal=maneuver("kid", "aim"))
    assert fight.each("attack", "actor") == ["deputy"]


def test_covering_fire_can_put_friends_on_full_defence():
    fight = table(marshal=sheet(perks="Heads down"), deputy=idle(), fudge=[-2, 0, 0, 0])
    fight.play(kid=attack("deputy"), deputy=RELOAD, marshal=cover("deputy"))
    assert fight.events("attack")[-1].defence.modifier == 2


def test_a_second_wind_clears_the_highest_box():
    fight = table(marshal=sheet(perks="Second wind", marked=[1, 4]), kid=idle())
    assert fight.play(kid=RELOAD, marshal=DEFEND)["marshal"].health == (1,)


def test_a_free_shot_goes_where_a_sneak_is_believed_to_be():
    kid = idle(zone="hill", perks=[{"name": "Snap", "on": "defend", "gain": "shot"}])
    fight = table(zones=STREET, marshal=sheet(zone="porch"), kid=kid, fudge=[4, 0])
    fight.play(kid=RELOAD, marshal=sneak("street"))
    fight.play(kid=DEFEND, marshal=DEFEND)
    assert fight.each("shot_wasted", "target") == ["marshal"]
    assert not fight.events("attack")


def test_no_perk_gives_away_one_who_is_unseen():
    marshal = sheet(zone="porch", perks="Run and gun")
    fight = table(zones=STREET, marshal=marshal, kid=idle(zone="hill"), fudge=[4, 0])
    fight.play(kid=RELOAD, marshal=sneak("street"))
    fight.play(kid=DEFEND, marshal=move("porch"))
    assert not fight.events("perk_used")


def test_under_turns_a_gun_that_a_perk_fills_can_be_fired_that_turn():
    perk = {"name": "On the run", "on": "step", "gain": "reload"}
    fight = table("wild", zones=STREET, marshal=sheet(ammo=0, perks=[perk]))
    assert attack("kid") in fight.play(marshal=step("porch")).offered("attack")


@pytest.mark.parametrize(
    ("perks", "kind"),
    [([], "attack"), (["Fan the hammer"], "fan"), (["Squeeze it off"], "maneuver")],
)
def test_the_tactician_makes_use_of_a_perk(perks, kind):
    frail = {"stress_boxes": 2, "consequence_slots": 0, "ammo": 5}
    if kind == "maneuver":
        frail["stress_boxes"] = 8
    marshal = sheet(guns=5, perks=perks, has_scramble=1)
    fight = table(marshal=marshal, kid=sheet(**frail), boss=sheet(**frail))
    assert advise(fight.request)[0].kind == kind


def perks_of(*perks):
    return parse_scenario(position(marshal=sheet(perks=list(perks)))).combatants[0].perks


@pytest.mark.parametrize("perk", bundled_perks().values(), ids=lambda perk: perk.name)
def test_a_bundled_perk_goes_by_its_name_and_a_log_holds_the_whole_of_it(perk):
    scenario = parse_scenario(position(marshal=sheet(perks=perk.name.upper())))
    written = as_document(scenario)["combatants"][0]["perks"]
    assert perks_of(*written) == (perk,)
    assert effect_of(perk)


def test_a_perk_is_put_in_words_from_its_owners_side():
    perks = bundled_perks()
    assert effect_of(perks["Blood up"]) == "after a take-out, +3 Scramble"
    assert effect_of(perks["Wing shot"]) == "+2 attack against one on the move"
    assert effect_of(perks["Zigzag"]) == "+2 defence while on the move"


@pytest.mark.parametrize(
    ("perk", "message"),
    [
        ("Fan the hamer", "did you mean 'Fan the hammer'"),
        ({"on": "hit"}, "'gain' is missing"),
        ({"gain": "spin"}, "'on' is missing"),
        ({"on": "hit", "gain": "scramble"}, "say how much"),
        ({"on": "hit", "gain": "spin", "bonus": 2}, "has no size"),
        ({"on": "move", "gain": "disarm"}, "is done to a foe"),
        ({"on": "move", "gain": "spin", "when": "melee"}, "this is about a blow"),
        ({"on": "hit", "gain": "spin", "roll": "attack"}, "make two"),
        ({"roll": "duel", "bonus": 1, "when": "melee"}, "attack or defence"),
        ({"roll": "attack", "bonus": 1, "who": "friends"}, "there is none"),
        ({"grants": "attack"}, "action that a perk can grant"),
        ({"grants": "fan", "bonus": -1}, "'roll' is missing"),
    ],
)
def test_a_perk_that_could_do_nothing_is_refused(perk, message):
    with pytest.raises(InputError, match=message):
        perks_of(perk if isinstance(perk, str) else {"name": "Odd", **perk})


def wanted_man(**facts):
    return mook(perks="Won't come quietly", **facts)


@pytest.mark.parametrize(
    ("how", "ammo", "outcome"),
    [("killed", 5, "law"), ("knocked_out", 0, "law"), ("knocked_out", 5, None)],
)
def test_a_man_who_is_spared_has_a_last_shot_though_he_was_the_last(how, ammo, outcome):
    fight = table(marshal=mook(), kid=wanted_man(ammo=ammo), fudge=HIT * (1 if outcome else 2))
    fight.play(kid=RELOAD, marshal=[attack("kid"), finish(how)])
    assert fight.outcome[0] == outcome
    assert fight.each("taken_out", "how") == ([how] if outcome else [how, "knocked_out"])


def test_a_man_who_is_spared_after_a_free_shot_fires_too():
    cast = {"kid": mook(ammo=5), "boss": wanted_man(ammo=5)}
    fight = table(marshal=sheet(perks="Next!"), **cast, fudge=HIT * 2 + MISS)
    fight.play(**dict.fromkeys(cast, RELOAD), marshal=attack("kid"))
    assert fight.each("attack", "actor") == ["marshal", "marshal", "boss"]


def test_the_chance_that_a_last_shot_is_said_to_have_is_its_chance():
    said, hits = set(), []
    for seed in range(300):
        marshal, kid = sheet(zone="porch", guns=8, athletics=4), wanted_man(ammo=5)
        fight = table(zones=STREET, marshal=marshal, kid=kid, seed=seed)
        fight.answer([RELOAD])
        fight.answer([attack("kid")])
        if fight.game.pending and fight.request.kind == "finish":
            said.add(choice_for(fight.request, finish("knocked_out")).chance_to_be_hit)
            fight.answer([finish("knocked_out")])
            hits.append(fight.each("attack", "hit")[-1])
    (chance,) = said
    assert 0.2 < chance < 0.8
    assert sum(hits) / len(hits) == pytest.approx(chance, abs=0.08)


@pytest.mark.parametrize(
    ("marshal", "how"), [(sheet(athletics=4), "knocked_out"), (mook(), "killed")]
)
def test_the_tactician_kills_only_a_man_whose_last_shot_might_fell_him(marshal, how):
    fight = table(marshal=marshal, kid=wanted_man(ammo=5), fudge=HIT)
    fight.answer([RELOAD])
    fight.answer([attack("kid")])
    assert advise(fight.request)[0] == finish(how)
