import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixgun.agents.presentation.choices import label_of
from sixgun.agents.presentation.names import letters
from sixgun.agents.text.typed import example, meant_by
from sixgun.engine.phrases import describe
from support.corral import game_of, melee, requests_of

FIGHTS = st.sampled_from(
    [
        ("frontier", "showdown"),
        ("farwest", None),
        ("wild", "standoff"),
        ("wild", "duel"),
        ("staircase", None),
    ]
)


def a_turn():
    game = game_of(
        {"name": "Ada", "side": "law", "stats": {"scramble": 20}, "weapons": ["revolver", "knife"]},
        {"name": "The Rustler", "side": "gang"},
        {"name": "Bandit", "side": "gang", "zone": "back alley", "count": 2},
        {"name": "Zoë", "side": "gang", "zone": "back alley"},
        rules={"preset": "wild"},
        zones=[{"name": "street"}, {"name": "back alley"}],
    )
    return game.pending[0]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("shoot rustler", ["attack The Rustler (revolver)"]),
        ("  SHOOT at the Rustler! ", ["attack The Rustler (revolver)"]),
        ("sh ru twice", ["attack The Rustler (revolver, 2 shots)"]),
        ("attack rustler with knife", ["attack The Rustler (knife)"]),
        ("punch rustler", ["attack The Rustler (fists)"]),
        ("shoot ZOË", ["attack Zoë (revolver)"]),
        ("shoot bandit 2", ["attack Bandit 2 (revolver)"]),
        ("shoot bandit 1 2", ["attack Bandit 1 (revolver, 2 shots)"]),
        ("shoot bandit", ["attack Bandit 1 (revolver)", "attack Bandit 2 (revolver)"]),
        ("shoot bandit 3", []),
        ("mo alley", ["move to back alley"]),
        ("go to back-alley", ["move to back alley"]),
        ("step alley", ["step to back alley"]),
        ("defense", ["full defence"]),
        ("full defense", ["full defence"]),
        ("extra shot", ["add an extra shot"]),
        ("rustler", []),
        ("shoot nobody", []),
        ("to", []),
    ],
)
def test_plain_words(line, meant):
    assert [describe(option) for option in meant_by(a_turn(), line)] == meant


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("shoot", ["Dob (winchester)", "Cole (winchester)"]),
        ("shoot dob gun", ["Dob (winchester)"]),
        ("shoot dob with the pistol", ["Dob (revolver)"]),
        ("shoot dob twice", ["Dob (revolver, 2 shots)"]),
        ("shoot a", ["Dob (winchester)"]),
        ("shoot at b with rifle", ["Cole (winchester)"]),
        ("shoot a cole", ["Cole (winchester)"]),
        ("shoot d", ["Dob (winchester)"]),  # Nobody has that letter.
        ("shoot c", []),  # That is Far Off's letter, and not the start of Cole.
    ],
)
def test_the_best_weapon_and_nicknames_and_the_streets_letters(line, meant):
    request = game_of(
        {
            "name": "Ada",
            "side": "law",
            "stats": {"scramble": 20},
            "weapons": ["revolver", "winchester"],
        },
        {"name": "Dob", "side": "gang", "zone": "z2"},
        {"name": "Cole", "side": "gang", "zone": "z2"},
        {"name": "Far Off", "side": "gang", "zone": "z4"},
        rules={"preset": "wild"},
        zones=[{"name": f"z{number}"} for number in range(5)],
    ).pending[0]
    found = meant_by(request, line, letters(request.view))
    assert [describe(option).removeprefix("attack ") for option in found] == meant


def test_a_letter_that_starts_several_verbs_picks_none_of_them():
    assert len(meant_by(a_turn(), "s")) > 1


def first(kind):
    for seed in range(50):
        for request in requests_of(melee("frontier", "showdown", seed), seed, 60):
            if request.kind == kind and len(request.options) >= 8:
                assert request.view
                return request
    raise AssertionError(f"no {kind} request came")


def test_consequences_by_name():
    request = first("absorb")
    for line, taken in [("mild", ("mild",)), ("take major mild", ("mild", "major")), ("no", ())]:
        assert [option.consequences for option in meant_by(request, line)] == [taken]
    assert len(meant_by(request, "take")) > 1
    assert len(meant_by(request, "m")) > 1


def test_stakes_by_number():
    request = first("shot")
    for line, stake in [("fire 0 1", (0, 1)), ("1 fate and 0 tags", (0, 1)), ("fire 1", (1, 0))]:
        assert [(each.tags, each.fate) for each in meant_by(request, line)] == [stake]
    assert meant_by(request, "fire") == [request.default]
    assert meant_by(request, "fire 9 9") == []


@given(FIGHTS, st.integers(0, 999), st.randoms(use_true_random=False), st.text(max_size=12))
def test_what_is_shown_can_be_typed_and_noise_never_picks_an_illegal_option(
    fight, seed, rng, noise
):
    for request in requests_of(melee(*fight, seed, bandits=2), seed, 8):
        option = rng.choice(request.options)
        assert meant_by(request, describe(option).upper()) == [option]
        assert meant_by(request, label_of(request, option)) == [option]
        assert meant_by(request, example(request))
        words = [word[: rng.randint(1, 9)] for word in describe(option).split()]
        words.insert(rng.randint(0, len(words)), noise)
        assert set(meant_by(request, " ".join(words))) <= set(request.options)
