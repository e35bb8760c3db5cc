"""The top of the screen: the map, the roster, and how they keep up between requests."""

import re
from random import Random

import pytest

from sixgun.agents.human.activity import doing
from sixgun.agents.human.names import short_name
from sixgun.agents.human.tableau import after, opening_view
from sixgun.engine import Game, Option
from sixgun.engine.knowledge import all_seen_by
from sixgun.solo.table.street import board, board_height, legend
from support.corral import game_of, melee_scenario

ADA = {"name": "Ada", "side": "law", "stats": {"scramble": 20}}
BART = {"name": "Bart", "side": "gang"}
SHOWN = (
    *("status", "zone", "health", "composure", "consequences", "blood", "brain", "belly"),
    *("endurance", "bleeding", "fate_points", "marks", "initiative"),
)


def rows_of(view):
    return [row.plain.rstrip() for row in board(view, 80, board_height(view, 24))]


def to_adas_turn(game, *answers):
    answers = iter(answers)
    while game.pending[0].actor != "Ada":
        game.answer([next(answers, game.pending[0].default)])
    return game.pending[0].view


def settled(request, who):
    """In mid-roll, a round has left the gun before any event says so; and the like."""
    if not who.standing:
        return ["status"]
    if request.kind == "turn":
        return [*SHOWN, "ammo", "spin", "scramble", "pointing"] + ["defending"] * (
            who.name != request.actor
        )
    return [*SHOWN, "pointing"] if request.kind == "standoff" else SHOWN


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    "fight",
    [
        ("frontier", "showdown"),
        ("farwest", None),
        ("wild", "standoff"),
        ("wild", "duel"),
        ("staircase", None),
    ],
)
def test_events_alone_lead_to_what_each_request_shows(fight, seed):
    scenario, rng = melee_scenario(*fight), Random(seed)
    game, street, heard = Game.start(scenario, seed), opening_view(scenario, "Ada", ["law"]), 0
    while game.pending and game.decisions < 120:
        for event in all_seen_by("law", game.events[heard:]):
            street = after(street, event)
        heard = len(game.events)
        for request in game.pending:
            if request.view.me.side == "law":
                for truth in request.view.everybody:
                    told = street[truth.name]
                    for fact in settled(request, truth):
                        assert getattr(told, fact) == getattr(truth, fact), fact
                    assert told.stats.jokers == truth.stats.jokers
        fighting = [[o for o in each.options if o.kind != "surrender"] for each in game.pending]
        game.answer([rng.choice(options) for options in fighting])
    assert heard


def test_the_opening_street_holds_no_secret():
    scenario = melee_scenario("wild", None, bandit={"unseen": True})
    assert opening_view(scenario, "Ada", ["law"])["Bandit 1"].zone is None
    assert opening_view(scenario, "Bandit 1", ["gang"]).me.zone == "main street"
    assert opening_view(scenario, "Bandit 1", ["gang", "law"]).me.zone is None


def test_the_legend_tells_of_zones_and_links_that_are_not_drawn():
    zones = [{"name": name} for name in ("cells", "office", "square", "alley", "yard", "bank")]
    zones.append({"name": "ferry", "exit": True})
    game = game_of(ADA, {**BART, "zone": "bank"}, zones=zones, rules={"preset": "wild"})
    assert "2 more, with a; exit: ferry, 6 away." in legend(to_adas_turn(game), 80).plain
    zones = [{"name": "road", "links": ["rocks", "scrub"]}, {"name": "rocks"}, {"name": "scrub"}]
    view = to_adas_turn(game_of(ADA, {**BART, "count": 20}, zones=zones, rules={"preset": "wild"}))
    assert "road joins scrub." in legend(view, 80).plain
    assert legend(view, 80).cell_len == 80


def test_seven_fit_in_full():
    rows = rows_of(to_adas_turn(game_of(ADA, {**BART, "count": 6}, rules={"preset": "wild"})))
    assert sum(row.endswith("6/6") or "6/6 " in row for row in rows) == 7


def test_a_crowd_has_headings_and_allies_rounds_and_me_once():
    north = {"name": "Northern Hand", "side": "law", "count": 4, "weapons": ["winchester"]}
    view = to_adas_turn(game_of(ADA, north, {**BART, "count": 5}))
    roster = "\n".join(row for row in rows_of(view) if row[0] not in "┌│└")
    assert roster.count("@ Ada") == 1
    assert roster.count("Scr.") == 3
    assert sorted(re.findall(r"N\. Hand (\d) +\S+ +□+ +12", roster)) == ["1", "2", "3", "4"]


def test_names_that_differ_only_at_the_end_keep_their_ends():
    names = ("Featherstonehaugh", "Featherstonewall", "Rumpelstiltskin")
    view = to_adas_turn(game_of(ADA, *({**BART, "name": name} for name in names)))
    assert [short_name(view, name, 10) for name in names] == [
        "Feathe…ugh",
        "Feathe…all",
        "Rumpelsti…",
    ]


def test_spent_scramble_shows_the_place_too_and_declarations_turn_to_shorthand():
    bart = {**BART, "start": {"scramble": 7}}
    game = game_of(ADA, bart, zones=[{"name": "street"}, {"name": "livery"}])
    shot = Option("attack", target="Ada", weapon="revolver", shots=1)
    view = to_adas_turn(game, Option("step", zone="livery"), Option("steady"), shot)
    assert any(re.match(r"a Bart +7→3 ", row) for row in rows_of(view))
    assert [doing(view, view["Bart"], width).plain for width in (40, 30, 20, 11, 8)] == [
        "attacks YOU, steps to livery, steady",
        "attacks YOU, →livery, steady",
        "attacks YOU, →livery",
        "attacks YOU",
        "at YOU",
    ]
