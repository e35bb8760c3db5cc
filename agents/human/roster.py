"""The combatants: in order of play, with their wounds, their guns and what they are up to."""

from collections.abc import Sequence
from math import ceil, inf
from string import ascii_letters

from rich.text import Text

from sixgun.engine import Option, Portrait, View
from sixgun.engine.phrases import spaced
from sixgun.engine.rules.deck import CARD_NAMES

from .layout import columns, fitted

_INITIATIVE = {"scramble": "Scramble", "cards": "card", "alertness": "initiative"}
_SHORT_TITLES = {"Scramble": "Scr.", "initiative": "Init."}
_WIDE = 100
_MOST_BOXES = 10
_BRIEF_WIDTH = 39
_DOINGS = {
    "attack": "attacks",
    "point": "gun on",
    "intimidate": "threatens",
    "cover": "covers",
    "spray": "sprays",
    "throw": "throws into",
    "move": "runs to",
    "step": "steps to",
    "sneak": "sneaks to",
    "aim": "aims at",
    "rattle": "rattles",
    "trip": "trips",
    "reload": "reloads",
    "quick_reload": "reloads",
    "bandage": "bandages",
    "flee": "flees",
    "surrender": "gives up",
}


def in_order(view: View) -> list[Portrait]:
    """Fastest first; then those with no turn, and last the fallen."""
    places = {name: place for place, moment in enumerate(view.order) for name in moment}
    return sorted(view.everybody, key=lambda each: (not each.standing, places.get(each.name, inf)))


def colour_of(view: View, combatant: Portrait) -> str:
    if not combatant.standing:
        return "dim"
    if combatant.side == view.me.side:
        return "bold green" if combatant is view.me else "green"
    sides = list(dict.fromkeys(enemy.side for enemy in view.enemies))
    return ("red", "magenta", "blue")[sides.index(combatant.side) % 3]


def token(view: View, combatant: Portrait) -> Text:
    """His mark on the street: @ for you, a capital for an ally, a small letter for an enemy."""
    if combatant is view.me:
        letter = "@"
    elif combatant.side == view.me.side:
        letter = ascii_letters[26 + view.allies.index(combatant) % 26]
    else:
        letter = ascii_letters[view.enemies.index(combatant) % 26]
    return Text.assemble((letter, colour_of(view, combatant)))


def named(view: View, combatant: Portrait) -> Text:
    return token(view, combatant).append(f" {combatant.name}", colour_of(view, combatant))


def by_last_name(view: View, who: Portrait) -> Text:
    return token(view, who).append(f" {last_name(view, who.name)}", colour_of(view, who))


def initiative_of(view: View, combatant: Portrait) -> str:
    if combatant.initiative is None or not combatant.standing:
        return ""
    if view.rules.initiative == "cards":
        return CARD_NAMES[combatant.initiative]
    return str(combatant.scramble if view.rules.initiative == "scramble" else combatant.initiative)


def doing(view: View, combatant: Portrait) -> Text:
    """What he has declared, or else how he stands."""
    if not combatant.standing:
        return Text(spaced(combatant.status), "dim")
    if combatant.arrives > max(view.round, 1):
        return Text(f"comes in round {combatant.arrives}", "dim")
    actions = []
    if view.rules.flow == "interrupts":
        actions = [each.action for each in view.declared if each.actor == combatant.name]
    if combatant.pointing:
        actions.append(Option("point", target=combatant.pointing.target))
    facts = [_deed(view, action) for action in reversed(actions) if action.kind != "defend"]
    has_turn = any(combatant.name in moment for moment in view.order)
    states = {
        "unseen": combatant.zone is None or (combatant.secrets and combatant.secrets.hiding),
        "full defence": combatant.defending,
        "winded": view.order and not has_turn,
        "bleeding": combatant.bleeding,
        "spin": combatant.spin,
    }
    facts += [Text(state, "yellow") for state, holds in states.items() if holds]
    return Text(", ").join(facts)


def _deed(view: View, action: Option) -> Text:
    verb = _DOINGS.get(action.trick or action.kind, spaced(action.kind))
    if is_after_me(view, action):
        return Text(f"{verb} {'YOU' if action.target else 'YOUR zone'}", "bold red")
    other = action.target or action.ally
    return Text(f"{verb} {last_name(view, other) if other else action.zone}".strip())


def last_name(view: View, name: str) -> str:
    """What he is called for short, if it is his alone."""
    last = name.split()[-1]
    bearers = [each for each in view.everybody if each.name.split()[-1] == last]
    return name if last.isdecimal() or len(bearers) > 1 else last


def _boxes(marked: Sequence[int], boxes: int) -> Text:
    if boxes > _MOST_BOXES:
        return Text(f"{boxes - len(marked)}/{boxes}")
    return Text.assemble(*[("■", "red") if box in marked else "□" for box in range(1, boxes + 1)])


def _pool(left: int, full: int) -> Text:
    return Text(f"{left}/{full}", "" if left == full else "red" if 2 * left <= full else "yellow")


