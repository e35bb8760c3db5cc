"""The combatants: in order of play, with their wounds, their guns and their actions."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from math import ceil, inf
from types import MappingProxyType

from rich.text import Text

from sixgun.engine import Portrait, View
from sixgun.engine.rules.deck import CARD_NAMES
from sixgun.engine.rules.mechanics import traits_of

from .activity import doing, threats
from .layout import columns, fitted
from .names import named, short_name

_SHORT_TITLES = {"Scramble": "Scr.", "initiative": "Init."}
_SHORTEST_TITLES = {**_SHORT_TITLES, "Health": "Hlth", "Endurance": "End."}
_WIDE = 100
_NARROWEST_TABLE = 60
_MOST_BOXES = 10
_BRIEF_WIDTH = 39
_BRIEF_NAME = 12

Orders = Mapping[str, str]  # Standing orders, by ally.
NO_ORDERS: Orders = MappingProxyType({})


def in_order(view: View) -> list[Portrait]:
    """Fastest first; then those with no turn, and last the fallen. No enemy who is offstage."""
    places = {name: place for place, moment in enumerate(view.order) for name in moment}
    known = [view.me, *view.allies, *(each for each in view.enemies if not each.is_waiting)]
    return sorted(known, key=lambda each: (not each.standing, places.get(each.name, inf)))


def distances_from_me(view: View) -> Mapping[str, int]:
    """None at all, while it isn't known where I am."""
    return view.field.distances[view.standpoint] if view.standpoint else {}


def _initiative_title(view: View) -> str:
    if view.uses_scramble:
        return "Scramble"
    return "card" if traits_of(view.rules).deals_cards else "initiative"


def initiative_of(view: View, combatant: Portrait) -> str:
    if combatant.initiative is None or not combatant.standing:
        return ""
    if traits_of(view.rules).deals_cards:
        return CARD_NAMES[combatant.initiative]
    if view.uses_scramble and combatant.scramble != combatant.initiative:
        return f"{combatant.initiative}→{combatant.scramble}"  # His place, and what he has left.
    return str(combatant.initiative)


def _boxes(marked: Sequence[int], boxes: int) -> Text:
    if boxes > _MOST_BOXES:
        return Text(f"{boxes - len(marked)}/{boxes}")
    return Text.assemble(*[("■", "red") if box in marked else "□" for box in range(1, boxes + 1)])


def _pool(left: int, full: int) -> Text:
    return Text(f"{left}/{full}", "" if left == full else "red" if 2 * left <= full else "yellow")


def _condition(view: View, who: Portrait) -> dict[str, Text]:
    stats = who.stats
    if pools := traits_of(view.rules).pools:
        return {pool.title(): _pool(getattr(who, pool), stats[pool]) for pool in pools}
    slots = enumerate(("mild", "major", "severe"), 1)
    taken = [slot for slot, severity in slots if severity in who.consequences]
    return {
        "Health": _boxes(who.health, who.health_boxes),
        "Composure": _boxes(who.composure, who.composure_boxes),
        "Cons.": _boxes(taken, stats.consequence_slots),
    }


def _cells(view: View, who: Portrait) -> dict[str, Text]:
    ammo = [_pool(left, view.weapons[gun].ammo) for gun, left in who.ammo.items()]
    fate = who.fate_points if traits_of(view.rules).uses_fate else 0
    cells = {
        _initiative_title(view): Text(initiative_of(view, who)),
        **_condition(view, who),
        "Ammo": Text(" ").join(ammo),
        "Fate": Text(str(fate or "")),
        "Jokers": Text(str(who.stats.jokers or "")),
    }
    return cells if who.standing else {title: Text() for title in cells}


