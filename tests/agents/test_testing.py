from pathlib import Path

import pytest
import trio

from sixgun.agents.testing import (
    NotReached,
    decisions_in,
    every_kind_of_request,
    position,
    position_from_log,
    second_opinions,
)
from sixgun.agents.testing.orders import Order
from sixgun.agents.testing.positions import KINDS
from sixgun.arena import run_fight
from sixgun.engine import InputError, Option, StrictFault
from sixgun.engine.phrases import describe
from support.fights import STREET, street, street_file

PAIR = {"combatants": [{"name": "Ada", "side": "law"}, {"name": "Bart", "side": "outlaws"}]}


def reloader(request):
    request.note("empty")
    return next((each for each in request.options if each.kind == "reload"), request.default)


class Counter:
    """Its answer depends on all that it has been asked, and on its random numbers."""

    asked = 0

    async def decide(self, request):
        await trio.lowlevel.checkpoint()
        self.asked += 1 + request.rng.randrange(3) + len(request.events)
        options = [option for option in request.options if option.kind != "surrender"]
        return options[self.asked % len(options)]


@pytest.fixture
def log():
    run_fight(street(), seed=4, agents={"law": Counter, "outlaws": "random"}, log="fight.jsonl")
    return "fight.jsonl"


@pytest.mark.parametrize("form", [lambda: STREET, street_file, street, lambda: "street"])
def test_a_position_from_any_form_of_scenario(form):
    street_file()
    settings = {"opening.kind": "none", "ada.start.ammo.revolver": 0}
    reply = position(form(), "ADA", settings=settings).ask(reloader)
    assert (reply.choice, reply.notes) == (Option("reload", weapon="revolver"), ("empty",))


def test_settings_leave_an_inline_scenario_as_it_was():
    assert position(PAIR, "ada", settings={"ada.skills.guns": 5}).view.me.skills["guns"] == 5
    assert position(PAIR, "ada").view.me.skills["guns"] == 0


def test_a_seed_is_found_at_which_the_orders_come_first():
    for who, other in (("Ada", "Bart"), ("Bart", "Ada")):
        spot = position(PAIR, who, after={other: "trip"})
        assert [(it.actor, it.action.trick) for it in spot.view.declared] == [(other, "trip")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "joker"}, "ada gets no joker request"),
        ({"after": {"bart": "flee"}, "round": 2}, "Bart can't flee; he can: attack Ada"),
        (
            {"after": {"bart": "defend"}, "settings": {"bart.start.scramble": 99}},
            "Ada has to choose before Bart can defend",
        ),
    ],
)
def test_a_position_that_never_comes_says_why(options, message):
    with pytest.raises(NotReached, match=message):
        position(PAIR, "ada", seed=1, **options)


def test_a_crash_never_passes_for_the_default():
    with pytest.raises(StrictFault, match="ZeroDivisionError"):
        position(PAIR, "ada").ask(lambda request: 1 / 0)


def test_a_person_in_the_scenario_is_never_waited_for():
    spot = position(PAIR, "ada", settings={"bart.agent": "human"}, round=2)
    assert spot.view.round == 2


def test_a_position_from_a_log_is_put_to_a_bot_that_remembers_as_it_did(log):
    for round in (1, 2):
        spot = position_from_log(log, "ada", round=round)
        reply = spot.ask(Counter)
        logged = [each.choice for each in decisions_in(log, "ada", round) if each.kind == "turn"]
        assert [*reply.extras, reply.choice] == logged
    with pytest.raises(NotReached, match="no turn request in round 999"):
        position_from_log(log, "ada", round=999)


def test_those_who_played_a_log_agree_with_it_and_others_do_not(log):
    same = second_opinions(log, {"law": Counter, "outlaws": "random"})
    assert len(same) == len(list(decisions_in(log)))
    assert not any(opinion.differs for opinion in same)
    for opinion in second_opinions(log, {"ada": "idle"}):
        assert opinion.logged.actor == "Ada"
        assert opinion.differs == (opinion.logged.choice != opinion.logged.default)


def test_a_log_that_is_cut_off_is_asked_about_as_far_as_it_goes(log):
    lines = Path(log).read_text("utf-8").splitlines(keepends=True)[:40]
    Path(log).write_text("".join(lines), "utf-8")
    opinions = second_opinions(log, {"outlaws": "random"})
    assert opinions
    assert [each.fresh for each in opinions] == list(decisions_in(log, "outlaws"))