def _condition(view: View, who: Portrait) -> dict[str, Text]:
    stats = who.stats
    if view.rules.harm == "pools":
        pools = ("blood", "brain", "belly")
        return {pool.title(): _pool(getattr(who, pool), getattr(stats, pool)) for pool in pools}
    if view.rules.harm == "endurance":
        return {"Endurance": _pool(who.endurance, stats.endurance)}
    slots = enumerate(("mild", "major", "severe"), 1)
    taken = [slot for slot, severity in slots if severity in who.consequences]
    return {
        "Health": _boxes(who.health, who.health_boxes),
        "Composure": _boxes(who.composure, who.composure_boxes),
        "Cons.": _boxes(taken, stats.consequence_slots),
    }


def _cells(view: View, who: Portrait) -> dict[str, Text]:
    ammo = [_pool(left, view.weapons[gun].ammo) for gun, left in who.ammo.items()]
    fate_counts = view.rules.harm == "stress" or view.rules.initiative == "alertness"
    fate = who.fate_points if fate_counts else 0
    cells = {
        _INITIATIVE.get(view.rules.initiative, "order"): Text(initiative_of(view, who)),
        **_condition(view, who),
        "Ammo": Text(" ").join(ammo),
        "Fate": Text(str(fate or "")),
        "Jokers": Text(str(who.stats.jokers or "") if view.rules.harm == "endurance" else ""),
    }
    return cells if who.standing else {title: Text() for title in cells}


def _table(view: View, people: Sequence[Portrait], width: int) -> list[Text]:
    cells = [_cells(view, each) for each in people]
    titles = [title for title in cells[0] if any(row[title] for row in cells)]
    longest = max(width // 4, 12)
    short = _SHORT_TITLES if width < _WIDE else {}
    heading = ["fastest first" if view.order and len(people) > 1 else "", *titles, ""]
    rows = [[Text.assemble((short.get(title, title), "dim")) for title in heading]]
    for each, row in zip(people, cells, strict=True):
        name = named(view, each)
        if name.cell_len > longest:
            name = by_last_name(view, each)
            name.truncate(longest, overflow="ellipsis")
        rows.append([name, *(row[title] for title in titles), doing(view, each)])
    return columns(rows, gap=1 if width < _WIDE else 2)


def _brief(view: View, who: Portrait, name_width: int) -> Text:
    first_track = next(iter(_condition(view, who).values()))
    name = fitted(by_last_name(view, who), name_width)
    rank = Text(f"{initiative_of(view, who):>2}")
    return Text(" ").join([name, rank, first_track, doing(view, who)])


def roster(view: View, width: int, height: int) -> list[Text]:
    """All that fits: the fallen go first, then the detail, then those who matter least."""
    everybody = in_order(view)
    standing = [each for each in everybody if each.standing or each is view.me]
    for people in (everybody, standing):
        if len(people) < height:
            return _table(view, people, width)
    across = max((width + 2) // (_BRIEF_WIDTH + 2), 1)
    room = max((height - 2) * across, 2)
    shown = standing
    if len(standing) > room:
        nearest = sorted(standing, key=lambda each: _remoteness(view, each))[: room - 1]
        shown = [each for each in standing if each in nearest]
    name_width = min(max(by_last_name(view, each).cell_len for each in shown), _BRIEF_WIDTH // 3)
    briefs = [fitted(_brief(view, each, name_width), (width + 2) // across - 2) for each in shown]
    if len(shown) < len(standing):
        briefs.append(Text.assemble((f"  and {len(standing) - len(shown)} more (look)", "dim")))
    down = ceil(len(briefs) / across)
    return [
        *_table(view, [view.me], width),
        *(Text("  ").join(briefs[at::down]) for at in range(down)),
    ]


def is_after_me(view: View, action: Option) -> bool:
    at_my_zone = action.kind in ("spray", "throw") and action.zone == view.standpoint
    return at_my_zone or action.target == view.me.name


def threats(view: View) -> list[str]:
    """Those whose declared attacks on me are still to come."""
    if view.rules.flow != "interrupts":
        return []
    return [each.actor for each in view.declared if is_after_me(view, each.action)]


def _remoteness(view: View, who: Portrait) -> tuple[bool, bool, float]:
    distance = inf if who.distance is None else who.distance
    return who.name not in threats(view), who.side == view.me.side, distance


def in_a_line(view: View, who: Portrait) -> str:
    """The same facts in plain words."""
    facts = [f"at {who.zone}"] if who.zone else []
    if rank := initiative_of(view, who):
        facts.append(f"{_INITIATIVE.get(view.rules.initiative, 'initiative')} {rank}")
    if view.rules.harm == "stress":
        tracks = (
            ("Health", who.health, who.health_boxes),
            ("Composure", who.composure, who.composure_boxes),
        )
        for title, marked, boxes in tracks:
            marks = f" (marked {', '.join(map(str, marked))})" if marked else ""
            facts.append(f"{title} {boxes - len(marked)}/{boxes}{marks}")
        facts += [f"{severity} consequence" for severity in who.consequences]
    else:
        facts += [f"{title} {pool.plain}" for title, pool in _condition(view, who).items()]
    facts += [f"{gun} {left}/{view.weapons[gun].ammo}" for gun, left in who.ammo.items()]
    facts += [f"fate {who.fate_points}"] * bool(who.fate_points)
    facts += [f"jokers {who.stats.jokers}"] * bool(who.stats.jokers)
    facts += [doing(view, who).plain]
    whose = "you" if who is view.me else who.side
    return f"{who.name} ({whose}): {'; '.join(filter(None, facts))}"