def _lined_up(
    view: View,
    people: Sequence[Portrait],
    cells: Sequence[dict[str, Text]],
    width: int,
    orders: Orders,
) -> list[Text]:
    """Their cells under headings, and in the room that is left, what each is doing."""
    titles = [title for title in cells[0] if not title or any(row[title] for row in cells)]
    is_a_column = width < _NARROWEST_TABLE
    short = _SHORTEST_TITLES if is_a_column else _SHORT_TITLES if width < _WIDE else {}
    heading = [Text.assemble((short.get(title, title), "dim")) for title in titles]
    if view.order and len(people) > 1 and not is_a_column:
        heading[0] = Text.assemble(("fastest first", "dim"))
    gap = 1 if width < _WIDE else 2
    rows = columns([heading, *([row[title] for title in titles] for row in cells)], gap)
    used = max(row.cell_len for row in rows) + gap
    actions = [
        Text(),
        *(doing(view, each, width - used, orders.get(each.name, "")) for each in people),
    ]
    return [
        fitted(fitted(row, used) + action, width) for row, action in zip(rows, actions, strict=True)
    ]


def _table(view: View, people: Sequence[Portrait], width: int, orders: Orders) -> list[Text]:
    longest = max(width // 4 - 2, _BRIEF_NAME)
    cells = []
    for each in people:
        name = each.name if len(each.name) <= longest else short_name(view, each.name, longest)
        cells.append({"": named(view, each, name), **_cells(view, each)})
    return _lined_up(view, people, cells, width, orders)


def _briefs(view: View, people: Sequence[Portrait], width: int, orders: Orders) -> list[Text]:
    """One column of a crowd: each one's place and first track, and an ally's rounds."""
    cells = []
    for each in people:
        name = named(view, each, short_name(view, each.name, _BRIEF_NAME))
        rounds = each.ammo.values() if each.side == view.me.side else ()
        ammo = Text(" ".join(map(str, rounds)))
        rank_and_track = dict(list(_cells(view, each).items())[:2])
        cells.append({"": name, **rank_and_track, "Ammo": ammo})
    return _lined_up(view, people, cells, width, orders)


def roster(view: View, width: int, height: int, orders: Orders = NO_ORDERS) -> list[Text]:
    """All that fits: the fallen and the offstage go first, then detail, then the least urgent."""
    everybody = in_order(view)
    standing = [
        each for each in everybody if (each.standing and not each.is_waiting) or each is view.me
    ]
    for people in (everybody, standing):
        if len(people) < height:
            return _table(view, people, width, orders)
    mine = _table(view, [view.me], width, orders)
    others = [each for each in standing if each is not view.me]
    return mine + _crowd(view, others, width, height - len(mine), orders) if others else mine


def _crowd(
    view: View, people: Sequence[Portrait], width: int, height: int, orders: Orders
) -> list[Text]:
    """Its headings give way if that makes room for everybody."""
    across = max((width + 2) // (_BRIEF_WIDTH + 2), 1)
    is_headless = ceil(len(people) / across) == height
    depth = height if is_headless else max(height - 1, 1)
    shown = people
    if len(people) > depth * across:
        nearest = sorted(people, key=lambda each: _remoteness(view, each))
        shown = [each for each in people if each in nearest[: max(depth * across - 1, 1)]]
    left_out = len(people) - len(shown)
    down, each_width = ceil((len(shown) + bool(left_out)) / across), (width + 2) // across - 2
    stacks = [
        _briefs(view, shown[at : at + down], each_width, orders)
        for at in range(0, len(shown), down)
    ]
    if left_out:
        if len(stacks[-1]) > down:
            stacks.append([Text()])
        stacks[-1].append(Text.assemble((f"  and {left_out} more (look)", "dim")))
    rows = [Text("  ").join(row) for row in zip_longest(*stacks, fillvalue=Text())]
    return rows[1:] if is_headless else rows


def _remoteness(view: View, who: Portrait) -> tuple[bool, bool, float]:
    distance = distances_from_me(view).get(who.zone or "", inf)
    return who.name not in threats(view), who.side == view.me.side, distance


def in_a_line(view: View, who: Portrait, orders: Orders = NO_ORDERS) -> str:
    """The same facts in plain words."""
    facts = [f"at {who.zone}"] if who.zone else []
    if rank := initiative_of(view, who).replace("→", ", now "):
        facts.append(f"{_initiative_title(view)} {rank}")
    if not traits_of(view.rules).pools:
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
    if who.name in orders and who.standing:
        facts.append(f"ordered to {orders[who.name]}")
    whose = "you" if who is view.me else who.side
    return f"{who.name} ({whose}): {'; '.join(filter(None, facts))}"
