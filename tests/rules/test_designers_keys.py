"""Required objectives, escapes, verdicts, alarms, slow props and zones that block sight."""

import pytest

from sixgun.engine import InputError
from sixgun.engine.loading.dead_ends import Prospects
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.scenario import parse_scenario
from support.choices import DEFEND, FLEE, SURRENDER, attack, finish, move, take, use, watch
from support.table import mook, position, row, sheet, table

TOWN = row("street", "bank", "alley", exits=["street", "alley"])
BOX = {"name": "box", "zone": "street", "portable": True}
LAW, OUTLAWS = ("law", "objective"), ("outlaws", "objective")
BELL = {"say": "A bell rings."}


def fight_for(*objectives, props=(), triggers=(), preset="farwest", zones=TOWN, **setting):
    set_piece = {"objectives": list(objectives), "props": list(props), "triggers": list(triggers)}
    return table(preset, zones=zones, set_piece=set_piece, **setting)


def must(kind, **keys):
    return {"side": "law", "kind": kind, "required": True, **keys}


def has_rung(fight):
    return fight.each("said", "text") == [BELL["say"]]


def test_with_no_enemy_left_play_goes_on_until_what_is_required_is_done():
    fight = fight_for(must("carry", prop="box"), props=[BOX])
    assert fight.play(marshal=take("box"), kid=SURRENDER).outcome is None
    assert fight.play(marshal=FLEE).outcome == LAW


def test_it_goes_on_no_further_than_the_last_round():
    fight = fight_for(must("carry", prop="box"), props=[BOX], rules={"max_rounds": 2})
    assert fight.play(marshal=[DEFEND, DEFEND], kid=SURRENDER).outcome == (None, "max_rounds")


def test_no_other_way_wins_while_one_is_owed():
    lasting = {"side": "law", "kind": "survive", "rounds": 1}
    fight = fight_for(
        lasting,
        must("hold", zone="bank", rounds=1),
        marshal=sheet(),
        deputy=sheet(goal="escape"),
    )
    assert fight.play(marshal=DEFEND, deputy=FLEE, kid=DEFEND).outcome is None
    assert fight.play(marshal=move("bank"), kid=DEFEND).outcome == LAW


def test_every_required_objective_must_be_met():
    fight = fight_for(must("survive", rounds=2), must("take_out", who="kid"))
    assert fight.play(marshal=DEFEND, kid=SURRENDER).outcome is None
    assert fight.play(marshal=DEFEND).outcome == LAW


@pytest.mark.parametrize("others", [{}, {"boss": sheet()}], ids=["alone", "with a friend"])
@pytest.mark.parametrize(("how", "outcome"), [("killed", OUTLAWS), ("knocked_out", LAW)])
def test_to_kill_a_man_who_must_be_taken_alive_is_to_lose(others, how, outcome):
    wanted = must("take_out", who="kid", alive=True)
    fight = fight_for(wanted, marshal=sheet(), kid=mook(), **others, fudge=[4, -4])
    assert fight.play(marshal=[attack("kid"), finish(how)]).outcome == outcome


@pytest.mark.parametrize(
    ("deed", "required", "outcome"),
    [(FLEE, False, LAW), (SURRENDER, False, None), (SURRENDER, True, OUTLAWS)],
)
def test_an_escape_is_met_when_he_flees_and_failed_if_he_falls(deed, required, outcome):
    escape = must("escape", who="deputy") | {"required": required}
    fight = fight_for(escape, marshal=sheet(), deputy=sheet()).play(marshal=DEFEND, deputy=deed)
    assert fight.outcome == outcome
    (changed,) = fight.each("objective_changed", "objective")
    assert changed.status == ("met" if deed == FLEE else "failed")


@pytest.mark.parametrize(("effect", "winner"), [("win", "law"), ("lose", "outlaws")])
def test_an_effect_decides_the_fight_there_whatever_is_owed(effect, winner):
    lever = {"name": "lever", "use": {effect: "law"}}
    fight = fight_for(must("survive", rounds=5), props=[lever]).play(marshal=use("lever"))
    assert fight.outcome == (winner, "effect")


def test_when_one_of_three_sides_loses_the_others_fight_on():
    trigger = {"when": {"round": 2}, "lose": "law"}
    fight = fight_for(triggers=[trigger], marshal=sheet(), kid=sheet(), drifter=sheet())
    fight.play(marshal=DEFEND, kid=DEFEND, drifter=DEFEND)
    assert (fight.outcome, fight["marshal"].status) == (None, "surrendered")
    assert fight.play(kid=SURRENDER).outcome == ("loners", "last_standing")


@pytest.mark.parametrize(
    ("weapon", "heard", "rings"),
    [
        ("knife", True, False),
        ("revolver", True, True),
        ("revolver", "street", True),
        ("revolver", "bank", False),
    ],
)
def test_a_gun_raises_the_alarm_and_a_knife_is_quiet(weapon, heard, rings):
    triggers = [BELL | {"when": {"gunfire": heard}}]
    fight = fight_for(triggers=triggers, marshal=sheet(carries=[weapon]), fudge=[-4, 4])
    assert has_rung(fight.play(marshal=attack("kid", weapon))) == rings


