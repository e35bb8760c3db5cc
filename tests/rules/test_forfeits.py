"""A seat that is forfeited surrenders out of turn, even in mid-roll."""

from support.choices import DEFEND, attack
from support.table import sheet, table

FATED = sheet(fate_points=1, aspects=["Lucky"])


def forfeit(fight):
    fight.game.forfeit([fight.request.actor])
    fight.answer([fight.request.default])


def test_a_forfeit_that_leaves_one_side_ends_the_fight_there_and_then():
    fight = table()
    forfeit(fight)
    assert fight.outcome == ("law", "last_standing")


def test_one_who_forfeits_in_mid_roll_is_not_asked_to_absorb_the_hit():
    fight = table(rules={"flow": "turns"}, kid=FATED, boss=sheet(), fudge=[2, 0])
    fight.answer([attack("kid")])
    forfeit(fight)
    assert (fight.waiting_on, fight.asked("absorb")) == (["boss"], [])


def test_his_hostile_act_later_in_the_same_moment_does_not_happen():
    forfeited_first = 0
    for seed in range(8):
        setting = {"rules": {"harm": "stress"}, "in_order": False, "cards": "7 7 2", "seed": seed}
        fight = table("staircase", kid=FATED, boss=sheet(), **setting)
        fight.answer([DEFEND])
        fight.answer([attack("kid"), attack("marshal")])
        if fight.request.view.situation.role == "defence":
            forfeited_first += 1
            forfeit(fight)
            assert fight.play().each("attack", "actor") == ["marshal"]
    assert forfeited_first
