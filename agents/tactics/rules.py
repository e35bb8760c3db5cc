"""Reading one rule of a tactics file."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from sixgun.engine import InputError
from sixgun.engine.loading.table import TomlTable
from sixgun.engine.option_kinds import OptionKind, RequestKind
from sixgun.engine.rules.actions import ACTIONS, EXTRAS
from sixgun.engine.words import find, fold, shown, unknown

from .actions import AIMING, RuleAction, rule_actions
from .aims import (
    ARMS,
    DESTINATIONS,
    TARGETS,
    THINGS,
    Aim,
    Destination,
    Preference,
    Requirement,
    place_of_prop,
    prop_named,
    target_named,
    weapon_named,
    zone_named,
)
from .answers import ANSWERS, WITH_AN_OPPONENT
from .conditions import Condition, parse_condition
from .facts import FACTS, FACTS_WITH_A_WEAPON, Fact
from .model import Rule
from .synonyms import FOR_ACTIONS, FOR_PLACES, FOR_PROPS, FOR_RULE_KEYS, FOR_TARGETS, FOR_WEAPONS

Word = TypeVar("Word")

MOST_ITEMS = 20  # In any one list of a rule.
MOST_COMPARISONS = 30
MOST_SHOTS = 100
_AIM_KEYS = ("toward", "away", "weapon", "shots", "trick", "reckless", "zone", "prop")
_SYNONYMS = {"target": FOR_TARGETS, "place": FOR_PLACES, "weapon": FOR_WEAPONS, "prop": FOR_PROPS}


def read_rule(table: TomlTable, kind: RequestKind, number: int) -> Rule | None:
    """None if its action is unknown, though the rest of it is still checked."""
    name = table.name("name")
    table.owner = name and f"the rule {name!r}"
    for synonym, key in FOR_RULE_KEYS.items():
        table.redirect([synonym], f"under the key {key!r}")
    action = _read_action(table, kind)
    aim = _read_aim(table, action)
    has_weapon = aim.arms or (action and action.word in ("reload", "quick_reload"))
    conditions = _read_conditions(table, kind, FACTS_WITH_A_WEAPON if has_weapon else FACTS)
    buys = _read_buys(table, action)
    is_pinned = table.flag("pinned")
    if action is None:
        return None
    _check_keys(table, action, aim)
    has_target = action.party or aim.party or kind in WITH_AN_OPPONENT
    for comparison in [each for condition in conditions for each in condition]:
        if comparison.fact.needs_target and not has_target:
            table.complain("if", f"{shown(comparison.text)}: this rule has no target")
    varying = [each for each in conditions if any(it.fact.varies for it in each)]
    fixed = [each for each in conditions if each not in varying]
    return Rule(
        name or (f"rule {number}" if kind == "turn" else action.word),
        table.place,
        action,
        aim,
        tuple(fixed),
        tuple(varying),
        tuple(buys),
        is_counted=kind == "turn" or bool(name),
        is_pinned=is_pinned,
    )


def _read_action(table: TomlTable, kind: RequestKind) -> RuleAction | None:
    actions = rule_actions() if kind == "turn" else ANSWERS[kind]
    table.require("do", f'"{next(iter(actions))}"')
    typed = table.name("do")
    if kind == "turn" and (extra := find(typed, AIMING)):
        table.complain("do", f'it goes with an attack: do = "attack", buy = ["{extra}"]')
    elif kind == "turn" and typed and not find(typed, actions):
        table.complain("do", unknown("action", typed, actions, _action_synonyms()))
    elif typed:
        return actions.get(table.word("do", actions, "answer"))
    return None


def _action_synonyms() -> dict[str, str]:
    return {word: action.kind for action in ACTIONS.values() for word in action.words} | FOR_ACTIONS


def _read_conditions(
    table: TomlTable, kind: RequestKind, facts: Mapping[str, Fact]
) -> list[Condition]:
    conditions = []
    for text in table.items("if", MOST_ITEMS):
        if not isinstance(text, str):
            table.complain("if", f'expected text in quotes, like "ammo = 0", not {shown(text)}')
            continue
        try:
            conditions.append(parse_condition(text, facts))
        except InputError as error:
            table.complain("if", str(error))
    asked = [each.fact for condition in conditions for each in condition]
    if len(asked) > MOST_COMPARISONS:
        table.complain("if", f"there are more comparisons than the limit of {MOST_COMPARISONS}")
    for fact in asked:
        if fact.only_in and kind not in fact.only_in:
            table.complain("if", f"{fact.name} is known only for {', '.join(fact.only_in)}")
    return conditions


def _read_buys(table: TomlTable, action: RuleAction | None) -> list[OptionKind]:
    buys = table.words("buy", sorted(EXTRAS), "extra", MOST_ITEMS)
    for extra in buys:
        if action and extra not in action.buys:
            instead = f"; it can buy {' or '.join(action.buys)}" if action.buys else ""
            table.complain("buy", f"{extra} is no help to {action.word}{instead}")
    if buys.count("extra_shot") > 1:
        table.complain("buy", "extra_shot can be bought only once a turn")
    return [EXTRAS[each].kind for each in buys]


def _read_aim(table: TomlTable, action: RuleAction | None) -> Aim:
    zone = _read_destination(table, "zone")
    if action and "zone" in action.keys:
        zone = zone or DESTINATIONS["enemy"]
    targets = _words(table, "target", TARGETS, {"named": target_named})
    fires_all = fold(str(table.raw("shots"))) == "all"
    return Aim(
        tuple(each for each in targets if isinstance(each, Requirement)),
        tuple(each for each in targets if isinstance(each, Preference)),
        _read_destination(table, "toward"),
        _read_destination(table, "away"),
        tuple(_words(table, "weapon", ARMS, {"named": weapon_named})),
        MOST_SHOTS if fires_all else table.number("shots", 1, MOST_SHOTS),
        table.word("trick", [it for action in ACTIONS.values() for it in action.tricks], "trick"),
        table.flag("reckless"),
        zone,
        tuple(_words(table, "prop", THINGS, {"named": prop_named})),
    )


def _read_destination(table: TomlTable, key: str) -> Destination | None:
    destinations = _words(table, key, DESTINATIONS, {"zone": zone_named, "prop": place_of_prop})
    if len(destinations) > 1:
        table.complain(key, "expected one place; write a rule for each")
    return destinations[0] if destinations else None


def _words(
    table: TomlTable,
    key: str,
    known: Mapping[str, Word],
    named: Mapping[str, Callable[[str], Word]],
) -> list[Word]:
    """Words of the vocabulary, or names from a scenario, which a prefix tells from misspellings."""
    words = []
    for typed in table.names(key, MOST_ITEMS):
        first, _, name = fold(typed).partition("_")
        if first in named and name:
            words.append(named[first](name))
        elif word := find(typed, known):
            words.append(known[word])
        else:
            prefix = next(iter(named))
            what = "place" if prefix == "zone" else key
            hint = f'for a name in the scenario, write "{prefix} {typed}"'
            table.complain(key, f"{unknown(what, typed, known, _SYNONYMS[what])} ({hint})")
    return words


def _check_keys(table: TomlTable, action: RuleAction, aim: Aim) -> None:
    for key in _AIM_KEYS:
        if key in table and key not in action.keys:
            table.complain(key, f"this doesn't go with {action.word}")
    if action.word in ("move", "step") and not (table.items("toward") or table.items("away")):
        table.complain("", 'say which way, as in toward = "cover" or away = "enemy"')
    party = action.party or aim.party
    if "target" in table and not party:
        unless = ""
        if "toward" in action.keys:
            unless += ' unless it is toward or away from "enemy" or "ally"'
        if "zone" in action.keys:
            unless += ' unless its zone is "enemy" or "ally"'
        table.complain("target", f"{action.word} has no target{unless}")
    for requirement in aim.requirements:
        if requirement.enemies_only and party == "ally":
            table.complain("target", f"{requirement.word!r} picks an enemy, and this needs an ally")
