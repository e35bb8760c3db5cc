"""The built-ins in fights that are about something: objectives, props, traps and held shots."""

from random import Random

import pytest

from sixgun.agents.baselines import idle
from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.lots import Lots
from sixgun.agents.search import Search
from sixgun.agents.tactician import advise, tactician
from sixgun.agents.tactician.turn import ScoredTurn
from sixgun.agents.view_queries import offered
from sixgun.arena import open_scenario
from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.ruleset import PRESETS
from support.brawls import brawl, play_out
from support.choices import DEFEND, attack, move, shoot_at, take, use, watch
from support.matches import score
from support.table import mook, position, row, sheet, table

both = pytest.mark.parametrize("policy", [gunslinger, tactician])
everybody = pytest.mark.parametrize(
    "policy", [gunslinger, tactician, Search(budget=8).decide], ids=["gun", "tactician", "search"]
)
every_preset = pytest.mark.parametrize("preset", PRESETS)

STREET = row("porch", "street", "barn", exits=["porch"])
LONG_ROAD = row("porch", "street", "barn", "creek", "ridge", "pass", exits=["porch"])
BOX = {"name": "box", "zone": "barn", "portable": True}
KEG = {"keg": {"skill": "athletics", "bonus": 2, "range": [3]}}


def aim(side, kind, **keys):
    return {"side": side, "kind": kind, **keys}


def rock(**facts):
    """One who can't be brought down in a hurry."""
    tough = {"stress_boxes": 12, "blood": 90, "brain": 90, "endurance": 90, "athletics": 4}
    return sheet(**tough | facts)


def at(preset="farwest", objectives=(), props=(), triggers=(), zones=STREET, **setting):
    piece = {"objectives": list(objectives), "props": list(props), "triggers": list(triggers)}
    return table(preset, seed=1, zones=zones, weapons=KEG, set_piece=piece, **setting)


def outcome(policy, preset, piece, rival=idle, zones=STREET, **cast):
    document = position(preset, rules={"max_rounds": 8}, zones=zones, set_piece=piece, **cast)
    game = Game.start(parse_scenario(document), 1)
    play_out(game, lambda each: (policy if each.view.me.side == "law" else rival)(each))
    return game.winner, game.result(1, {}).reason


@both
@every_preset
@pytest.mark.parametrize("kid", [{}, {"arrives": 8}], ids=["in sight", "nobody in sight"])
@pytest.mark.parametrize(
    "objective",
    [aim("law", "hold", zone="barn", rounds=2), aim("law", "carry", prop="box")],
    ids=["hold", "carry"],
)
def test_he_meets_his_objective(policy, preset, kid, objective):
    piece = {"objectives": [objective], "props": [BOX]}
    cast = {"marshal": sheet(zone="porch", scramble=2), "kid": rock(zone="street", **kid)}
    assert outcome(policy, preset, piece, **cast) == ("law", "objective")


@every_preset
@pytest.mark.parametrize("is_cut_off", [False, True])
@pytest.mark.parametrize(
    "objective", [aim("law", "hold", zone="barn", rounds=1), aim("law", "carry", prop="box")]
)
def test_search_meets_its_objective_before_the_enemy_comes(preset, objective, is_cut_off):
    """It expects an enemy to fight back, so it may well keep away from a rock who is in sight."""
    lever = {"name": "lever", "zone": "porch", "use": {"open": ["street", "barn"]}}
    closing = [{"when": {"round": 1}, "close": ["street", "barn"]}] * is_cut_off
    piece = {"objectives": [objective], "props": [BOX, lever], "triggers": closing}
    cast = {"marshal": sheet(zone="porch", scramble=2), "kid": rock(zone="street", arrives=8)}
    assert outcome(Search(budget=8).decide, preset, piece, **cast) == ("law", "objective")


@everybody
@every_preset
def test_he_contests_the_enemys_zone(policy, preset):
    piece = {"objectives": [aim("outlaws", "hold", zone="barn", rounds=3)]}
    cast = {"marshal": sheet(zone="porch", scramble=2), "kid": rock(zone="barn")}
    assert outcome(policy, preset, piece, **cast) == (None, "max_rounds")


@both
@every_preset
def test_he_opens_a_way_to_a_zone_that_is_cut_off(policy, preset):
    piece = {
        "objectives": [aim("law", "hold", zone="barn", rounds=1)],
        "props": [{"name": "lever", "zone": "porch", "use": {"open": ["street", "barn"]}}],
        "triggers": [{"when": {"round": 1}, "close": ["street", "barn"]}],
    }
    cast = {"marshal": sheet(zone="street", scramble=2), "kid": rock(zone="street")}
    assert outcome(policy, preset, piece, **cast) == ("law", "objective")


