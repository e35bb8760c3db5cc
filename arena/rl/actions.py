"""Numbering every option that a scenario could offer, so that an action always means one thing.

Trained policies depend on the order, so a built-in action keeps its number and new ones go last.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, product

from sixgun.engine import Option, Request, Scenario
from sixgun.engine.model.sheet import SEVERITIES, SHOWDOWN_STEPS
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.option_kinds import OptionKind
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, Action
from sixgun.engine.rules.actions.base import OptionField
from sixgun.engine.rules.mechanics import traits_of

from .slots import Slots

_SUBJECTS = ("target", "ally", "zone", "prop")
_PLAIN: tuple[OptionKind, ...] = (
    "pass",
    "play",
    "bank",
    "shoot",
    "wait",
    "back_down",
    "accept",
    "refuse",
)


class Actions:
    """One seat's actions. Aspects get their names in play, so invocations go by their order."""

    def __init__(self, scenario: Scenario, slots: Slots) -> None:
        self.meanings = (
            *_always(),
            *_about_others(scenario, slots),
            *_about_the_field(scenario),
            *_about_aspects(scenario),
            *_watches(scenario),
            *_about_props(scenario),
            *_about_initiative(scenario),
            *_granted(scenario, slots),
        )
        self._numbers = {option: number for number, option in enumerate(self.meanings)}

    def legal(self, request: Request) -> dict[int, Option]:
        numbers = self._numbers
        if request.kind != "invoke":
            return {numbers[option]: option for option in request.options}
        legal = {}
        met: Counter[tuple[str, bool | None]] = Counter()
        for option in request.options:
            meaning = option
            if option.kind == "invoke":
                met[option.effect, option.free] += 1
                meaning = _invocation(met[option.effect, option.free], option.effect, option.free)
            legal[numbers[meaning]] = option
        return legal


def _always() -> Iterator[Option]:
    yield from (action.option() for action in _about(None) if not action.fields)
    yield from map(Option, _PLAIN)
    for count in range(len(SEVERITIES) + 1):
        yield from (Option("absorb", consequences=each) for each in combinations(SEVERITIES, count))
    yield from (Option("finish", how=how) for how in ("knocked_out", "out_of_action", "killed"))
    yield from (Option("drain", pool=pool) for pool in ("brain", "belly"))
    yield from (Option("call", step=step) for step in SHOWDOWN_STEPS)
    yield from (Option("stare", skill=skill) for skill in ("intimidation", "resolve"))
    yield from (Option("place", on=whom) for whom in ("self", "foe"))


def _about(subject: OptionField | None) -> list[Action]:
    """The actions that are about an enemy, an ally, a zone or a prop; or about none of those."""
    found = [action for action in ACTIONS.values() if _subject_of(action) == subject]
    found = [it for it in found if not (it.holds_a_shot or it.granted_as)]  # Numbered apart.
    found.sort(key=lambda action: action.kind in EXTRAS)
    return sorted(found, key=lambda action: bool(action.secret))


def _subject_of(action: Action) -> OptionField | None:
    for field in action.fields:
        if field in _SUBJECTS:
            return field
    return None


def _options(action: Action, weapon: Weapon | None, **subject: str) -> Iterator[Option]:
    """Its options about one subject: those with this weapon, or with none."""
    if ("weapon" in action.fields) != bool(weapon) or (weapon and not action.takes(weapon)):
        return
    counts = range(1, weapon.rof + 1) if weapon and "shots" in action.fields else [0]
    for shots, trick in product(counts, action.tricks or [""]):
        yield action.option(
            weapon=weapon.name if weapon else "", shots=shots, trick=trick, **subject
        )