def test_every_kind_of_request_is_put_once_and_faults_are_reported():
    asked = []

    async def fussy(request):
        asked.append(request.kind)
        return {"duel": None}.get(request.kind, request.options[0])

    decisions = list(every_kind_of_request(fussy))
    assert asked == [decision.kind for decision in decisions] == list(KINDS)
    assert [(it.kind, it.fault.cause) for it in decisions if it.fault] == [("duel", "illegal")]


def test_the_sample_turn_has_a_set_piece_and_its_actions():
    turn = next(each for each in every_kind_of_request("idle") if each.kind == "turn")
    assert {"watch", "take", "use", "shoot_at"} <= {option.kind for option in turn.options}
    assert all([turn.view.objectives, turn.view.props, turn.view.triggers, turn.view.watches])


def test_orders_set_up_props_and_held_shots():
    box = {"name": "iron box", "zone": "wagon", "portable": True}
    orders = {"rustler": "take the iron box", "deputy": "watch street", "sheriff": "defend"}
    settings = {
        "props": [box],
        "rules.flow": "turns",
        "script.cards": ["2", "K", "3", "K", "2", "3"],
    }
    spot = position("test-street", "sheriff", round=2, settings=settings, after=orders)
    assert spot.view.props[0].bearer == "Rustler"
    assert [(it.actor, it.zone) for it in spot.view.watches] == [("Deputy", "street")]
    with pytest.raises(InputError, match="unknown name 'tin box'"):
        position("test-street", "sheriff", settings=settings, after={"rustler": "take tin box"})


@pytest.mark.parametrize(
    ("order", "without_props", "with_props"),
    [
        ("take mild + major", ("absorb",), ("absorb",)),
        ("take no consequence", ("absorb",), ("absorb",)),
        ("take", ("absorb",), ("turn", "absorb")),
        ("take the box", ("turn",), ("turn",)),
    ],
)
def test_taking_a_consequence_is_not_taking_a_prop(order, without_props, with_props):
    for props, kinds in (([], without_props), ([{"name": "box"}], with_props)):
        scenario = position("test-street", "rustler", settings={"props": props}).scenario
        assert Order.parse(order).within(scenario).kinds == kinds


def test_every_option_fits_its_own_description_before_any_other_does():
    for decision in every_kind_of_request("idle"):
        for option in decision.options:
            order = Order.parse(describe(option))
            assert decision.kind in order.kinds
            assert next(filter(order.fits, decision.options)) == option


@pytest.mark.parametrize(
    ("order", "fits"),
    [
        ("attack", True),
        ("Attack hand-1 with the revolver", True),
        ("attack Hand 1 (2 shots)", True),
        ("attack Hand", False),
        ("attack Hand 12", False),
        ("attack Hand 1 with fists", False),
        ("intimidate Hand 1", False),
    ],
)
def test_orders(order, fits):
    assert Order.parse(order).fits(Option("attack", "Hand 1", weapon="revolver", shots=2)) == fits


def test_a_misspelled_order_is_an_error_and_not_a_no():
    with pytest.raises(InputError, match="did you mean 'attack'"):
        position(PAIR, "ada").ask("idle").does("atack Bart")


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("attack Sherif", "did you mean 'Sheriff'"),
        ("attack Sherif with fists", "did you mean 'Sheriff'"),
        ("attack Sheriff (2 shots) with revolvr", "did you mean 'revolver'"),
        ("move to jial", "did you mean 'jail'"),
        ("attack Nobody", "choose from Sheriff"),
    ],
)
def test_a_name_that_the_scenario_lacks_is_an_error_and_not_a_no(order, message):
    with pytest.raises(InputError, match=message):
        position("test-street", "rustler").ask("idle").does(order)
    with pytest.raises(InputError, match=message):
        position("test-street", "rustler", after={"deputy": order})


def test_an_order_that_is_only_not_on_offer_is_a_no():
    reply = position("test-street", "rustler").ask("idle")
    assert not reply.does("attack Deputy with the gatling (3 shots)")
    for decision in every_kind_of_request("idle"):
        view = decision.view
        names = [*[it.name for it in (*view.everybody, *view.zones, *view.props)], *view.weapons]
        assert not any(Order.parse(describe(it)).mistake(names) for it in decision.options)
