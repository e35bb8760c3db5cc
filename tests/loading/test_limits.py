import pytest

from sixgun.engine.loading.scenario import parse_scenario
from support.documents import EVERY_KEY, edited, every_key, load, refusal


def crowd(combatants, zones):
    return {
        "zones": [{"name": f"zone {number}"} for number in range(zones)],
        "combatants": [
            {"name": f"gun {number}", "side": "ab"[number % 2], "zone": f"Zone_{number % zones}"}
            for number in range(combatants)
        ],
    }


def test_the_largest_scenario_loads():
    scenario = parse_scenario(crowd(500, 200) | {"rules": {"max_rounds": 10_000}})
    assert (len(scenario.combatants), len(scenario.zones)) == (500, 200)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (crowd(501, 1), "scenario: combatants: 501 items are more than the limit of 500"),
        (crowd(9, 201), "scenario: zones: 201 items are more than the limit of 200"),
        (
            crowd(2, 1) | {"weapons": {f"gun {number}": {} for number in range(201)}},
            "scenario: weapons: there are more than the limit of 200",
        ),
    ],
)
def test_one_too_many_is_the_only_complaint(document, message):
    assert refusal(document) == message


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("count = 3", "count = 499", "more combatants than the limit of 500"),
        ("count = 3", "count = 1_000_000_000_000", "from 1 to 500"),
        ("count = 3", "count = 1e308", "from 1 to 500"),
        ("count = 3", "count = nan", "from 1 to 500"),
        ("count = 3", "count = 0x" + "f" * 900, "not a number that large"),
        ("count = 3", "count = [0x" + "f" * 9000 + "]", "far too large"),
        ("count = 3", "count = " + "9" * 9000, "far too large"),
        ("step_cost = 3", "max_rounds = 10_001", "from 1 to 10000"),
        ('"Lookout"', f'"{"x" * 101}"', "a name has 1 to 100 characters"),
        ('"Rustler"', f'"{"x" * 100}"', "with its number, this is over 100 characters"),
        ('["Deep shadow"]', str(["x"] * 21), "more than the limit of 20"),
        ('["buffalo-rifle"]', str(["knife"] * 9000), "more than the limit of 20"),
        ("[3, 6]", str([3] * 10_001), "more than the limit of 10000"),
        ("[3, 6]", "[" * 50_000 + "]" * 50_000, "nested too deeply"),
        ("[3, 6]", "{ a = " * 50_000 + "1" + "}" * 50_000, "nested too deeply"),
        ("d6", "a." * 100_000 + "a", "nested too deeply"),
    ],
    ids=lambda text: text[:24],
)
def test_input_past_a_limit_is_refused_in_a_few_words(clean, typed, message):
    refused = refusal(edited(clean, typed))
    assert message in refused
    assert len(refused) < 1000


def test_a_file_may_be_one_megabyte_and_no_more():
    full = EVERY_KEY + "#" * (1_000_000 - len(EVERY_KEY))
    assert load(full) == load()
    assert "larger than the limit of 1 MB" in refusal(full + "#")


def test_a_flood_of_mistakes_is_cut_short():
    lines = refusal(every_key() | {f"key {number}": 1 for number in range(5000)}).splitlines()
    assert (len(lines), lines[-1]) == (51, "scenario: and perhaps more")


def test_singling_out_one_of_a_count_cannot_multiply_a_large_block():
    text = edited("count = 3", f"count = 400\naspects = {['x'] * 5000}")
    assert "over the limit of 1 MB" in refusal(text, {"rustler 7.zone": "jail"})
