"""The top of the screen: the map, the roster, and how they keep up between requests."""

import re

import pytest

from sixgun.agents.human.table import Table
from sixgun.agents.presentation.audience import Audience
from sixgun.agents.presentation.board import figure_of
from sixgun.engine import Option
from sixgun.engine.narration import Passage
from sixgun.solo.table.activity import doing
from sixgun.solo.table.marks import short_name
from sixgun.solo.table.story import Story
from sixgun.solo.table.street import board
from support.corral import game_of, melee_scenario
from support.fights import events_of

ADA = {"name": "Ada", "side": "law", "stats": {"scramble": 20}}
BART = {"name": "Bart", "side": "gang"}


def rows_of(view):
    return [row.plain.rstrip() for row in board(view, 80, 24)]


def to_adas_turn(game, *answers):
    answers = iter(answers)
    while game.pending[0].actor != "Ada":
        game.answer([next(answers, game.pending[0].default)])
    return game.pending[0].view


class Streets:
    """A display that keeps each street that it is given."""

    is_screen = True

    def __init__(self):
        self.streets = []

    def tell(self, passages, event=None, street=None):
        self.streets += [street] if street else []


def streets_at_the_start(scenario, *people):
    table = Table(Streets())
    table.audience = Audience.at(scenario, people, people)
    for event in events_of(scenario):
        if event.event == "round_started":
            break
        table.follow(event)
    return table.display.streets


def test_the_opening_street_holds_no_secret():
    scenario = melee_scenario("wild", None, bandit={"unseen": True})
    for people in (["Ada"], ["Bandit 1", "Ada"]):
        streets = streets_at_the_start(scenario, *people)
        assert {
            (it["Bandit 1"].zone, it["Bandit 1"].secrets) for it in streets if "Bandit 1" in it
        } <= {(None, None)}
        assert streets[-1]["Ada"].zone == "jail"
    assert streets_at_the_start(scenario, "Bandit 1")[-1].me.zone == "main street"


def test_the_story_opens_on_the_street_as_everybody_has_entered_it():
    entered = streets_at_the_start(melee_scenario("wild", None), "Ada")[-1]
    story = Story(80)
    story.add(Passage("It was a dry year."))
    story.add(Passage("And a hot day."))
    story.set_street(entered)
    assert [story.street(rows_on) for rows_on in range(3)] == [entered] * 3


def test_seven_fit_in_full():
    rows = rows_of(to_adas_turn(game_of(ADA, {**BART, "count": 6}, rules={"preset": "wild"})))
    assert sum(row.endswith("6/6") or "6/6 " in row for row in rows) == 7


def test_a_crowd_has_headings_and_allies_rounds_and_me_once():
    north = {"name": "Northern Hand", "side": "law", "count": 4, "weapons": ["winchester"]}
    view = to_adas_turn(game_of(ADA, north, {**BART, "count": 5}))
    roster = "\n".join(row for row in rows_of(view) if row[0] not in "┌│└")
    assert roster.count("@ Ada") == 1
    assert roster.count("Scr.") == 3
    assert sorted(re.findall(r"N\w*\. Hand (\d) +\S+ +□+ +12", roster)) == ["1", "2", "3", "4"]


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
    assert [
        doing(view, figure_of(view, view["Bart"]), width).plain for width in (40, 30, 20, 11, 8)
    ] == [
        "attacks YOU, steps to livery, steady",
        "attacks YOU, →livery, steady",
        "attacks YOU, →livery",
        "attacks YOU",
        "at YOU",
    ]


def test_a_numbered_name_keeps_as_much_of_its_word_as_fits():
    view = to_adas_turn(game_of(ADA, {**BART, "name": "Bushwhacker", "count": 2}))
    assert short_name(view, "Bushwhacker 1", 8) == "Bushw. 1"


def test_steps_are_listed_in_the_order_that_they_are_taken():
    zones = [{"name": name} for name in ("road", "yard", "house")]
    game = game_of(ADA, BART | {"start": {"scramble": 9}}, zones=zones)
    steps = [Option("step", zone="yard"), Option("step", zone="house")]
    view = to_adas_turn(game, *steps, Option("attack", target="Ada", weapon="revolver", shots=1))
    assert re.search("attacks.*yard.*house", doing(view, figure_of(view, view["Bart"])).plain)


@pytest.mark.parametrize("last", ["step", "move"])
def test_a_narrow_roster_gives_the_zone_that_he_ends_in(last):
    zones = [{"name": name} for name in ("road", "yard", "house")]
    game = game_of(ADA, BART | {"start": {"scramble": 9}}, zones=zones)
    view = to_adas_turn(game, Option("step", zone="yard"), Option(last, zone="house"))
    for width in range(6, 26):
        assert "house" in (words := doing(view, figure_of(view, view["Bart"]), width).plain)
        assert "yard" not in words
