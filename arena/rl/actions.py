"""Numbering every option that a scenario could offer, so that an action always means one thing."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from sixgun.engine import Option, Request, Scenario
from sixgun.engine.model.sheet import SEVERITIES, SHOWDOWN_STEPS

from .roster import Roster

_TRICKS = ("aim", "rattle", "trip")
_PLAIN = (
    *("defend", "bandage", "flee", "surrender", "steady", "extra_shot", "pass", "play", "bank"),
    *("shoot", "wait", "back_down", "accept", "refuse"),
)
_MOST_MARKS = len(SEVERITIES) + len(_TRICKS) + len(SHOWDOWN_STEPS)


class Actions:
    """One seat's actions. Aspects get their names in play, so invocations go by their order."""

    def __init__(self, scenario: Scenario, roster: Roster) -> None:
        self.meanings = (
            *_always(),
            *_about_others(scenario, roster),
            *_about_the_field(scenario),
            *_about_aspects(scenario),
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
    yield from map(Option, _PLAIN)
    for count in range(len(SEVERITIES) + 1):
        yield from (Option("absorb", consequences=each) for each in combinations(SEVERITIES, count))
    yield from (Option("finish", how=how) for how in ("knocked_out", "out_of_action", "killed"))
    yield from (Option("drain", pool=pool) for pool in ("brain", "belly"))
    yield from (Option("call", step=step) for step in SHOWDOWN_STEPS)
    yield from (Option("stare", skill=skill) for skill in ("intimidation", "resolve"))
    yield from (Option("place", on=whom) for whom in ("self", "foe"))


def _about_others(scenario: Scenario, roster: Roster) -> Iterator[Option]:
    weapons = [weapon for weapon in scenario.weapons.values() if not weapon.thrown]
    standoff = scenario.opening is not None and scenario.opening.kind == "standoff"
    for enemy in roster.enemies:
        for weapon in weapons:
            for shots in range(1, weapon.rof + 1):
                yield Option("attack", target=enemy, weapon=weapon.name, shots=shots)
                if standoff and weapon.is_gun:
                    yield Option("point", target=enemy, weapon=weapon.name, shots=shots)
        yield Option("intimidate", target=enemy)
        yield from (Option("maneuver", target=enemy, trick=trick) for trick in _TRICKS)
    for ally, weapon in product(roster.allies, weapons):
        if weapon.is_gun:
            yield Option("cover", ally=ally, weapon=weapon.name)


def _about_the_field(scenario: Scenario) -> Iterator[Option]:
    zones = [zone.name for zone in scenario.zones]
    for kind, zone in product(("move", "step", "sneak"), zones):
        yield Option(kind, zone=zone)
    for weapon in scenario.weapons.values():
        if weapon.is_gun:
            yield Option("reload", weapon=weapon.name)
            yield Option("quick_reload", weapon=weapon.name)
        if weapon.spray_bonus is not None:
            yield from (Option("spray", zone=zone, weapon=weapon.name) for zone in zones)
        if weapon.thrown:
            for zone, sticks in product(zones, range(1, weapon.rof + 1)):
                yield Option("throw", zone=zone, weapon=weapon.name, shots=sticks)


def _about_aspects(scenario: Scenario) -> Iterator[Option]:
    sheets = scenario.combatants
    most = _MOST_MARKS + max(len(sheet.aspects) for sheet in sheets)
    most += max(len(zone.aspects) for zone in scenario.zones)
    if scenario.rules.harm == "stress":
        for effect, free, place in product(("bonus", "reroll"), (True, False), range(1, most + 1)):
            yield _invocation(place, effect, free)
    if scenario.opening and scenario.opening.kind == "showdown":
        most_fate = min(most, max(sheet.stats.fate_points for sheet in sheets))
        for tags, fate in product(range(len(SHOWDOWN_STEPS)), range(most_fate + 1)):
            yield Option("fire", tags=tags, fate=fate)


def _invocation(place: int, effect: str, free: bool | None) -> Option:
    return Option("invoke", aspect=f"#{place}", effect=effect, free=free)
