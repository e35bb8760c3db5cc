import pytest

from sixgun.engine.loading.overrides import parse_value
from support.documents import edited, load, refusal


def guns(settings):
    return [sheet.skills["guns"] for sheet in load(settings=settings).combatants]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("3", 3),
        (" -1 ", -1),
        ("true", True),
        ("wild", "wild"),
        ('"3"', "3"),
        ("[0, -1]", [0, -1]),
        ("[4, 5, J]", [4, 5, "J"]),
        ("{ guns = 2 }", {"guns": 2}),
        ("1\nother = 2", "1\nother = 2"),
    ],
)
def test_a_value_is_toml_or_else_plain_text(typed, value):
    assert parse_value(typed) == value


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("SHERIFF", [5, 1, 1, 1, 0]),
        ("combatants.sheriff", [5, 1, 1, 1, 0]),
        ("rustler", [3, 5, 5, 5, 0]),
        ("rustler-2", [3, 1, 5, 1, 0]),
        ("outlaws", [3, 5, 5, 5, 5]),
        ("watch", [3, 1, 1, 1, 5]),
    ],
)
def test_a_key_starts_with_a_name_a_block_a_side_or_a_group(who, expected):
    assert guns({f"{who}.Skills.guns": 5}) == expected


def test_one_member_of_a_block_changes_and_stays_in_its_group():
    assert guns({"rustler 2.skills.guns": 5, "rustler.skills.guns": 4}) == [3, 4, 4, 4, 0]
    assert load(settings={"rustler 2.skills.guns": 1}) == load()


def test_a_value_given_to_several_is_not_shared_between_them():
    skills = {"guns": 2}
    assert guns({"outlaws.skills": skills, "lookout.skills.guns": 7}) == [3, 2, 2, 2, 7]
    assert skills == {"guns": 2}


def test_a_name_may_hold_a_full_stop():
    scenario = load(edited("Lookout", "Dr. Bones"), {"dr. bones.stats.speed": 9})
    assert scenario.combatants[-1].stats.speed == 9


def test_zones_and_weapons_can_be_set():
    scenario = load(settings={"zones.back-street.cover": 2, "weapons.revolver.ammo": 5})
    assert (scenario.zones[1].cover, scenario.weapons["revolver"].ammo) == (2, 5)


def test_a_preset_replaces_what_presets_set_and_keeps_other_numbers():
    rules = load(
        edited("step_cost", 'harm = "pools"\nstep_cost'), {"rules.preset": "farwest"}
    ).rules
    assert (rules.harm, rules.attack_edge, rules.step_cost) == ("stress", 0, 3)


def test_a_preset_does_not_undo_a_setting_typed_before_it():
    rules = load(settings={"rules.flow": "interrupts", "rules.preset": "wild"}).rules
    assert (rules.harm, rules.flow) == ("pools", "interrupts")


def test_an_opening_can_be_taken_away():
    assert load(settings={"opening.kind": "none"}).opening is None


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("sherif.skills.guns", 4, "did you mean 'Sheriff'?"),
        ("rustler 4.skills.guns", 4, "unknown name 'rustler 4'"),
        ("zones.gaol.cover", 1, "unknown zone 'gaol'"),
        ("step_cost", 4, "as in rules.KEY"),
        ("rules..step_cost", 4, "a key is like"),
        ("rules.stepcost", 4, "did you mean 'step_cost'?"),
        ("sheriff.guns", 4, "it belongs under skills"),
        ("sheriff.weapons.knife", 1, "weapons is not a table"),
        ("sheriff.skills.guns", 9, "(after setting sheriff.skills.guns): combatants[0].skills"),
        ("name", "caf\udce9", "is not UTF-8"),
    ],
)
def test_a_bad_setting_is_named(key, value, message):
    assert message in refusal(settings={key: value})


def test_every_key_that_cannot_be_set_is_reported():
    assert len(refusal(settings={"nobody.zone": "jail", "zones.gaol.cover": 1}).splitlines()) == 2
