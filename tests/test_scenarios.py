"""The bundled scenarios stay worth playing. The bounds leave room for a small sample."""

import re
from collections import Counter
from statistics import mean

import attrs
import msgspec
import pytest

from sixgun.agents.lineup import line_up
from sixgun.agents.tactician import tactician
from sixgun.arena import open_scenario
from sixgun.engine.agent import PolicyAgent
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.loading.files import bundled
from sixgun.engine.model.field import survey
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.model.set_piece import Effects, When, all_effects
from sixgun.engine.rules.objectives.kinds import KINDS
from sixgun.engine.terms import Terms

CONTESTS = [name for name in bundled() if name.startswith("contest-")]
EVEN = [name for name in bundled() if name.startswith("arena-")] + CONTESTS
STORIES = [name for name in bundled() if name not in EVEN]
PERSONALITIES = {"coward", "hothead", "sniper", "bodyguard", "wolf-pack", "bushwhacker"}


def fights(scenario, count, casting=None):
    with line_up(scenario, casting) as lineup:
        for seed in range(count):
            encounter = Encounter(scenario, seed, lineup, Terms(strict=True, deadline=0))
            yield run_in_bulk(encounter), encounter.game.events


def assert_worth_playing(scenario, count):
    results = [result for result, _ in fights(scenario, count)]
    wins = Counter(result.winner for result in results)
    assert 2 <= mean(result.rounds for result in results) <= 9
    assert wins[None] <= 0.07 * count
    assert all(wins[side] >= 0.15 * count for side in scenario.sides), wins


@pytest.mark.parametrize("name", STORIES)
def test_a_story_is_a_short_fight_that_any_side_can_win(name):
    scenario = open_scenario(name)
    assert scenario.description
    assert [sheet.player for sheet in scenario.combatants].index(True) == 0
    assert_worth_playing(scenario, 100)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", EVEN)
def test_an_even_fight_plays_well_under_every_preset(name, preset):
    assert_worth_playing(open_scenario(name, {"rules.preset": preset}), 40)


@pytest.mark.parametrize("name", EVEN)
def test_an_even_fight_is_the_same_from_both_ends(name):
    arena = open_scenario(name)
    zones = survey(arena.zones).zones

    def across(text):
        swaps = {"north": "south", "south": "north", "North": "South", "South": "North"}
        return text and re.sub("|".join(swaps), lambda found: swaps[found[0]], text)

    assert (arena.sides, arena.opening) == (("north", "south"), None)
    for zone in arena.zones:
        twin = zones[across(zone.name)]
        assert (twin.cover, twin.exit, twin.aspects) == (zone.cover, zone.exit, zone.aspects)
        assert set(twin.links) == set(map(across, zone.links))
    for sheet in arena.combatants:
        swapped = {key: across(getattr(sheet, key)) for key in ("name", "side", "zone", "group")}
        assert attrs.evolve(sheet, **swapped) in arena.combatants
    for parts in (arena.objectives, arena.props, arena.triggers):
        texts = {
            msgspec.json.encode(part, enc_hook=dict, order="sorted").decode() for part in parts
        }
        assert set(map(across, texts)) == texts


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", CONTESTS)
def test_a_contest_is_not_won_by_standing_and_shooting(name, preset):
    def shoot_and_reload(request):
        if request.kind != "turn":
            return tactician(request)
        attacks = [option for option in request.options if option.kind == "attack"]
        reloads = [option for option in request.options if option.kind == "reload"]
        return max(attacks, key=request.view.chance, default=[*reloads, request.default][0])

    casting = {"north": PolicyAgent("shooter", shoot_and_reload), "south": "tactician"}
    ends = fights(open_scenario(name, {"rules.preset": preset}), 30, casting)
    assert sum(result.winner == "south" for result, _ in ends) >= 20


def test_the_stories_show_off_every_objective_effect_and_trigger():
    stories = [open_scenario(name) for name in STORIES]
    assert {it.kind for story in stories for it in story.objectives} == set(KINDS)
    effects = [it for story in stories for it in all_effects(story.props, story.triggers)]
    for key in Effects.__struct_fields__:
        assert any(getattr(it, key) for it in effects), key
    for key in When.__struct_fields__:
        assert any(getattr(it.when, key) for story in stories for it in story.triggers), key


def test_the_marshals_never_win_without_their_witness():
    endings = {
        (result.winner, result.combatants["Mr Pruitt"].status == "taken_out")
        for result, _ in fights(open_scenario("the-witness"), 40)
    }
    assert endings == {("marshals", False), ("killers", True)}


def test_the_stories_show_off_every_preset_opening_and_personality():
    stories = [open_scenario(name) for name in STORIES]
    assert {story.rules.preset for story in stories} == set(PRESETS)
    openings = {story.opening.kind for story in stories if story.opening}
    assert openings == {"standoff", "duel", "showdown"}
    assert {sheet.agent for story in stories for sheet in story.combatants} >= PERSONALITIES


def test_high_noon_can_end_for_the_villain_at_the_shot_and_spills_into_the_street():
    seen = Counter()
    for result, events in fights(open_scenario("high-noon"), 100):
        names = [event.event for event in events]
        opening = events[: names.index("round_started")]
        seen["won"] += result.winner == "law"
        seen["dropped"] += any(
            event.event == "taken_out" and event.actor == "Silas Crake" for event in opening
        )
        seen["interrupt"] += any(event.event == "attack" and event.interrupts for event in events)
        seen["covered"] += any(
            event.event == "declared" and event.action.kind == "cover" for event in events
        )
        seen["spent"] += "scramble_spent" in names
    assert 55 <= seen["won"] <= 85
    assert 15 <= seen["dropped"] <= 50
    assert min(seen["interrupt"], seen["covered"], seen["spent"]) >= 15


def test_the_chicken_thief_can_talk_his_way_out():
    ends = fights(open_scenario("chicken-thief"), 5, {"Pockets": "idle"})
    assert {result.reason for result, _ in ends} == {"peace"}