def _about_others(scenario: Scenario, slots: Slots) -> Iterator[Option]:
    weapons = [*scenario.weapons.values(), None]
    standoff = scenario.opening is not None and scenario.opening.kind == "standoff"
    for enemy, weapon, action in product(slots.enemies, weapons, _about("target")):
        for option in _options(action, weapon, target=enemy):
            yield option
            if standoff and action.aimed and weapon and weapon.is_gun:
                yield replace(option, kind="point")
    for ally, weapon, action in product(slots.allies, weapons, _about("ally")):
        yield from _options(action, weapon, ally=ally)


def _about_the_field(scenario: Scenario) -> Iterator[Option]:
    about_nothing, about_zones = _about(None), _about("zone")
    for weapon in [None, *scenario.weapons.values()]:
        for action in about_nothing if weapon else ():
            yield from _options(action, weapon)
        for action, zone in product(about_zones, scenario.zones):
            yield from _options(action, weapon, zone=zone.name)


def _most_aspects(scenario: Scenario) -> int:
    sheets = scenario.combatants
    most = len(SEVERITIES) + len(SHOWDOWN_STEPS) + sum(len(it.tricks) for it in ACTIONS.values())
    most += max(len(sheet.aspects) for sheet in sheets)
    return most + max(len(zone.aspects) for zone in scenario.zones)


def _invocations(most: int) -> Iterator[Option]:
    for effect, free, place in product(("bonus", "reroll"), (True, False), range(1, most + 1)):
        yield _invocation(place, effect, free)


def _about_initiative(scenario: Scenario) -> Iterator[Option]:
    """Without stress, fate points can still be spent on a roll for the order."""
    traits = traits_of(scenario.rules)
    in_the_zones = any(zone.aspects for zone in scenario.zones)
    can_invoke = any(
        sheet.stats.fate_points and (sheet.aspects or in_the_zones) for sheet in scenario.combatants
    )
    if traits.uses_fate and not traits.stress and can_invoke:
        yield from _invocations(_most_aspects(scenario))


def _about_aspects(scenario: Scenario) -> Iterator[Option]:
    sheets, most = scenario.combatants, _most_aspects(scenario)
    if traits_of(scenario.rules).stress:
        yield from _invocations(most)
    if scenario.opening and scenario.opening.kind == "showdown":
        most_fate = min(most, max(sheet.stats.fate_points for sheet in sheets))
        for tags, fate in product(range(len(SHOWDOWN_STEPS)), range(most_fate + 1)):
            yield Option("fire", tags=tags, fate=fate)


def _watches(scenario: Scenario) -> Iterator[Option]:
    actions = [it for it in ACTIONS.values() if it.holds_a_shot and not it.granted_as]
    if scenario.rules.watch:
        for action, weapon, zone in product(actions, scenario.weapons.values(), scenario.zones):
            yield from _options(action, weapon, zone=zone.name)


def _about_props(scenario: Scenario) -> Iterator[Option]:
    weapons = [None, *scenario.weapons.values()]
    for prop, weapon, action in product(scenario.props, weapons, _about("prop")):
        yield from _options(action, weapon, prop=prop.name)


def _granted(scenario: Scenario, slots: Slots) -> Iterator[Option]:
    kinds = {perk.grants for sheet in scenario.combatants for perk in sheet.perks}
    for action in [action for kind, action in ACTIONS.items() if kind in kinds]:
        most_shots = max(action.fixed_shots, *(it.rof for it in scenario.weapons.values()))
        values: dict[OptionField, Iterable[object]] = {
            "target": slots.enemies,
            "ally": slots.allies,
            "zone": [zone.name for zone in scenario.zones],
            "prop": [prop.name for prop in scenario.props],
            "weapon": [name for name, weapon in scenario.weapons.items() if action.takes(weapon)],
            "shots": range(1, most_shots + 1),
            "trick": action.tricks,
        }
        for chosen in product(*(values[field] for field in action.fields)):
            yield action.option(**dict(zip(action.fields, chosen, strict=True)))


def _invocation(place: int, effect: str, free: bool | None) -> Option:
    return Option("invoke", aspect=f"#{place}", effect=effect, free=free)
