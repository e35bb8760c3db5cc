"""Two fights that differ only in a secret give the other sides identical everything."""

import pytest

from sixgun.engine.narration import Narrator
from support.brawls import RULESETS, all_in, label
from support.choices import (
    BANK,
    DEFEND,
    PASS,
    PLAY,
    WAIT,
    attack,
    call,
    drain,
    fire,
    invoke,
    move,
    point,
    sneak,
    stare,
    throw,
)
from support.table import row, sheet, table

TOWN = row("street", "porch", "saloon", "alley", "corral", street=1, porch=1, saloon=1, alley=1)
TOUGH = {"stress_boxes": 50, "blood": 99, "endurance": 99, "consequence_slots": 0}
ALL_RULES = pytest.mark.parametrize("rules", RULESETS, ids=label)


def law_knows(fight):
    """Every request that the law has had, and all the narration that it could have read."""
    narrator = Narrator(["law"])
    requests = [all_in(each) for each in fight.history if each.view.me.side == "law"]
    assert requests
    return requests, [passage for event in fight.game.events for passage in narrator.tell(event)]


def assert_alike(*fights):
    first, *others = fights
    for other in others:
        assert other.game.events != first.game.events, "the two don't differ at all"
        assert law_knows(other) == law_knows(first)


def hideout(rules, seed=3, **cast):
    cast = {"marshal": sheet(**TOUGH)} | cast
    return table(rules=rules | {"max_unseen": 9}, zones=TOWN, seed=seed, **cast)


def carry_on(fight, kid, marshal=()):
    """Play three rounds: their choices, then shots at the boss, which use the open dice."""
    queues = {"kid": list(kid), "marshal": list(marshal)}
    while fight.game.pending and fight.game.round <= 3:
        fight.answer([_next(request, queues) for request in fight.game.pending])
    assert not any(queues.values())
    return fight


def _next(request, queues):
    if request.kind == "turn" and queues.get(request.actor):
        return queues[request.actor].pop(0)
    return attack("boss") if attack("boss") in request.options else request.default


@ALL_RULES
def test_a_sneak_looks_like_full_defence_wherever_it_goes(rules):
    def after(choice):
        fight = hideout(rules, kid=sheet(zone="saloon", stealth=8), boss=sheet(**TOUGH))
        return carry_on(fight, [choice])

    assert_alike(after(DEFEND), after(sneak("porch")), after(sneak("alley")))


@ALL_RULES
def test_finding_him_gone_does_not_tell_where_he_went(rules):
    def after(*choices):
        fight = hideout(rules, kid=sheet(zone="saloon", stealth=8), boss=sheet(**TOUGH))
        return carry_on(fight, choices, [DEFEND, attack("kid")])

    assert_alike(
        after(sneak("porch")), after(sneak("alley")), after(sneak("alley"), move("corral"))
    )


@ALL_RULES
def test_dynamite_that_misses_an_ambusher_does_not_tell_that_he_is_there(rules):
    def with_kid_in(zone):
        marshal = sheet(carries=["dynamite", "revolver"], fate_points=2, aspects=["Steady arm"])
        untouchable = [{"name": "Charmed", "roll": "defence", "bonus": 20}]
        kid = sheet(zone=zone, unseen=True, perks=untouchable, fate_points=2, aspects=["Wary"])
        fight = hideout(rules, marshal=marshal, kid=kid, boss=sheet(**TOUGH))
        return carry_on(fight, [], [throw("porch", 2)])

    under_the_sticks = with_kid_in("porch")
    assert under_the_sticks.each("attack", "target").count("kid") == 2
    assert_alike(with_kid_in("alley"), under_the_sticks)


def test_an_unseen_man_who_finds_a_hiding_place_empty_does_not_give_himself_away():
    def after(choice):
        marshal, kid = sheet(zone="porch", stealth=8), sheet(zone="saloon", unseen=True)
        fight = hideout({"flow": "turns"}, marshal=marshal, kid=kid)
        return fight.play(marshal=sneak("street"), kid=choice)

    assert_alike(after(DEFEND), after(move("porch")))
    assert after(move("porch")).play(marshal=DEFEND).request.view["marshal"].zone is None


def test_a_sneak_and_a_defence_look_alike_while_their_moment_is_being_resolved():
    def after(choice):
        marshal = sheet(fate_points=1, aspects=["Lucky"])
        cast = {"marshal": marshal, "kid": sheet(zone="saloon", stealth=8), "boss": sheet(**TOUGH)}
        rules = {"flow": "turns", "harm": "stress"}
        fight = table(
            "staircase", rules=rules, zones=TOWN, in_order=False, cards="7 7 2", seed=3, **cast
        )
        fight.play(marshal=attack("boss"), kid=choice)
        assert fight.asked("invoke", "marshal")
        return fight

    assert_alike(after(DEFEND), after(sneak("alley")))


