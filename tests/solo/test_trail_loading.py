import re
from pathlib import Path
from random import Random

import pytest

from sixgun.cli import starters
from sixgun.engine import InputError
from sixgun.engine.terms import Terms
from sixgun.solo.trail import Journey, load_trail
from sixgun.solo.trail.bot_rides import ride_many
from sixgun.solo.trail.saves import Save
from support.trails import stop, write_trail


def complaint(*parts, settings=None, **options):
    with pytest.raises(InputError) as raised:
        load_trail(write_trail(*parts, **options), settings)
    return str(raised.value)


def test_all_problems_are_reported_at_once():
    more = 'dayz = 2\nstory = { honor = 1.5, when = { did = "nothing" } }\nwon = { bring = "Cal" }'
    lines = complaint(stop("One", more), stop("one", fight="rules = { step_cost = 0 }")).split("\n")
    assert sorted(lines) == sorted(
        [
            "tale.toml: stops[0].story[0].honor: expected a whole number from -100 to 100, "
            "not 1.5 (in One)",
            "tale.toml: stops[0].won[0].bring: no fight follows this; move it to a stop's story "
            "or choices (in One)",
            "tale.toml: stops[1]: fight: rules.step_cost: expected a whole number from 1 to 100, "
            "not 0 (in one)",
            "tale.toml: stops: two are called 'one'; rename one",
            "tale.toml: stops[0].story[0].when.did: unknown memory 'nothing' (in One)",
            "tale.toml: stops[0]: unknown key 'dayz'; did you mean 'days'? (in One)",
        ]
    )


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('story = { kill = "Call" }', "did you mean 'Cal'?"),
        ('when = { won = "Won" }', "unknown stop 'Won'"),
        ('when = { character = "Adda" }', "did you mean 'Ada'?"),
        ("when = { min_day = 3, max_day = 2 }", "can never hold"),
        ('choices = { label = "Go", refused = "No." }', "'challenge' is missing"),
        ('choices = { text = "Go" }', "'label' is missing"),
        ('choices = { label = "Go", set = { you.zone = "loft" } }', "unknown zone 'loft'"),
        ("story = { when = { min_day = 9 }, set = { Zed.arrives = 2 } }", "unknown name 'Zed'"),
        ("story = { set = { you.stats.consequence_slots = 0 } }", "has no mild slot"),
        ("story = { set = 3 }", "expected a table"),
        ('story = { without = "Wick" }', "unknown combatant 'Wick'"),
        ("story = [1]", "expected a table"),
        (f"story = {['x'] * 51}", "limit of 50"),
    ],
)
def test_a_mistake_at_the_last_stop_is_found_before_the_first(more, message):
    assert message in complaint(stop("First"), stop("Last", more))


def test_a_fight_that_one_character_cannot_be_in_is_reported_with_his_name():
    brawler = '[[characters]]\nname = "Sal"\nweapons = ["fists"]'
    duel = stop("One", fight='opening = { kind = "duel", between = ["Stranger", "Cal"] }')
    assert complaint(brawler, duel).endswith("needs a loaded gun for a duel (in One, for Sal)")
    assert "the same name" in complaint(stop("One", foes=["ada"]))


@pytest.mark.parametrize(
    ("top", "more"),
    [
        ('difficulties = { name = "x", agent = "bot.py" }', ""),
        ('difficulties = { name = "x", agents = { cal = "cmd:touch ran" } }', ""),
        ("", 'story = { set = { Cal.agent = "bot.py" } }'),
    ],
)
def test_a_trail_never_runs_code(top, more):
    Path("bot.py").write_text("open('ran', 'w')\ndef decide(request): return request.default")
    assert "is code" in complaint(stop("One", more), top=top)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([], "a trail needs [[stops]]"),
        (['[[stops]]\nname = "Talk"'], "no stop has a fight"),
        (['[[stops]]\nname = "One"\nfight = "gone.toml"'], "gone.toml: No such file"),
        (['[[stops]]\nname = "One"\nfight = 3'], "expected a scenario's file"),
        (['zone = "barn"', stop("One")], "characters[1].zone: each fight decides this"),
    ],
)
def test_what_is_missing_or_misplaced_is_named(parts, message):
    assert message in complaint(*parts)


def test_a_setting_that_fits_no_fight_is_refused():
    assert "unknown name 'zed'" in complaint(stop("One"), settings={"zed.skills.guns": 1})


def test_one_bundled_scenario_is_a_whole_trail():
    Path("short.toml").write_text('[[stops]]\nname = "Noon"\nfight = "high-noon"')
    trail = load_trail("short")
    (character,) = trail.characters
    scenario = Journey.begin(trail, character.name, "normal", 1).gunfight().scenario
    assert scenario.combatants == trail.venues[0].scenario.combatants


def test_a_trail_as_people_type_it_is_the_clean_one():
    clean = write_trail(stop("One", 'story = [{ honor = 2, text = "A\\nB", remember = ["x"] }]'))
    messy = write_trail(
        stop("One", 'STORY = { Honour = "+2", Text = """A\nB """, remember = "x" }'), name="b.toml"
    )
    messy.write_bytes(b"\xef\xbb\xbf" + messy.read_bytes().replace(b"\n", b"\r\n"))
    assert load_trail(messy).stops[0].story == load_trail(clean).stops[0].story


ODD_VALUES = ['""', "0", "-1", "1e99", "true", "[]", "{}", "[[]]", "[{}]", '"you"', '"\\u0000"']
ODD_VALUES += ["1979-05-27", "{ you = 1 }", '"Stranger"', '["Thief", "Lookout"]', "nan"]


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_trail_is_refused_or_can_be_ridden_and_saved(seed):
    text = Path(starters.__path__[0], "trail.toml").read_text("utf-8")
    values = list(re.finditer(r'(?<== )("[^"\n]*"|-?\d+|true|false|\{[^{}\n]*\})', text))
    rng = Random(seed)
    for attempt in range(25):
        value = rng.choice(values)
        mangled = text[: value.start()] + rng.choice(ODD_VALUES) + text[value.end() :]
        Path("tale.toml").write_text(mangled, encoding="utf-8")
        try:
            trail = load_trail("tale.toml")
        except InputError:
            continue
        name, level = trail.characters[0].name, trail.default_difficulty
        assert ride_many(trail, name, level, range(1), "idle", {}, Terms(deadline=0)).rides == 1
        journey, folder = Journey.begin(trail, name, level, seed), Path(f"ride-{attempt}")
        Save(folder).write(journey)
        assert Save(folder).read().ride == journey.ride
