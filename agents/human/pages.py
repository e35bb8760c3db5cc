"""Pages to read between choices: the help, a closer look, and the story so far."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from sixgun.engine import Portrait, View
from sixgun.engine.model.field import Zone, how_far
from sixgun.engine.model.sheet import Mark
from sixgun.engine.model.weapons import Weapon
from sixgun.engine.narration import Passage
from sixgun.engine.rules.effects import prop_line
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import fold, spaced, unknown

from .names import PROP, WATCHED, colour_of
from .roster import distances_from_me, in_a_line, in_order
from .scene_words import objective_line, scene_lines
from .story import styled

_COMMANDS = (
    ("3", "take that choice; or find it with the arrows, then Enter"),
    ("shoot NAME", "or say it: `mo al`, `shoot b`, `step al, then shoot b`"),
    ("Tab, Ctrl-P", "complete what you are typing; bring back an earlier line"),
    ("watch ZONE", "hold a shot for the first enemy in or out"),
    ("hint", "a good player's whole turn, and its odds; `ok` plays it"),
    ("posse", "play your whole side, or give orders: `order NAME hold`"),
    ("look [NAME]", "the ground and everybody on it, or one sheet, zone or prop"),
    ("rules [TOPIC]", "how this works; `rules forecasts` explains the risks"),
    ("story", "all that has happened so far"),
    ("undo", "go back to your last decision, with the same dice"),
    ("ask all", "be asked even the small questions; `ask less` stops that"),
    ("save fate", "be asked about aspects only for a free tag or a knockout"),
    ("quit", "leave; the fight is saved, as it is after Ctrl-C"),
)
_PROP_COMMAND = ("take PROP", "or `use` it, or `shoot` it; `look PROP` says what it does")
_NO_HABITS: Mapping[str, str] = {}


def title(text: str) -> Text:
    return Text(text, "bold yellow")


def help_page(view: View) -> list[Text]:
    goal = "be the last side standing"
    if runners := [each for each in (view.me, *view.allies) if each.goal == "escape"]:
        goal = f"get {runners[0].name} to an exit to flee, or {goal}"
    page = [title(f"You are {view.me.name}. To win, {goal}.")]
    page += [*(Text(f"  {objective_line(each)}") for each in view.objectives), Text()]
    commands = (*_COMMANDS, _PROP_COMMAND) if view.props else _COMMANDS
    page += [Text.assemble((f"  {command:<15}", "bold"), meaning) for command, meaning in commands]
    key = "On the map you are @, allies are capitals and enemies are small letters."
    if view.props:
        key += f" {PROP} marks a prop, after its bearer's letter if it has one."
    if view.watches:
        key += f" {WATCHED} marks a watched zone, before its watcher's letter."
    if view.uses_stress:
        key += " A hit fills a box of Health or Composure, or a consequence slot (Cons.)."
    if view.uses_scramble:
        key += " A Scramble shown as two numbers is what set this round's order, and what is left."
    return [*page, Text(), Text(f"{key} Any key skips a pause in the story.")]


def retold(story: Sequence[Passage]) -> list[Text]:
    return [styled(passage) for passage in story]


def look(view: View, typed: str, habits: Mapping[str, str] = _NO_HABITS) -> list[Text]:
    if not typed:
        page = [title("The ground"), *(_zone(view, zone) for zone in view.zones)]
        if scene := [Text(f"  {line}") for line in scene_lines(view)]:
            page += [title("How things stand"), *scene]
        page.append(title("Who is here, fastest first (`look NAME` for a whole sheet)"))
        for each in in_order(view):
            page.append(Text(f"  {in_a_line(view, each)}", colour_of(view, each)))
            page += [Text(f"    {_mark(view, mark)}") for mark in each.marks]
            page += _habit(each, habits) if each.standing else []
        return page
    wanted = fold(typed).removeprefix("at_")
    if wanted in ("me", "self", "@"):
        return _sheet(view, view.me)
    people = [each for each in view.everybody if fold(each.name) == wanted]
    people = people or [each for each in view.everybody if f"_{wanted}" in f"_{fold(each.name)}"]
    page = [line for each in people for line in _sheet(view, each) + _habit(each, habits)]
    page += [_zone(view, zone) for zone in view.zones if f"_{wanted}" in f"_{fold(zone.name)}"]
    page += [Text(f"  {prop_line(it)}") for it in view.props if f"_{wanted}" in f"_{fold(it.name)}"]
    names = [each.name for each in view.everybody] + [zone.name for zone in view.zones]
    names += [prop.name for prop in view.props]
    return page or [Text(unknown("name", typed, names))]


def _habit(who: Portrait, habits: Mapping[str, str]) -> list[Text]:
    return [Text.assemble(("  Habit: ", "bold"), habits[who.name])] if who.name in habits else []


def _zone(view: View, zone: Zone) -> Text:
    distance = distances_from_me(view).get(zone.name)
    facts = [] if distance is None else [how_far(distance) if distance else "you are here"]
    facts.append(f"cover {zone.cover}" if zone.cover else "no cover")
    facts += ["an exit"] * zone.exit
    facts += [f"joins {', '.join(zone.links)}"] * bool(zone.links)
    if props := [prop.name for prop in view.props if prop.zone == zone.name]:
        facts.append(f"has the {', the '.join(props)}")
    facts += [f"watched by {watch.actor}" for watch in view.watches if watch.zone == zone.name]
    facts += [f'"{aspect.name}"' for aspect in zone.aspects]
    return Text.assemble((f"  {zone.name}: ", "bold"), "; ".join(facts))


def tag_on(view: View, mark: Mark) -> str:
    if mark.tag is None:
        return ""
    return "your tag" if mark.tag == view.me.side else "their tag"


def _mark(view: View, mark: Mark) -> str:
    return f'"{mark.name}" ({", ".join(filter(None, (mark.source, tag_on(view, mark))))})'


def _weapon(weapon: Weapon) -> str:
    reach = ", ".join(f"{modifier:+}" for modifier in weapon.range)
    facts = [f"to hit by distance from 0: {reach}" if len(weapon.range) > 1 else "same zone only"]
    facts += [f"damage {weapon.bonus:+}"] * bool(weapon.bonus)
    return f"{weapon.name} ({'; '.join(facts)})"


def best_first(skills: Mapping[str, int]) -> list[str]:
    ranked = sorted(skills.items(), key=lambda skill: -skill[1])
    return [f"{spaced(skill)} {rank:+}" for skill, rank in ranked if rank]


def _sheet(view: View, who: Portrait) -> list[Text]:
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
    page = [Text(in_a_line(view, who), colour_of(view, who))]
    for heading, items in parts.items():
        if items:
            page.append(Text.assemble((f"  {heading}: ", "bold"), ", ".join(items)))
    return page
