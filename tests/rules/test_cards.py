"""Devil's Staircase's initiative: the deck, jokers, and acting at the same time."""

from collections import Counter

import pytest

from support.choices import (
    BANK,
    DEFEND,
    FLEE,
    PLAY,
    RELOAD,
    attack,
    cover,
    move,
)
from support.table import mook, row, sheet, table

FLOWS = pytest.mark.parametrize("flow", ["turns", "interrupts"])
STREET = row("street", "porch", exits=["street"])
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def dealt(cards, flow="interrupts", **setting):
    return table("staircase", rules={"flow": flow}, in_order=False, cards=cards, **setting)


def cards_until_the_second_shuffle(fight, joker_choice):
    while len(fight.events("reshuffled")) < 2:
        pending = fight.game.pending
        fight.game.answer([joker_choice if each.kind == "joker" else DEFEND for each in pending])
    decks = [Counter()]
    for event in fight.events("card_dealt", "reshuffled"):
        if event.event == "reshuffled":
            decks.append(Counter())
        else:
            decks[-1][event.card] += 1
    return decks[:2]


def test_each_is_dealt_one_card_face_up_with_ace_low_and_king_high():
    fight = dealt("A K 10 J", marshal=sheet(), deputy=sheet(), kid=sheet(), boss=sheet())
    assert fight.order == ["deputy", "boss", "kid", "marshal"]
    heard = [event.card for event in fight.request.events if event.event == "card_dealt"]
    assert heard == ["A", "K", "10", "J"]


def test_the_next_deal_comes_when_all_have_acted():
    fight = dealt("9 2 2 9").play(kid=DEFEND)
    assert len(fight.events("card_dealt")) == 2
    assert (fight.play(marshal=DEFEND).order, fight.game.round) == (["kid", "marshal"], 2)


def test_a_group_shares_one_card_and_speed_divides_it():
    gang = {"group": "gang"}
    fight = dealt("5 9", kid=sheet(**gang), rustler=sheet(**gang), boss=sheet(speed=6, **gang))
    assert fight.order == ["boss", "kid+rustler", "marshal"]


@pytest.mark.parametrize(("on_sheets", "in_deck"), [(0, 2), (1, 1), (2, 0)])
def test_one_deck_of_54_serves_the_fight_less_the_jokers_on_sheets(on_sheets, in_deck):
    fight = dealt("", kid=sheet(jokers=on_sheets), boss=sheet(), seed=1)
    whole = Counter(RANKS * 4) + Counter(joker=in_deck)
    assert cards_until_the_second_shuffle(fight, PLAY)[0] == whole


@pytest.mark.parametrize(("choice", "jokers"), [(PLAY, 2), (BANK, 0)])
def test_when_it_runs_out_all_but_the_banked_cards_are_shuffled(choice, jokers):
    fight = dealt("joker joker", kid=sheet(), boss=sheet(), seed=1)
    whole = Counter(RANKS * 4) + Counter(joker=jokers)
    assert cards_until_the_second_shuffle(fight, choice)[1] == whole


def test_a_played_joker_beats_every_other_card():
    fight = dealt("K joker", marshal=sheet(speed=9)).play(kid=PLAY)
    assert (fight.order, fight["kid"].stats.jokers) == (["kid", "marshal"], 0)


def test_a_banked_joker_goes_on_the_sheet_and_a_new_card_comes_after_all_are_dealt():
    fight = dealt("joker 5 2")
    assert fight.each("card_dealt", "card") == ["joker", "5"]
    fight.play(marshal=BANK)
    assert (fight.order, fight["marshal"].stats.jokers) == (["kid", "marshal"], 1)


def test_the_new_card_may_be_the_other_joker():
    fight = dealt("joker 5 joker 9").play(marshal=[BANK, BANK])
    assert (fight.order, fight["marshal"].stats.jokers) == (["marshal", "kid"], 2)


def test_two_played_jokers_are_equal_cards():
    assert dealt("joker joker").play().order == ["marshal+kid"]


def test_a_groups_first_standing_member_decides_and_banks():
    gang = {"kid": mook(group="gang"), "rustler": sheet(group="gang"), "boss": sheet(group="gang")}
    fight = dealt("9 2 K 5 joker 3", "turns", **gang)
    fight.play(marshal=attack("kid"), rustler=[DEFEND, BANK], boss=DEFEND)
    assert [fight[name].stats.jokers for name in gang] == [0, 1, 0]
    assert fight.order == ["marshal", "rustler+boss"]


def test_equal_cards_go_to_the_higher_speed():
    assert dealt("7 7", kid=sheet(speed=6)).order == ["kid", "marshal"]


@FLOWS
def test_those_still_tied_choose_at_the_same_time_and_both_may_fall(flow):
    fight = dealt("7 7 K K", flow, marshal=mook(), kid=mook())
    assert fight.waiting_on == ["marshal", "kid"]
    fight.play(marshal=attack("kid"), kid=attack("marshal"))
    assert fight.outcome == (None, "all_down")


@FLOWS
@pytest.mark.parametrize("action", [move("porch"), FLEE])
def test_one_taken_out_in_the_same_moment_neither_moves_nor_flees(flow, action):
    for seed in range(8):
        fight = dealt("7 7 K", flow, zones=STREET, kid=mook(goal="escape"), seed=seed)
        fight.play(marshal=attack("kid"), kid=action)
        assert (fight["kid"].status, fight["kid"].zone) == ("taken_out", "street")


def test_covering_fire_comes_first_then_other_hostile_acts_then_the_rest():
    cast = {"marshal": sheet(ammo=0), "deputy": sheet(), "kid": sheet(), "boss": sheet()}
    for seed in range(8):
        fight = dealt("7 7 7 2 A A A", **cast, seed=seed)
        hostile = attack("marshal")
        fight.play(boss=hostile, marshal=RELOAD, deputy=cover("marshal"), kid=hostile)
        shots = [(each.actor, each.target) for each in fight.events("attack")]
        assert shots[:2] == [("deputy", "kid"), ("kid", "marshal")]
        assert fight.story("attack", "reloaded")[2:] == ["marshal reloaded", "boss attack"]


@FLOWS
def test_acts_of_one_kind_go_by_lot(flow):
    first = set()
    for seed in range(12):
        fight = dealt("7 7 A A", flow, seed=seed).play(marshal=attack("kid"), kid=attack("marshal"))
        first.add(fight.each("attack", "actor")[0])
    assert first == {"marshal", "kid"}


def test_an_old_full_defence_ends_before_any_of_it_and_a_new_one_begins_after():
    for seed in range(8):
        fight = dealt("9 2 7 7 A", "turns", seed=seed)
        fight.play(marshal=[DEFEND, attack("kid")], kid=[DEFEND, DEFEND])
        assert fight.modifiers == [0]
