"""What a player sees of objectives, props and watches, and what he may type about them."""

from random import Random

import pytest

from sixgun.agents.human.help_page import help_page
from sixgun.agents.human.prompt import Prompt
from sixgun.agents.human.table import Table
from sixgun.agents.presentation import pages
from sixgun.agents.presentation.audience import Audience
from sixgun.agents.presentation.board import figure_of, is_after_me
from sixgun.agents.presentation.choices import choice_for
from sixgun.agents.presentation.names import letters
from sixgun.agents.presentation.rulebook import rules_page
from sixgun.agents.text.typed import meant_by
from sixgun.engine import Game, Option
from sixgun.engine.loading.scenario import parse_scenario
from sixgun.engine.model.set_piece import Watch
from sixgun.engine.phrases import describe
from sixgun.engine.records import replace
from sixgun.solo.table.activity import doing
from sixgun.solo.table.panels import question_rows
from sixgun.solo.table.street import board
from support.brawls import brawl
from support.choices import DEFEND, move, sneak
from support.corral import requests_of
from support.fights import events_of
from support.holdup import holdup
from support.menus import entries_of

WATCH = Option("watch", zone="street", weapon="revolver")


def adas_turn(*turns, **changes):
    """Her next request after these turns, which are everybody's, in order."""
    game, turns = Game.start(holdup(**changes), 1), list(turns)
    while turns or (game.pending[0].actor, game.pending[0].kind) != ("Ada", "turn"):
        game.answer(
            [turns.pop(0) if turns and it.kind == "turn" else it.default for it in game.pending]
        )
    return game.pending[0]


def top_of(view):
    return "\n".join(row.plain.rstrip() for row in board(view, 80, 24))


def text_of(page):
    return "\n".join(map(str, page))


def test_the_top_row_has_each_sides_aim_and_the_clock():
    top = top_of(adas_turn(DEFEND, DEFEND).view).splitlines()[0]
    assert top == "You: last for 5 rounds (1/5)   gang: get away with the strongbox"


def test_the_street_shows_props_their_bearers_and_watches():
    assert "*strongbox◆ *table" in top_of(adas_turn().view)
    top = top_of(adas_turn(Option("take", prop="strongbox"), WATCH).view)
    for part in ("@*strongbox", "has strongbox", "street !a", "watches street", "*keg"):
        assert part in top


def test_a_zone_that_is_cut_off_and_a_man_offstage_have_no_number():
    view = adas_turn(*[DEFEND] * 4).view
    assert "cut off" in top_of(view)
    assert "yard: cut off" in text_of(pages.look(view, ""))
    assert doing(view, figure_of(view, view["Pa"])).plain == "offstage"


def test_the_street_keeps_up_between_requests():
    class Streets(list):
        is_screen = True

        def tell(self, passages, event=None, street=None):
            self.extend([street] if street else [])

    scenario = holdup(triggers=[{"when": {"round": 1}, "cover": {"street": 2}}])
    table = Table(Streets())
    table.audience = Audience.at(scenario, ["Ada"], ["Ada"])
    for event in events_of(scenario):
        table.follow(event)
    covers = [street.field.zones["street"].cover for street in table.display]
    assert (covers[0], covers[-1]) == (0, 2)


def test_watching_is_one_entry_and_what_is_new_renumbers_nothing_but_surrender():
    labels = [entry.label for entry in entries_of(adas_turn())]
    new = ["watch...", "shoot at keg", "take strongbox", "use table"]
    assert labels[-5:] == [*new, "surrender"]
    without = entries_of(adas_turn(props=[], objectives=[]))
    assert [entry.label for entry in without[:-1]] == labels[:-4]


def test_a_move_that_is_watched_is_flagged_with_the_odds():
    request = adas_turn(DEFEND, WATCH)
    chance = request.view.watch_odds(Watch("Kid", "street", "revolver"), request.view.me).chance
    assert choice_for(request, move("street")).gist == f"watched, {chance:.0%} hit!"
    assert choice_for(request, sneak("street")).gist == f"if seen, {chance:.0%} hit!"
    elsewhere = adas_turn(DEFEND, replace(WATCH, zone="yard"))
    assert choice_for(elsewhere, move("street")).gist == "no cover"


