"""Whatever it is given, the loader refuses it or makes a scenario that can be logged and played."""

from datetime import date
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixgun.arena import open_scenario
from sixgun.engine import Game, InputError
from sixgun.engine.loading.document import as_document
from sixgun.engine.loading.files import bundled, parse_toml
from sixgun.engine.loading.overrides import override_all, parse_value
from sixgun.engine.loading.scenario import parse_scenario
from support.documents import EVERY_KEY, every_key, load

WORDS = [
    *["name", "side", "zone", "zones", "combatants", "rules", "preset", "opening", "kind"],
    *["between", "weapons", "skills", "stats", "start", "count", "group", "links", "ammo", "rof"],
    *["thrown", "spray_bonus", "range", "pointing", "target", "arrives", "unseen", "jokers"],
    *["Sheriff", "Rustler", "Rustler 2", "Lookout", "law", "outlaws", "jail", "back street"],
    *["revolver", "fists", "dynamite", "guns", "duel", "showdown", "none", "wild", "staircase"],
    *["", " ", "_", "a.b", "\x1b[2J", "\udce9", "x" * 100, "e\u0301", "\r\r\n."],
]
KEYS = [
    *["name", "rules", "rules.preset", "opening.kind", "opening.between", "zones", "script.d6"],
    *["zones.jail.name", "zones.jail.links", "weapons.revolver.ammo", "weapons.fists.rof"],
    *["sheriff.name", "sheriff.side", "sheriff.pointing", "sheriff.start.ammo.revolver"],
    *["rustler.count", "rustler 2.group", "rustler 2.weapons", "outlaws.arrives", "law.stats"],
]
SCALARS = [-1, 0, 1, 2, 3, 20, 400, 10**30, 2.5, float("inf"), True, False, None, date(1881, 1, 1)]


def any_value(rng, depth=0):
    shape = rng.random()
    if shape < 0.8 or depth > 2:
        return rng.choice(rng.choice([WORDS, SCALARS]))
    values = [any_value(rng, depth + 1) for _ in range(rng.randrange(3))]
    return values if shape < 0.9 else {rng.choice(WORDS): value for value in values}


def slots_in(value):
    """Every place in a document, as a container and a key or an index."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots_in(value[key])


def mangled(rng):
    document = every_key()
    for _ in range(rng.randint(1, 2)):
        container, key = rng.choice(list(slots_in(document)))
        harm = rng.random()
        if harm < 0.3:
            del container[key]
        elif harm < 0.5 and isinstance(container, dict):
            container[rng.choice(WORDS)] = any_value(rng)
        else:
            container[key] = any_value(rng)
    return document


def with_any_setting(rng):
    document = every_key()
    key = ".".join([rng.choice(KEYS), *rng.choices(WORDS, k=rng.choice([0, 0, 0, 1, 2]))])
    override_all(document, {key: parse_value(str(any_value(rng)))}, "scenario")
    return document


def assert_round_trip(scenario):
    assert (
        parse_scenario(msgspec.json.decode(msgspec.json.encode(as_document(scenario)))) == scenario
    )


def count_accepted(make_document, seeds):
    accepted = 0
    for seed in seeds:
        rng = Random(seed)
        try:
            scenario = parse_scenario(make_document(rng))
        except InputError:
            continue
        accepted += 1
        assert_round_trip(scenario)
        game = Game.start(scenario, seed)
        while game.pending and game.decisions < 30:
            game.answer([rng.choice(request.options) for request in game.pending])
    return accepted


@pytest.mark.parametrize("make_document", [mangled, with_any_setting])
def test_any_document_is_refused_or_sound(make_document):
    assert 10 < count_accepted(make_document, range(800)) < 700


@given(st.integers(0, len(EVERY_KEY)), st.integers(0, 9), st.text(max_size=5))
def test_any_slip_of_the_keyboard_is_refused_or_sound(start, length, typed):
    text = EVERY_KEY[:start] + typed + EVERY_KEY[start + length :]
    try:
        scenario = parse_scenario(parse_toml(text, "fight.toml"), "fight.toml")
    except InputError as error:
        assert str(error).startswith("fight.toml: ")  # noqa: PT017 (either outcome is allowed)
    else:
        assert_round_trip(scenario)


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_scenario_survives_being_logged(name):
    assert_round_trip(open_scenario(name))


def test_every_key_survives_being_logged():
    assert_round_trip(load())