def test_one_mans_secret_rolls_do_not_shift_anothers():
    def after(choice):
        kid, marshal = sheet(zone="alley", stealth=8), sheet(stealth=8)
        fight = table("wild", zones=TOWN, kid=kid, marshal=marshal, seed=3)
        return fight.play(kid=[choice, DEFEND], marshal=sneak("porch"))

    assert_alike(after(DEFEND), after(sneak("corral")))


def test_spin_spent_on_a_sneak_seems_unspent():
    def after(choice):
        kid = sheet(zone="saloon", stealth=8)
        fight = table("farwest", zones=TOWN, kid=kid, fudge=[0, 4], seed=3)
        return fight.play(marshal=attack("kid"), kid=choice)

    assert_alike(after(DEFEND), after(sneak("alley")))


def test_an_ambusher_who_invokes_his_zones_aspect_does_not_name_it():
    zones = [{"name": name, "aspects": [f"Dark {name}"]} for name in ("street", "loft", "cellar")]

    def hidden_in(zone):
        kid = sheet(zone=zone, unseen=True, fate_points=1, alertness=1)
        return table("farwest", zones=zones, kid=kid).play(kid=[invoke(f"Dark {zone}"), DEFEND])

    assert_alike(hidden_in("loft"), hidden_in("cellar"))


def test_whom_an_ambusher_is_pointing_at_is_his_secret():
    def covering(target):
        kid = sheet(zone="porch", unseen=True, pointing={"target": target})
        fight = table(zones=TOWN, opening="standoff", marshal=sheet(), deputy=sheet(), kid=kid)
        return fight.play(marshal=WAIT, deputy=WAIT, kid=WAIT)

    assert_alike(covering("marshal"), covering("deputy"))


@pytest.mark.parametrize(
    ("preset", "one", "other"),
    [
        ("staircase", {"cards": "joker K", "seed": 1}, {"cards": "A 2", "seed": 2}),
        ("wild", {"d6": [6, 6], "seed": 1}, {"d6": [1], "seed": 2}),
        ("farwest", {"fudge": [4, -4], "seed": 1}, {"seed": 2}),
    ],
)
def test_nobody_knows_the_dice_to_come_the_decks_order_or_the_seed(preset, one, other):
    fights = [table(preset, kid=sheet(), marshal=sheet(), **script) for script in (one, other)]
    if preset != "staircase":
        fights = [fight.play(kid=DEFEND) for fight in fights]
    assert law_knows(fights[0]) == law_knows(fights[1])


FATED = sheet(fate_points=1, aspects=["Lucky"])
WINDED = sheet(has_scramble=0)
TIED = {"preset": "staircase", "in_order": False}


@pytest.mark.parametrize(
    ("kind", "setting", "lead_up", "choices"),
    [
        ("turn", {**TIED, "cards": "7 7"}, [], [DEFEND, attack("marshal")]),
        (
            "turn",
            {**TIED, "cards": "7 7", "rules": {"flow": "turns"}},
            [],
            [DEFEND, attack("marshal")],
        ),
        ("joker", {**TIED, "cards": "joker joker"}, [], [PLAY, BANK]),
        (
            "invoke",
            {"preset": "farwest", "kid": FATED, "marshal": FATED},
            [],
            [PASS, invoke("Lucky")],
        ),
        ("winded", {"kid": WINDED, "marshal": WINDED}, [], [drain("brain"), drain("belly")]),
        ("standoff", {"opening": "standoff"}, [], [WAIT, point("marshal")]),
        ("call", {"opening": "showdown"}, [], [PASS, call("staredown")]),
        (
            "staredown",
            {"opening": "showdown"},
            [call("staredown")],
            [stare("resolve"), stare("intimidation")],
        ),
        (
            "shot",
            {"opening": "showdown", "kid": FATED, "marshal": FATED},
            [PASS] * 4,
            [fire(), fire(fate=1)],
        ),
    ],
)
def test_a_choice_made_at_the_same_time_is_unknown(kind, setting, lead_up, choices):
    """The marshal is asked along with the kid, and his request is fixed before either answers."""

    def marshals_request(kids_choice):
        fight = table(**{"kid": sheet(), "marshal": sheet()} | setting, seed=1)
        for choice in lead_up:
            fight.answer([choice, choice])
        kid, marshal = fight.game.pending
        assert kid.kind == marshal.kind == kind
        fight.answer([kids_choice, marshal.default])
        return all_in(marshal)

    assert marshals_request(choices[0]) == marshals_request(choices[1])