@everybody
@every_preset
def test_he_takes_the_wanted_man_alive(policy, preset):
    piece = {"objectives": [aim("law", "take_out", who="kid", alive=True)]}
    cast = {"marshal": sheet(guns=6, scramble=2), "kid": mook(), "boss": rock(endurance=12)}
    assert outcome(policy, preset, piece, **cast) == ("law", "objective")


@both
@pytest.mark.parametrize(
    "objective",
    [
        aim("law", "take_out", who="kid"),
        aim("outlaws", "protect", who="kid"),
        aim("outlaws", "carry", prop="box"),
    ],
    ids=lambda objective: objective["kind"],
)
def test_he_shoots_the_man_who_matters(policy, objective):
    cast = {"marshal": sheet(guns=3), "kid": sheet(), "boss": sheet(guns=4)}
    box = {"name": "box", "bearer": "kid", "portable": True}
    assert policy(at(props=[box], **cast).request).target == "boss"
    assert policy(at(objectives=[objective], props=[box], **cast).request).target == "kid"


@both
def test_the_protected_man_gets_out_of_range(policy):
    cast = {
        "marshal": sheet(zone="barn", guns=1, consequence_slots=0),
        "deputy": sheet(zone="street", guns=3),
        "kid": sheet(zone="porch", guns=4),
    }
    assert policy(at(zones=LONG_ROAD, **cast).request) != move("creek")
    guarded = at(objectives=[aim("law", "protect", who="marshal")], zones=LONG_ROAD, **cast)
    assert policy(guarded.request) == move("creek")


@both
def test_he_closes_in_unless_the_clock_is_with_him(policy):
    cast = {"marshal": sheet(zone="porch"), "kid": sheet(zone="pass")}
    pressed = at(objectives=[aim("outlaws", "survive", rounds=4)], zones=LONG_ROAD, **cast)
    stalling = at(objectives=[aim("law", "survive", rounds=4)], zones=LONG_ROAD, **cast)
    assert policy(pressed.request) == move("street")
    assert policy(stalling.request).kind != "move"


@both
@pytest.mark.parametrize("deputy", ["porch", "barn"])
def test_he_shoots_the_keg_unless_a_friend_is_by_it(policy, deputy):
    fight = at(
        props=[{"name": "powder", "zone": "barn", "shot": {"blast": "keg"}}],
        marshal=sheet(zone="porch", guns=2),
        deputy=mook(zone=deputy, guns=5),
        kid=sheet(zone="barn"),
        boss=sheet(zone="barn"),
    )
    assert (policy(fight.request) == shoot_at("powder")) == (deputy == "porch")


@both
@pytest.mark.parametrize(
    ("helps", "harms"),
    [
        ({"cover": {"porch": 2}}, {"cover": {"barn": 2}}),
        ({"bring": "deputy"}, {"bring": "boss"}),
        ({"rout": "kid"}, {"rout": "marshal"}),
    ],
    ids=["cover", "bring", "rout"],
)
def test_he_uses_a_prop_only_if_it_helps(policy, helps, harms):
    def choice(effects):
        called = {effects["bring"]: sheet(guns=3)} if "bring" in effects else {}
        cast = {"marshal": sheet(zone="porch", guns=3), "kid": sheet(zone="barn", guns=3)} | called
        return policy(at(props=[{"name": "it", "zone": "porch", "use": effects}], **cast).request)

    assert choice(helps) == use("it")
    assert choice(harms) != use("it")


@both
def test_he_bars_the_door_when_the_clock_is_with_him(policy):
    fight = at(
        objectives=[aim("law", "survive", rounds=5)],
        props=[{"name": "bar", "zone": "porch", "use": {"close": ["porch", "street"]}}],
        marshal=sheet(zone="porch", guns=3),
        kid=sheet(zone="barn", guns=3),
    )
    assert policy(fight.request) == use("bar")


@both
@pytest.mark.parametrize(("mined", "clear"), [("left", "right"), ("right", "left")])
def test_he_goes_round_a_trap(policy, mined, clear):
    forks = [{"name": name, "links": ["porch", "barn"]} for name in ("left", "right")]
    fight = at(
        objectives=[aim("law", "hold", zone="barn", rounds=2)],
        triggers=[{"when": {"enters": mined}, "blast": "keg", "zone": mined}],
        zones=[{"name": "porch"}, *forks, {"name": "barn"}],
        marshal=sheet(zone="porch"),
        kid=rock(zone="barn"),
    )
    assert policy(fight.request) == move(clear)


@both
def test_he_leaves_a_zone_that_is_about_to_blow_up(policy):
    fuse = {"when": {"round": 2}, "blast": "keg", "zone": "porch"}
    fight = at(triggers=[fuse], marshal=sheet(zone="porch", guns=3), kid=sheet(zone="porch"))
    assert policy(fight.request) == move("street")


