"""A ruleset: its three choices, and every number that the rules use, with its allowed range."""

from typing import Annotated

from msgspec import Meta

from .keyed import Keyed

Cost = Annotated[int, Meta(ge=1, le=100)]
Amount = Annotated[int, Meta(ge=0, le=20)]
Penalty = Annotated[int, Meta(ge=-20, le=0)]
Damage = Annotated[int, Meta(ge=1, le=100)]
Days = Annotated[int, Meta(ge=0, le=3650)]

MAX_ROUNDS = 10_000
MAX_EXTRAS = 100


class Rules(Keyed, frozen=True, cache_hash=True):
    preset: str = "frontier"
    initiative: str = "scramble"
    flow: str = "interrupts"
    harm: str = "stress"
    max_rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 50
    beaten_can_win: bool = False
    fallen_act: bool = False

    # Scramble
    armour_penalty: Penalty = -1
    drink_penalty: Penalty = -1
    cocaine_bonus: Amount = 2
    step_cost: Cost = 2
    steady_cost: Cost = 2
    steady_bonus: Amount = 1
    max_steady: Amount = 2
    extra_shot_cost: Cost = 3
    quick_reload_cost: Cost = 2
    max_extras: Annotated[int, Meta(ge=0, le=MAX_EXTRAS)] = 20
    winded_endurance: Damage = 1

    # Actions
    volley_penalty: Penalty = -1
    covering_fire_penalty: Penalty = -1
    suppressed_penalty: Penalty = -2
    full_defence_bonus: Amount = 2
    max_unseen: Annotated[int, Meta(ge=0, le=MAX_ROUNDS)] = 3
    ambush_bonus: Amount = 2
    charge_blow: bool = True
    watch: bool = True
    swing: bool = True
    swing_penalty: Penalty = -1
    blast_bonus: Amount = 3

    # Stress
    attack_edge: Annotated[int, Meta(ge=-20, le=20)] = 2
    weapon_stress: bool = True
    mild_reduction: Damage = 2
    major_reduction: Damage = 4
    severe_reduction: Damage = 6
    invoke_bonus: Amount = 2
    spin_threshold: Amount = 3
    spin_bonus: Amount = 1
    intimidate_range: Amount = 1
    rattle_range: Amount = 1

    # Pools
    shot_target: Annotated[int, Meta(ge=-20, le=100)] = 5
    bleed_damage: Damage = 1

    # Endurance
    card_target: Annotated[int, Meta(ge=-20, le=100)] = 8
    picture_value: Amount = 10
    number_damage: Damage = 1
    picture_damage: Damage = 2
    many_knocks_out: bool = True

    # Openings
    first_shot_bonus: Amount = 2
    max_beats: Annotated[int, Meta(ge=1, le=1000)] = 6
    first_shot_filth: Amount = 1
    duel_honor: Amount = 1
    refusal_honor: Penalty = -1
    staredown_resolve_bonus: Amount = 2

    # Between fights
    major_days: Days = 3
    severe_days: Days = 21


PRESETS = {
    rules.preset: rules
    for rules in (
        Rules("frontier", "scramble", "interrupts", "stress"),
        Rules("farwest", "alertness", "turns", "stress", attack_edge=0, weapon_stress=False),
        Rules("wild", "scramble", "turns", "pools", first_shot_bonus=0, charge_blow=False),
        Rules("staircase", "cards", "interrupts", "endurance"),
    )
}
SET_BY_PRESET = (
    "initiative",
    "flow",
    "harm",
    "attack_edge",
    "weapon_stress",
    "first_shot_bonus",
    "charge_blow",
)

# Raised whenever a change makes the same scenario, seed and answers give a different fight.
RULES_VERSION = 3
# Each change is a key, so an earlier version is today's rules with other defaults.
_BEFORE_VERSION_3 = {"beaten_can_win": True, "fallen_act": True, "max_extras": MAX_EXTRAS}
EARLIER_DEFAULTS: dict[int, dict[str, int]] = {
    1: {
        **_BEFORE_VERSION_3,
        "watch": False,
        "swing": False,
        "many_knocks_out": False,
        "charge_blow": True,
        "first_shot_bonus": 2,
    },
    2: _BEFORE_VERSION_3,
}