def test_leaving_a_watched_zone_is_flagged_too():
    request = adas_turn(DEFEND, replace(WATCH, zone="bank"))
    assert choice_for(request, move("street")).gist.startswith("watched")


def test_fleeing_with_the_prize_is_said_to_win():
    mine = [{"side": "law", "kind": "carry", "prop": "strongbox"}]
    request = adas_turn(Option("take", prop="strongbox"), DEFEND, objectives=mine)
    assert choice_for(request, Option("flee")).gist == "wins, with the strongbox"
    assert "wins" not in choice_for(adas_turn(objectives=mine), Option("flee")).gist


def test_a_prop_is_no_blind_choice():
    assert choice_for(adas_turn(), Option("use", prop="table")).gist == "cover 2"


def test_a_side_with_no_objective_is_there_to_stop_the_other():
    view = adas_turn(objectives=[{"side": "law", "kind": "protect", "who": "Ada"}]).view
    assert top_of(view).startswith("You: keep Ada standing   gang: stop you\n")


def test_a_shot_at_a_keg_beside_me_is_a_threat():
    view, shot = adas_turn().view, Option("shoot_at", prop="keg")
    assert not is_after_me(view, shot)
    assert is_after_me(replace(view, turn=None, me=replace(view.me, zone="yard")), shot)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("take strongbox", "take strongbox"),
        ("grab", "take strongbox"),
        ("use table", "use table"),
        ("shoot keg", "shoot at keg"),
        ("shoot at the keg", "shoot at keg"),
        ("watch street", "watch street (revolver)"),
        ("shoot", "attack Kid (revolver)"),
        ("shoot k", "attack Kid (revolver)"),
        ("wal", "move to street"),
        ("w street", "move to street"),
        ("g", "move to street"),
    ],
)
def test_typed_words(line, meant):
    request = adas_turn()
    assert [describe(each) for each in meant_by(request, line, letters(request.view))] == [meant]


def test_the_letter_of_a_man_out_of_reach_never_means_a_prop():
    request = adas_turn(
        props=[{"name": "barrel", "zone": "bank", "shot": {"say": "Bang."}}], objectives=[]
    )
    assert meant_by(request, "shoot b", letters(request.view)) == []


def test_look_help_and_rules_cover_the_set_piece():
    request = adas_turn()
    keg = "  keg: at yard; can be shot (blasts everybody at yard)"
    assert text_of(pages.look(request.view, "keg")) == keg
    assert "round 3: closes the way between street and yard" in text_of(
        pages.look(request.view, "")
    )
    for page in (
        help_page(request.view),
        rules_page(request.view, request.kind, "objectives"),
    ):
        assert "law can win if they last for 5 rounds (0/5)" in text_of(page)
    assert "goes to another enemy" in text_of(rules_page(request.view, request.kind, "swing"))
    assert "take PROP" in text_of(help_page(request.view))
    for word, topic in (("watch", "Watching"), ("blast", "Props")):
        assert rules_page(request.view, request.kind, word)[0].text == topic


@pytest.mark.parametrize("preset", ["frontier", "farwest", "wild", "staircase"])
def test_any_set_piece_can_be_drawn_and_its_options_typed(preset):
    for seed in range(8):
        game = Game.start(parse_scenario(brawl(Random(seed), {"preset": preset})), seed)
        for request in requests_of(game, seed, 20):
            view = request.view
            for width, rows in ((60, 20), (80, 24)):
                drawn = board(view, width, rows)
                assert all(len(row.plain.rstrip()) <= width for row in drawn)
            assert "200" not in text_of([*drawn, *pages.look(view, "")])
            listed = [option for entry in entries_of(request) for option in entry.options]
            assert request.kind != "turn" or set(listed) == set(request.options)


def test_a_prop_on_a_later_page_is_named_on_the_first():
    request = adas_turn()
    prompt = Prompt(view=request.view, question="?", entries=entries_of(request), enter="")
    rows = [row.plain for row in question_rows(prompt, 80, 4)]
    assert len(rows) == 4
    assert "Further on: shoot at keg" in rows[-1]
