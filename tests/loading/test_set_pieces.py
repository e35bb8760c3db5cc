"""Objectives, props and triggers as people write them."""

from contextlib import nullcontext
from random import Random

import msgspec
import pytest

from sixgun.engine import InputError
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.overrides import override_all
from sixgun.engine.loading.scenario import parse_scenario
from support.brawls import brawl
from support.set_pieces import set_piece
from support.table import position, row, sheet

BOX = {"name": "box", "zone": "bank", "portable": True}
BELL = {"say": "A bell rings."}


def document(zones=None, **blocks):
    cast = {"marshal": sheet(), "kid": sheet(count=2), "boss": sheet(group="Leaders")}
    return position(zones=zones or row("street", "bank"), set_piece=blocks, **cast)


def objective(kind, **keys):
    return {"objectives": [{"side": "law", "kind": kind, **keys}], "props": [BOX]}


def trigger(when=None, **effects):
    return {"triggers": [{"when": when or {"round": 1}, **effects}]}


@pytest.mark.parametrize(
    ("who", "meant"),
    [
        ("BOSS", ("boss",)),
        ("kid", ("kid 1", "kid 2")),
        (["leaders", "Kid-2", "boss"], ("boss", "kid 2")),
        ("outlaws", ("kid 1", "kid 2", "boss")),
    ],
)
def test_people_go_by_a_name_a_block_a_group_a_side_or_a_list(who, meant):
    assert parse_scenario(document(**objective("Take Out", who=who))).objectives[0].who == meant


@pytest.mark.parametrize(
    ("blocks", "message"),
    [
        (objective("survive", rounds=51), "never be met: round 50 is the last"),
        (objective("take_out", who="marshal"), "never be met: marshal is on that side"),
        (objective("carry", prop="box"), "never be met: there is no way out"),
        (objective("carry", prop="box") | {"props": [{"name": "box"}]}, "portable = true"),
        (
            objective("hold", zone="bank", rounds=2) | trigger(close=["bank", "street"]),
            "get to bank",
        ),
        (objective("take_out", who="boss") | trigger({"down": "boss"}, bring="boss"), "come on"),
        (objective("take_out", who="boss") | trigger({"round": 51}, bring="boss"), "come on"),
        (objective("carry", prop="bax"), "did you mean 'box'"),
        (objective("hold", rounds=2), "'zone' is missing"),
        (objective("survive", rounds=2, zone="bank"), "belongs to an objective of the kind hold"),
        (objective("survve", rounds=2), "did you mean 'survive'"),
        (objective("protect", who=[]), "name a combatant"),
        (objective("protect", who="marshall"), "did you mean 'marshal'"),
        ({"props": [BOX, BOX | {"name": "Box"}]}, "another prop has this name"),
        ({"props": [BOX | {"bearer": "boss"}]}, "keep one of them"),
        ({"props": [BOX | {"blast": "dynamite"}]}, "belongs under use or shot"),
        ({"props": [BOX | {"use": {}}]}, "it does nothing"),
        ({"props": [BOX | {"uses": 2}]}, "there is none"),
        ({"props": [{"name": "box", "bearer": "boss", "portable": False}]}, "is portable"),
        ({"props": [BOX] * 101}, "limit of 100"),
        ({"triggers": [{"round": 3, **BELL}]}, "belongs under when"),
        (trigger({"round": 1, "enters": "bank"}, **BELL), "just one of"),
        (trigger({"round": 1, "who": "boss"}, **BELL), "goes with `enters`"),
        (trigger(blast="dynamite"), "'zone' is missing"),
        (trigger(close="bank"), "expected two zones"),
        (trigger(close=["bank", "Bank"]), "expected two zones"),
        (trigger(cover={"bnak": 1}), "did you mean 'bank'"),
        (trigger(cover={"bank": 3}), "from 0 to 2"),
        (trigger(say="x" * 2001), "limit of 2000"),
        (trigger(bring="outlaws"), "two sides need somebody"),
    ],
)
def test_a_mistake_is_named(blocks, message):
    with pytest.raises(InputError, match=message):
        parse_scenario(document(**blocks))


def test_a_clock_that_always_runs_out_first_makes_a_hold_impossible():
    both = objective("hold", zone="bank", rounds=4)
    both["objectives"].append({"side": "outlaws", "kind": "survive", "rounds": 3})
    with pytest.raises(InputError, match=r"objectives\[0\]: this can never be met: .* round 3"):
        parse_scenario(document(**both))


def test_a_zone_may_be_out_of_reach_until_an_effect_opens_the_way():
    zones = [{"name": "street", "links": "bank"}, {"name": "bank"}, {"name": "vault"}]
    assert parse_scenario(document(zones, **trigger(open=["bank", "vault"]))).zones[2].links == ()
    with pytest.raises(InputError, match="can't be reached"):
        parse_scenario(document(zones, **trigger(**BELL)))


@pytest.mark.parametrize(("place", "problem"), [("street", None), ("vault", "can get to vault")])
def test_a_key_must_be_outside_the_door_that_it_opens(place, problem):
    zones = [{"name": "street", "links": "bank"}, {"name": "bank"}, {"name": "vault"}]
    key = {"name": "key", "zone": place, "use": {"open": ["bank", "vault"]}}
    written = document(zones, **objective("hold", zone="vault", rounds=1) | {"props": [key]})
    with pytest.raises(InputError, match=problem) if problem else nullcontext():
        assert parse_scenario(written).objectives


def test_a_props_name_may_begin_with_the():
    blocks = trigger({"taken": "the box"}, **BELL) | {"props": [BOX | {"name": "The box"}]}
    scenario = parse_scenario(document(**blocks))
    assert scenario.props[0].name == scenario.triggers[0].when.taken == "box"


def test_a_blast_on_entering_is_in_the_zone_entered():
    scenario = parse_scenario(document(**trigger({"enters": "bank"}, blast="dynamite")))
    assert scenario.triggers[0].zone == "bank"


def test_a_block_is_set_by_its_name_or_its_number():
    written = document(**objective("survive", rounds=2))
    written["props"] = [dict(BOX)]
    override_all(written, {"objectives.0.rounds": 4, "props.Box.zone": "street"}, "test")
    scenario = parse_scenario(written)
    assert (scenario.objectives[0].rounds, scenario.props[0].zone) == (4, "street")
    with pytest.raises(InputError, match="name a block that is there"):
        override_all(written, {"objectives.1.rounds": 4}, "test")


def test_a_logs_copy_reads_back_the_same():
    scenarios = [parse_scenario(brawl(Random(seed), {})) for seed in range(60)]
    assert any(scenario.triggers for scenario in scenarios)
    for scenario in scenarios:
        copy = msgspec.json.decode(msgspec.json.encode(as_document(scenario)))
        assert parse_scenario(copy) == scenario


def test_any_one_value_can_be_junk_without_a_traceback():
    rng, refused = Random(0), 0
    junk = [0, -1, 1.5, True, "", "x", [], [[]], [1, 2], [["a"], "b"], {}, {"a": {}}, [{}]]
    for seed in range(800):
        written = brawl(Random(seed), {})
        written |= set_piece(rng, written)
        spot, key = written, rng.choice(["objectives", "props", "triggers"])
        while isinstance(spot[key], dict | list) and rng.random() < 0.85:
            spot = spot[key]
            key = rng.choice(sorted(spot) if isinstance(spot, dict) else range(len(spot)))
        spot[key] = rng.choice(junk)
        try:
            parse_scenario(written)
        except InputError:
            refused += 1
    assert refused > 500
