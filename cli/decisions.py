"""Decisions as `why` and `replay --ask` print them."""

from collections.abc import Iterator
from textwrap import indent

from sixgun.agents.presentation.scene_words import scene_lines
from sixgun.agents.testing import Decision
from sixgun.engine import Option, Portrait, View
from sixgun.engine.events import Decided, Fault
from sixgun.engine.model.field import how_far
from sixgun.engine.phrases import describe
from sixgun.engine.words import counted, spaced

from .charts import say_table
from .output import say


def heading(round: int, actor: str, kind: str, agent: str = "") -> str:
    when = f"Round {round}" if round else "Opening"
    return f"{when}, {actor}{f' ({agent})' if agent else ''}: {spaced(kind)}"


def say_choice(label: str, choice: Option, notes: tuple[str, ...], fault: Fault | None) -> None:
    say(f"  {label}: {describe(choice)}")
    for note in notes:
        say(indent(note, "    "))
    if fault:
        forfeit = ", and the seat surrendered" if fault.forfeits else ""
        say(f"    That is the default, after a fault ({fault.cause}){forfeit}:")
        say(indent(fault.detail, "      "))


def choice_as_data(made: Decision | Decided, fault: Fault | None) -> dict[str, object]:
    problem = fault and {"cause": fault.cause, "detail": fault.detail}
    return {"choice": made.choice, "notes": made.notes, "fault": problem}


def say_view(view: View) -> None:
    rows = [
        [person.name, _relation(view, person), _whereabouts(view, person), _state(view, person)]
        for person in view.everybody
    ]
    say_table(rows, "<<<<")
    for line in scene_lines(view):
        say(f"  {line}")
    for declared in view.declared:
        say(f"  {declared.actor} has declared: {describe(declared.action)}")
    if question := ", ".join(_question(view)):
        say(f"  At issue: {question}")


def say_options(decision: Decision) -> None:
    rows = []
    for option in decision.options:
        odds = decision.view.odds(option)
        chance = f"{odds.chance:.0%}" if odds.chance or option.target else ""
        remark = "the default" if option == decision.default else ""
        rows.append([">" if option == decision.choice else " ", describe(option), chance, remark])
    say_table(rows, "<<><")


def _relation(view: View, person: Portrait) -> str:
    if person is view.me:
        return "himself"
    return "ally" if person.side == view.me.side else "enemy"


def _whereabouts(view: View, person: Portrait) -> str:
    if not person.standing:
        return spaced(person.status)
    if person.is_waiting:
        return "offstage"
    if person.zone is None:
        return f"due in round {person.arrives}" if person.arrives > max(view.round, 1) else "unseen"
    cover = view.field.zones[person.zone].cover
    parts = [person.zone, f"cover {cover}" if cover else ""]
    if person.distance:
        parts.append(how_far(person.distance))
    return ", ".join(filter(None, parts))


def _state(view: View, person: Portrait) -> str:
    if not person.standing:
        return ""
    parts = [f"vigour {person.vigour:.0%}", *person.consequences]
    parts += [f"{weapon} {rounds}" for weapon, rounds in person.ammo.items()]
    if view.uses_scramble and view.round:
        parts.append(f"Scramble {person.scramble}")
    if person.fate_points and view.uses_stress:
        parts.append(counted(person.fate_points, "fate point"))
    if person.pointing:
        parts.append(f"pointing at {person.pointing.target}")
    signs = {
        "bleeding": person.bleeding,
        "full defence": person.defending,
        "unseen": person.secrets and person.secrets.hiding,
    }
    return ", ".join(parts + [word for word, is_so in signs.items() if is_so])


def _question(view: View) -> Iterator[str]:
    situation = view.situation
    if situation.role:
        yield f"his {situation.role} roll"
    if situation.stress is not None:
        yield f"a hit of {situation.stress} on {situation.track}"
    if situation.opponent:
        yield f"against {situation.opponent}"
    if situation.margin is not None:
        yield f"margin {situation.margin:+}, dice {situation.dice or 0:+}"
    if situation.beat is not None:
        yield f"beat {situation.beat}"
    if situation.excess is not None:
        yield f"{situation.excess} excess Scramble"