@pytest.mark.parametrize(("fudge", "rings"), [([4, -4], False), ([-4, 4], True)])
def test_a_man_is_seen_only_if_a_witness_is_left_standing(fudge, rings):
    fight = fight_for(
        triggers=[BELL | {"when": {"seen": "marshal"}}],
        marshal=sheet(unseen=True),
        kid=mook(zone="bank"),
        boss=sheet(arrives=5),
        fudge=fudge,
    )
    assert not has_rung(fight)
    assert has_rung(fight.play(marshal=attack("kid"))) == rings


def test_a_flight_raises_an_alarm():
    triggers = [BELL | {"when": {"flees": "law"}}]
    fight = fight_for(triggers=triggers, marshal=sheet(), deputy=sheet())
    assert not has_rung(fight.play(marshal=DEFEND))
    assert has_rung(fight.play(deputy=FLEE))


def test_a_safe_works_on_its_third_use_whoever_makes_them():
    safe = {"name": "safe", "uses_needed": 3, "use": {"cover": {"bank": 2}}}
    fight = fight_for(props=[safe], triggers=[BELL | {"when": {"used": "safe"}}])
    fight.play(marshal=use("safe"), kid=use("safe"))
    assert (fight.each("cover_changed", "zone"), has_rung(fight)) == ([], False)
    assert fight.each("prop_used", "to_go") == [2, 1]
    fight.play(marshal=use("safe"))
    assert (fight.each("cover_changed", "zone"), has_rung(fight)) == (["bank"], True)
    assert use("safe") not in fight.request.options


def test_nobody_sees_or_shoots_through_a_zone_that_blocks_sight_but_only_into_it():
    zones = [TOWN[0], TOWN[1] | {"blocks_sight": True}, TOWN[2]]
    fight = fight_for(
        zones=zones,
        triggers=[BELL | {"when": {"seen": "marshal"}}],
        marshal=sheet(carries=["winchester", "dynamite"]),
        kid=sheet(zone="alley"),
    )
    assert not [it for it in fight.request.options if it.target or it.zone == "alley"]
    assert watch("bank", "winchester") in fight.request.options
    assert not has_rung(fight)
    fight.play(marshal=move("bank"))
    assert has_rung(fight)
    assert attack("marshal") in fight.request.options


def scenario_with(**set_piece):
    return parse_scenario(
        position(
            zones=TOWN,
            set_piece=set_piece,
            marshal=sheet(carries=["knife"]),
            kid=sheet(carries=["knife"]),
        )
    )


def test_they_are_read_as_people_type_them_and_come_back_from_a_log():
    scenario = scenario_with(
        objectives=[{"side": "LAW", "kind": "Escape", "who": "Marshal", "required": "yes"}],
        props=[{"name": "The Safe", "Uses Needed": "3", "use": {"Win": "Law"}}],
        triggers=[BELL | {"when": {"gunfire": it}} for it in ("yes", True, "Bank")],
    )
    assert [it.when.gunfire for it in scenario.triggers] == [True, True, "bank"]
    assert (scenario.objectives[0].required, scenario.props[0].uses_needed) == (True, 3)
    assert parse_scenario(as_document(scenario)) == scenario


@pytest.mark.parametrize(
    ("set_piece", "complaint"),
    [
        ({"triggers": [BELL | {"when": {"gunfire": False}}]}, "would never fire"),
        ({"triggers": [BELL | {"when": {"gunfire": ["bank"]}}]}, "or one zone"),
        ({"objectives": [must("escape", who="kid")]}, "kid is not of the side law"),
        ({"triggers": [BELL | {"when": {"gunfire": "bnak"}}]}, "did you mean 'bank'"),
        ({"triggers": [BELL | {"when": {"seen": "kid", "flees": "kid"}}]}, "give just one"),
        ({"triggers": [{"when": {"round": 2}, "win": "kid"}]}, "unknown side"),
        ({"triggers": [{"when": {"round": 2}, "win": "law", "lose": "law"}]}, "keep one"),
        ({"props": [{"name": "safe", "uses_needed": 3}]}, "there is none"),
        (
            {
                "objectives": [must("survive", rounds=3)],
                "triggers": [{"when": {"round": 3}, "win": "outlaws"}],
            },
            "decides the fight as round 3 begins",
        ),
    ],
)
def test_a_mistake_in_them_is_named(set_piece, complaint):
    with pytest.raises(InputError, match=complaint):
        scenario_with(**set_piece)


def test_check_finds_alarms_that_cannot_ring_and_a_hostage_who_cannot_be_freed():
    document = position(
        zones=TOWN,
        marshal=sheet(carries=["knife"]),
        deputy=sheet(carries=["knife"]),
        kid=sheet(carries=["knife"]),
        set_piece={
            "objectives": [must("escape", who="deputy")],
            "props": [BOX],
            "triggers": [
                {"when": {"gunfire": True}, "bring": "deputy"},
                BELL | {"when": {"used": "box"}},
                BELL | {"when": {"seen": "deputy"}},
                BELL | {"when": {"flees": "kid"}},
            ],
        },
    )
    scenario = parse_scenario(document)
    prospects = Prospects(scenario)
    assert prospects.dead_triggers() == {
        0: "nobody who can come on has a gun",
        1: "nobody can use the box",
        2: "it waits for deputy, who can't come on",
    }
    assert list(prospects.obstacles(scenario.objectives[0])) == [
        "deputy can't come on before the fight is over"
    ]
