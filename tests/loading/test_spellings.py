"""A file as people really save or type it gives the clean file's scenario."""

import unicodedata

import pytest

from support.documents import EVERY_KEY, edited, load


def test_the_clean_file_is_read_as_written():
    scenario = load()
    sheriff, rustler, *_, lookout = scenario.combatants
    assert [sheet.name for sheet in scenario.combatants[1:4]] == [f"Rustler {n}" for n in "123"]
    assert (sheriff.zone, sheriff.skills["guns"], sheriff.stats.armour) == ("jail", 3, 1)
    assert (sheriff.pointing.target, sheriff.start.ammo) == ("Rustler 1", {"revolver": 2})
    assert (rustler.group, rustler.weapons) == ("Rustler", ("buffalo-rifle", "fists"))
    assert (lookout.weapons, lookout.unseen, lookout.arrives) == (("revolver", "fists"), True, 2)
    assert scenario.zones[1].links == ("jail",)
    assert (scenario.rules.step_cost, scenario.script.cards) == (3, ("4", "J"))


@pytest.mark.parametrize(
    "saved",
    [EVERY_KEY.encode("utf-8-sig"), EVERY_KEY.replace("\n", "\r\n"), EVERY_KEY.rstrip()],
    ids=["byte-order mark", "CRLF", "no last newline"],
)
def test_however_it_is_saved(saved):
    assert load(saved) == load()


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("guns = 3", 'guns = "+3"'),
        ("guns = 3", 'Guns = " Good "'),
        ("guns = 3", "guns = 3.0"),
        ("sleight_of_hand", '"Sleight of Hand"'),
        ("step_cost", "Step-Cost"),
        ("[rules]", "[Rules]"),
        ('"frontier"', '"FRONTIER"'),
        ("armour", "armor"),
        ("honor", "honour"),
        ('"defence"', '"Defense"'),
        ('"sabre"', '"Saber"'),
        ('["buffalo-rifle"]', '"Buffalo Rifle"'),
        ('["back street"]', '"Back_Street"'),
        ('["Deep shadow"]', '"Deep shadow"'),
        ("health = [2]", "health = 2"),
        ('name = "Sheriff"', 'name = "  Sheriff\u00a0"'),
        ('side = "outlaws"\nagent', 'side = "Outlaws "\nagent'),
        ("exit = true", 'exit = "yes"'),
        ("[-2, 0, 0]", '["\u22122", 0, 0]'),
        ('["4", "J"]', '[4, "jack"]'),
    ],
)
def test_however_it_is_typed(clean, typed):
    assert load(edited(clean, typed)) == load()


@pytest.mark.parametrize("name", ["Cañón", "Тюрьма", "监狱", "سجن", "Straße"])
def test_names_in_any_script_match_in_any_case_and_composition(name):
    retyped = unicodedata.normalize("NFD", name.upper())
    scenario = load(
        EVERY_KEY.replace('name = "back street', f'name = "{name}').replace("back street", retyped)
    )
    assert scenario.combatants[1].zone == name


@pytest.mark.parametrize(
    ("file", "title"),
    [("my  fight.toml", "my fight"), ("_.toml", "scenario"), ("x" * 200, "x" * 100)],
)
def test_a_scenario_with_no_name_takes_its_files(file, title):
    assert load(edited('name = "Main Street"', ""), name=file).name == title
