from random import Random

import pytest

from sixgun.engine import events
from sixgun.engine.loading.files import bundled
from sixgun.engine.loading.scenario import load_scenario, parse_scenario
from sixgun.engine.narration import Narrator
from support.brawls import brawl
from support.fights import events_of

# Each is told through the events around it.
SILENT = {"decided", "contested", "card_dealt", "triggered", "watch_ended"}


def told(fight, sides=None):
    narrator = Narrator(sides)
    return [str(passage) for event in fight for passage in narrator.tell(event)]


def exchange(preset, script):
    sheet = {"skills": {"guns": 3, "athletics": 1}}
    scenario = parse_scenario(
        {
            "rules": {"preset": preset, "initiative": "scramble", "max_rounds": 1},
            "combatants": [{"name": "Ada", "side": "a"} | sheet, {"name": "Bo", "side": "b"}],
            "script": script,
        }
    )
    agents = {"Ada": lambda request: request.options[0], "Bo": "idle"}
    return "\n".join(told(events_of(scenario, agents=agents)))


@pytest.mark.parametrize(
    ("preset", "script", "dice"),
    [
        (
            "farwest",
            {"d6": [6, 1], "fudge": [1, -2]},
            "for 6. [4dF +1, guns +3 = 4 vs 4dF -2, athletics +0 = -2]",
        ),
        ("wild", {"d6": [6, 1, 4, 3]}, "for 3. [d6 4, guns +1 = 5, needs 5; damage die 3]"),
        (
            "staircase",
            {"d6": [6, 1], "cards": ["Q"]},
            "for 2. [card Q, guns +3, mods -2 = 11, needs 8]",
        ),
    ],
)
def test_the_dice_behind_an_outcome_are_shown(preset, script, dice):
    assert dice in exchange(preset, script)


def test_every_kind_of_event_that_a_fight_gives_has_words():
    seen, spoken = set(), set()
    brawls = [parse_scenario(brawl(Random(seed), {})) for seed in range(12)]
    for scenario in [*map(load_scenario, bundled()), *brawls]:
        for seed in range(6):
            narrator = Narrator()
            for event in events_of(scenario, seed, agents=dict.fromkeys(scenario.sides, "random")):
                seen.add(event.event)
                if narrator.tell(event):
                    spoken.add(event.event)
    assert len(seen) > 0.8 * len(events.Event.__subclasses__())
    assert seen - spoken == SILENT


def test_the_same_deed_is_not_told_the_same_way_twice_running():
    roll = events.Roll("Ada", "guns", 2, 0, 0, 2)
    miss = events.Attack("Ada", "Bo", "revolver", False, 0, False, "attack", 3, roll, needs=5)
    lines = told([miss] * 10)
    assert len(set(lines)) == 10


def test_a_shared_screen_is_told_only_what_both_sides_know():
    crawl = [events.Moved("Ada", "loft", "barn", "sneak", known_to=("law",))]
    assert told(crawl) == told(crawl, ["law"]) == ["Ada creeps to loft."]
    assert told(crawl, ["outlaws"]) == told(crawl, ["law", "outlaws"]) == []