@both
def test_he_watches_the_way_that_the_enemy_must_come(policy):
    fight = at(
        objectives=[aim("law", "survive", rounds=5)],
        zones=LONG_ROAD,
        marshal=sheet(zone="porch", guns=3),
        kid=sheet(zone="creek", carries=["knife"]),
    )
    assert policy(fight.request) == watch("barn")


def worth_of(option, fight):
    request = fight.request
    ranked = ScoredTurn(request.view, request.options, Lots(request)).ranked()
    return next(each.score for each in ranked if each.option == option)


def test_the_tactician_counts_a_held_shot_against_a_move():
    def after(kids_turn):
        fight = at(kid=sheet(zone="barn", guns=4), marshal=sheet(zone="porch"))
        return worth_of(move("street"), fight.play(kid=kids_turn))

    assert after(watch("street")) < after(watch("barn")) - 0.5


def test_the_tactician_minds_overkill_less_when_a_friends_attack_can_swing():
    def with_swing(swing):
        cast = {"marshal": sheet(guns=4), "deputy": sheet(guns=4), "kid": mook(), "boss": mook()}
        fight = at("staircase", rules={"swing": swing}, **cast)
        return worth_of(attack("kid"), fight.play(boss=DEFEND, kid=DEFEND, deputy=attack("kid")))

    assert with_swing(True) > with_swing(False)


@pytest.mark.parametrize(("blow", "kind"), [(True, "move"), (False, "step")])
def test_the_gunslinger_charges_only_if_it_brings_a_blow(blow, kind):
    cast = {"marshal": sheet(zone="porch", carries=["knife"]), "kid": sheet(zone="street")}
    assert gunslinger(at("wild", rules={"charge_blow": blow}, **cast).request).kind == kind


def test_the_hint_names_the_objective():
    cast = {"marshal": sheet(zone="barn"), "kid": rock(zone="porch")}
    fight = at(objectives=[aim("law", "carry", prop="box")], props=[BOX], **cast)
    assert advise(fight.request) == (take("box"), "to get the box")
    fight.play(marshal=take("box"), kid=DEFEND)
    if fight.waiting_on == ["kid"]:
        fight.play(kid=DEFEND)
    assert advise(fight.request) == (move("street"), "to get away with the box")


@both
@every_preset
def test_he_answers_legally_whatever_becomes_of_the_ground(policy, preset):
    def checked(request):
        choice = policy(request)
        assert choice in request.options
        return choice

    for seed in range(25):
        document = brawl(Random(seed), {"preset": preset})
        play_out(Game.start(parse_scenario(document), seed, keep_notes=True), checked)


def shooter(request):
    if request.kind != "turn":
        return gunslinger(request)
    view = request.view
    attacks = [it for it in offered(request, "attack") if view.weapons[it.weapon].is_gun]
    ways = attacks or offered(request, "reload") or offered(request, "attack") or [request.default]
    return max(ways, key=lambda it: view.odds(it).mean_damage * it.shots)


@pytest.mark.parametrize("name", ["contest-hill", "contest-strongbox", "contest-bosses"])
def test_shooting_alone_loses_a_contest(name):
    assert score(open_scenario(name), shooter, tactician, pairs=30) <= 0.25


def test_the_tactician_takes_cover_for_a_long_fight():
    game = Game.start(open_scenario("arena-1v1", {"rules.preset": "farwest"}), 1)
    while game.pending[0].kind != "turn":
        game.answer([request.default for request in game.pending])
    request = game.pending[0]
    assert advise(request) == (move(f"{request.view.me.side} crates"), "better cover there")


@both
@pytest.mark.parametrize(("guarded", "clear"), [("porch", "barn"), ("barn", "porch")])
def test_the_bearer_makes_for_the_exit_that_is_not_guarded(policy, guarded, clear):
    fight = at(
        objectives=[aim("law", "carry", prop="box")],
        props=[{"name": "box", "bearer": "marshal", "portable": True}],
        zones=row("porch", "street", "barn", exits=["porch", "barn"]),
        marshal=rock(zone="street"),
        kid=sheet(zone=guarded),
    )
    assert policy(fight.request) == move(clear)


@both
def test_he_bars_the_only_way_into_the_zone_that_he_must_hold(policy):
    door = {"name": "door", "zone": "porch", "use": {"close": ["porch", "street"]}}
    holding = aim("law", "hold", zone="porch", rounds=5)
    fight = at(objectives=[holding], props=[door], marshal=sheet(), kid=rock(zone="barn"))
    assert policy(fight.request) == use("door")


@both
def test_he_goes_for_the_man_whose_fall_routs_the_rest(policy):
    rout = {"when": {"down": "boss"}, "rout": "outlaws"}
    thugs = {name: sheet(zone="street", guns=3) for name in ("kid", "rustler")}
    cast = {"marshal": sheet(guns=4), **thugs, "boss": sheet(zone="street")}
    assert policy(at(**cast).request).target != "boss"
    assert policy(at(triggers=[rout], **cast).request).target == "boss"
