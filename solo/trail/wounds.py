"""Consequences between fights. Each heals on its own clock, in the saddle as well as in bed."""

from collections.abc import Iterable

from sixgun.engine.model.ruleset import Rules
from sixgun.engine.model.sheet import SEVERITIES, Mark, Severity
from sixgun.engine.records import replace

from .ride import Line, Ride, Wound
from .trail import Trail


def heals_on(wound: Wound, rules: Rules) -> int | None:
    """The day; None for a mild one, which takes one whole scene however long that is."""
    days = {"major": rules.major_days, "severe": rules.severe_days}.get(wound.severity)
    return None if days is None else wound.day + days


def suffer(trail: Trail, ride: Ride, severity: Severity) -> None:
    """Take a consequence that he has room for. One that he has already starts its clock again."""
    slots = trail.character(ride.character).sheet.stats.consequence_slots
    if severity in SEVERITIES[:slots]:
        old = _take_off(ride, severity)
        ride.wounds.append(Wound(severity, ride.day, ride.scene, old.name if old else ""))


def name_wounds(ride: Ride, marks: Iterable[Mark]) -> None:
    """Keep the names that a fight has given his consequences."""
    names = {mark.source: mark.name for mark in marks}
    ride.wounds = [replace(it, name=names.get(it.severity, it.name)) for it in ride.wounds]


def heal(ride: Ride, severity: Severity) -> None:
    if wound := _take_off(ride, severity):
        ride.page.append(Line(f"Your {wound.in_words} has healed.", "change"))


def _take_off(ride: Ride, severity: Severity) -> Wound | None:
    found = next((wound for wound in ride.wounds if wound.severity == severity), None)
    ride.wounds = [wound for wound in ride.wounds if wound.severity != severity]
    return found


def pass_days(ride: Ride, days: int, rules: Rules) -> None:
    ride.day += days
    for wound in list(ride.wounds):
        day = heals_on(wound, rules)
        if day is not None and day <= ride.day:
            heal(ride, wound.severity)


def will_heal_with_the_scene(ride: Ride) -> bool:
    """Whether he brought a mild consequence into this scene, and so is carrying it through one."""
    return any(wound.severity == "mild" and wound.scene < ride.scene for wound in ride.wounds)


def end_scene(ride: Ride) -> None:
    if will_heal_with_the_scene(ride):
        heal(ride, "mild")
    ride.scene += 1


def rests_worth_taking(ride: Ride, journey_days: int, rules: Rules) -> dict[int, list[Severity]]:
    """For each rest that would mend something more by the next stop: its days, and all it mends."""
    needs: dict[Severity, int] = {}
    for wound in ride.wounds:
        day = heals_on(wound, rules)
        days = 1 if day is None else day - ride.day - journey_days
        if days > 0:
            needs[wound.severity] = days
    return {
        days: [each for each in SEVERITIES if each in needs and needs[each] <= days]
        for days in sorted(set(needs.values()))
    }
