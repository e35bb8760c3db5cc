import re
from random import Random

import pytest

from sixgun.engine import events
from sixgun.engine.loading.files import bundled
from sixgun.engine.loading.scenario import load_scenario, parse_scenario
from sixgun.engine.narration import Narrator
from sixgun.engine.narration.passage import Voice
from sixgun.engine.options import SHOOT
from support.brawls import COMBINATIONS, any_legal, brawl, stage
from support.corral import scenario_of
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
            "for 2. [card Q, guns +3, full defence -2 = 11, needs 8]",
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


def brawls(count):
    for number, (rules, opening) in enumerate(COMBINATIONS * count):
        fight = []
        scenario = parse_scenario(brawl(Random(number), rules, opening))
        stage(scenario, number, any_legal, [fight.append])[1]()
        yield fight


def test_every_modifier_of_every_roll_is_named_to_any_audience():
    story = "\n".join(
        line for fight in brawls(2) for sides in (None, ["red"]) for line in told(fight, sides)
    )
    assert "mods" not in story
    for part in ("range", "cover", "volley", "first shot", "steady", "spin", "aspects", "Knack"):
        assert re.search(rf", {part} [-+]\d", story), part


def test_a_standoffs_shot_has_its_range_its_cover_and_its_volley():
    ada = {"name": "Ada", "side": "a", "pointing": {"target": "Bo", "shots": 2}}
    scenario = scenario_of(
        ada,
        {"name": "Bo", "side": "b", "zone": "barn"},
        zones=[{"name": "well"}, {"name": "yard"}, {"name": "barn", "cover": 2}],
        opening={"kind": "standoff"},
        rules={"max_rounds": 1},
    )

    def shoot(request):
        return SHOOT if SHOOT in request.options else request.default

    story = "\n".join(told(events_of(scenario, agents={"Ada": shoot, "Bo": "idle"})))
    assert "attacking +2, range -1, first shot +2, volley -1 = " in story
    assert "athletics +0, cover +2 = " in story


def test_what_no_part_accounts_for_is_called_mods():
    roll = events.Roll("Ada", "guns", 2, 0, 3, 5, (("range", -1),))
    assert Voice().sum_of(roll) == "4dF +2, guns +0, range -1, mods +4 = 5"


@pytest.mark.parametrize("opening", [{"kind": "none"}, {"kind": "duel", "between": ["Ada", "Bo"]}])
def test_fastest_first_gives_the_scramble_that_the_roster_has(opening):
    perks = ["Blood up", {"name": "Slick", "roll": "duel", "bonus": 2}]
    ada = {"name": "Ada", "side": "a", "skills": {"guns": 8}, "perks": perks}
    mob = {"name": "Hand", "side": "b", "count": 3, "stats": {"blood": 1}}
    bo = {"name": "Bo", "side": "b", "stats": {"blood": 1}}
    scenario = scenario_of(ada, bo, mob, rules={"preset": "wild"}, opening=opening)
    rosters = {}

    def shoot(request):
        rosters[request.view.round] = request.view.me.initiative
        return request.options[0] if request.kind == "turn" else request.default

    fight = events_of(scenario, 2, agents={"a": shoot, "b": "idle"})
    said = re.findall(r"Fastest first: .*Ada \((\d+)\)", "\n".join(told(fight)))
    assert list(map(int, said)) == [rank for round, rank in rosters.items() if round]
    assert len(set(said)) > 2


@pytest.mark.parametrize(
    ("harm", "cost"), [("stress", r"a hit of \d on Health"), ("pools", r"\d Belly")]
)
def test_being_winded_costs_what_these_rules_have(harm, cost):
    ada = {"name": "Ada", "side": "a", "start": {"scramble": 0}}
    scenario = scenario_of(ada, {"name": "Bo", "side": "b"}, rules={"harm": harm, "max_rounds": 1})
    assert re.search(
        f"Ada is winded: no turn, and it costs {cost}", " ".join(told(events_of(scenario)))
    )


def test_a_joker_says_what_it_takes():
    assert "takes all the Endurance" in exchange("staircase", {"d6": [6, 1], "cards": ["joker"]})
    assert "takes all the Endurance" in told([events.Joker("Ada", "spent")])[0]
