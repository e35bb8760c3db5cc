"""Pages to read between choices: the goal, the ground, and a closer look at anything on it."""

from collections.abc import Mapping
from typing import Literal

import attrs

from sixgun.engine import Portrait, View
from sixgun.engine.model.field import Zone, how_far
from sixgun.engine.model.sheet import Mark
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.rules.effects import prop_line
from sixgun.engine.rules.objectives.kinds import aim_of
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import fold, spaced, unknown

from .board import distances_from_me, figure_of, in_order, initiative_name
from .board_words import figure_line
from .scene_words import objective_line, scene_lines

_NO_HABITS: Mapping[str, str] = {}


@attrs.frozen
class Paragraph:
    """One paragraph of a page. As a string it is a plain line."""

    text: str
    lead: str = ""  # Words that head it and stand out, such as "Skills:".
    indent: int = 0
    role: Literal["plain", "title", "aside"] = "plain"
    about: str = ""  # The combatant whom it describes, if any.

    def __str__(self) -> str:
        return "  " * self.indent + " ".join(filter(None, [self.lead, self.text]))


def title(text: str) -> Paragraph:
    return Paragraph(text, role="title")


def item(text: str) -> Paragraph:
    return Paragraph(text, indent=1)


def how_to_win(view: View) -> str:
    ours = [it for it in view.objectives if it.side == view.me.side and it.status == "open"]
    if owed := [aim_of(each) for each in ours if each.is_owed]:
        return f"To win, {', and '.join(owed)}."
    ways = [aim_of(each) for each in ours if each.kind != "protect"]
    for trigger in view.triggers:
        if trigger.when.round and trigger.win == view.me.side:
            ways.append(f"last until round {trigger.when.round}")
    ways += [f"use the {it.name}" for it in view.props if it.use and it.use.win == view.me.side]
    if runners := [each for each in (view.me, *view.allies) if each.goal == "escape"]:
        ways.append(f"get {runners[0].name} to an exit to flee")
    return f"To win, {', or '.join([*ways, 'be the last side standing'])}."


def goal_of(view: View) -> list[Paragraph]:
    objectives = [item(objective_line(each)) for each in view.objectives]
    return [title(f"You are {view.me.name}. {how_to_win(view)}"), *objectives]


def look(view: View, typed: str, habits: Mapping[str, str] = _NO_HABITS) -> list[Paragraph]:
    """The page for whatever these words name or, with no words, for the whole fight."""
    if not typed:
        return _overview(view, habits)
    wanted = fold(typed).removeprefix("at_")
    if wanted in ("me", "self", "@"):
        return sheet_of(view, view.me)

    def is_meant(name: str) -> bool:
        return f"_{wanted}" in f"_{fold(name)}"

    people = [each for each in view.everybody if fold(each.name) == wanted]
    people = people or [each for each in view.everybody if is_meant(each.name)]
    page = [line for each in people for line in sheet_of(view, each) + _habit(each, habits)]
    page += [zone_paragraph(view, zone) for zone in view.zones if is_meant(zone.name)]
    page += [item(prop_line(prop)) for prop in view.props if is_meant(prop.name)]
    names = [each.name for each in view.everybody] + [zone.name for zone in view.zones]
    names += [prop.name for prop in view.props]
    return page or [Paragraph(unknown("name", typed, names))]


def _overview(view: View, habits: Mapping[str, str]) -> list[Paragraph]:
    page = [title("The ground"), *(zone_paragraph(view, zone) for zone in view.zones)]
    if scene := [item(line) for line in scene_lines(view)]:
        page += [title("How things stand"), *scene]
    page.append(title("Who is here, fastest first (`look NAME` for a whole sheet)"))
    for each in in_order(view):
        page.append(_combatant(view, each, indent=1))
        page += [Paragraph(_mark(view, mark), indent=2) for mark in each.marks]
        if each.standing:
            page += _habit(each, habits)
    return page


def _combatant(view: View, who: Portrait, indent: int = 0) -> Paragraph:
    line = figure_line(figure_of(view, who), initiative_name(view))
    return Paragraph(line, indent=indent, about=who.name)


def _habit(who: Portrait, habits: Mapping[str, str]) -> list[Paragraph]:
    return [Paragraph(habits[who.name], lead="Habit:", indent=1)] if who.name in habits else []


def zone_paragraph(view: View, zone: Zone) -> Paragraph:
    distance = distances_from_me(view).get(zone.name)
    facts = [] if distance is None else [how_far(distance) if distance else "you are here"]
    facts.append(f"cover {zone.cover}" if zone.cover else "no cover")
    if zone.exit:
        facts.append("an exit")
    if zone.blocks_sight:
        facts.append("blocks sight")
    if zone.links:
        facts.append(f"joins {', '.join(zone.links)}")
    if props := [prop.name for prop in view.props if prop.zone == zone.name]:
        facts.append(f"has the {', the '.join(props)}")
    facts += [f"watched by {watch.actor}" for watch in view.watches if watch.zone == zone.name]
    facts += [f'"{aspect.name}"' for aspect in zone.aspects]
    return Paragraph("; ".join(facts), lead=f"{zone.name}:", indent=1)


def tag_on(view: View, mark: Mark) -> str:
    if mark.tag is None:
        return ""
    return "your tag" if mark.tag == view.me.side else "their tag"


def _mark(view: View, mark: Mark) -> str:
    return f'"{mark.name}" ({", ".join(filter(None, (mark.source, tag_on(view, mark))))})'


def _weapon(weapon: Weapon) -> str:
    reach = ", ".join(f"{modifier:+}" for modifier in weapon.range)
    facts = [f"to hit by distance from 0: {reach}" if len(weapon.range) > 1 else "same zone only"]
    if weapon.bonus:
        facts.append(f"damage {weapon.bonus:+}")
    return f"{weapon.name} ({'; '.join(facts)})"


def best_first(skills: Mapping[str, int]) -> list[str]:
    ranked = sorted(skills.items(), key=lambda skill: -skill[1])
    return [f"{spaced(skill)} {rank:+}" for skill, rank in ranked if rank]


def sheet_of(view: View, who: Portrait) -> list[Paragraph]:
    return [_combatant(view, who), *sheet_facts(view, who)]


def sheet_facts(view: View, who: Portrait) -> list[Paragraph]:
    stats = who.stats
    parts = {
        "Skills": best_first(who.skills),
        "Stats": [
            f"{stat} {value}"
            for stat in ("speed", "scramble", "armour", "drinks", "cocaine", "honor", "filth")
            if (value := getattr(stats, stat))
        ],
        "Weapons": [_weapon(view.weapons[name]) for name in who.weapons],
        "Aspects": [f'"{aspect.name}"' for aspect in who.sheet_aspects]
        + [_mark(view, mark) for mark in who.marks],
        "Perks": [f"{perk.name} ({effect_of(perk)})" for perk in who.perks],
        "Goal": [who.goal] if who.goal else [],
    }
    return [
        Paragraph(", ".join(items), lead=f"{heading}:", indent=1)
        for heading, items in parts.items()
        if items
    ]
