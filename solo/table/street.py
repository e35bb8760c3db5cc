"""The top of the screen: the zones with who stands in them, the roster, and aspects in play."""

from collections.abc import Sequence
from itertools import combinations, zip_longest
from math import inf

from rich.text import Text

from sixgun.agents.human.layout import fitted, packed
from sixgun.agents.human.names import PROP, WATCHED, last_name, named, token
from sixgun.agents.human.pages import tag_on
from sixgun.agents.human.roster import distances_from_me, in_order, roster
from sixgun.agents.human.scene_words import how_far
from sixgun.engine import Portrait, View
from sixgun.engine.model.field import Zone
from sixgun.engine.model.set_piece import Prop

from .objectives import objective_rows

_NARROWEST_ZONE = 13
_WIDEST_ZONE = 36
_BORDERS = 2
_SHORTEST_PROP = 4


def board_height(view: View, rows: int) -> int:
    """Its share of a screen. A crowd gets one row more, and so do objectives."""
    share = (rows - 4) // 2
    is_crowded = (
        sum(it.standing and not it.is_waiting for it in view.everybody) > share - _BORDERS - 2
    )
    return share + is_crowded + bool(view.objectives)


def board(view: View, width: int, height: int) -> list[Text]:
    objectives = objective_rows(view, width)
    return [*objectives, *_street(view, width, height - len(objectives))]


def _street(view: View, width: int, height: int) -> list[Text]:
    aspects = _aspects(view, in_full=True)
    for_aspects = min(len(packed(aspects, width, height)), max(height // 6, 1))
    spare = height - _BORDERS - (len(view.everybody) + 1) - for_aspects
    zones = _zones(view, width, max(spare - 1, 1))
    people = roster(view, width, height - len(zones) - for_aspects)
    left = height - len(zones) - len(people)
    needed = len(packed(aspects, width, height))
    if needed > left:
        aspects = _aspects(view, in_full=False)
    if len(packed(aspects + _own_aspects(view), width, height)) <= left:
        aspects += _own_aspects(view)
    return [*zones, *people, *packed(aspects, width, left)][:height]


def legend(view: View, width: int) -> Text:
    """The rule under the board, which tells what the row of zones can't show."""
    drawn = _drawn_zones(view, width)
    for joins in ("{} joins {}.", "{}─{}."):
        notes = [*_off_the_map(view, drawn), *_undrawn_links(view, drawn, joins)]
        if len(packed(notes, width - 3, len(notes))) <= 1:
            break
    line = Text.assemble(("─", "dim"))
    for row in packed(notes, width - 3, 1):
        line += Text(" ") + row + " "
    return line + Text.assemble(("─" * (width - line.cell_len), "dim"))


def _nearest_first(view: View) -> list[Zone]:
    return sorted(view.zones, key=lambda zone: distances_from_me(view).get(zone.name, inf))


def _drawn_zones(view: View, width: int) -> list[Zone]:
    """If there are too many, the nearest."""
    nearest = _nearest_first(view)[: max((width + 1) // (_NARROWEST_ZONE + 1), 1)]
    return [zone for zone in view.zones if zone in nearest]


def _off_the_map(view: View, drawn: Sequence[Zone]) -> list[Text]:
    rest = [zone for zone in _nearest_first(view) if zone not in drawn]
    if not rest:
        return []
    note, names = Text(f"{len(rest)} more"), [zone.name for zone in rest]
    if there := [each for each in view.everybody if each.standing and each.zone in names]:
        note += Text(", with ") + Text(" ").join(token(view, each) for each in there)
    note += "".join(f" {PROP}{prop.name}" for prop in view.props if prop.zone in names)
    if way_out := next((zone.name for zone in rest if zone.exit), None):
        distance = distances_from_me(view).get(way_out)
        note.append(f"; exit: {way_out}" + (f", {how_far(distance)}" if distance else ""), "cyan")
    return [note + "."]


def _undrawn_links(view: View, drawn: Sequence[Zone], joins: str) -> list[Text]:
    """Those between zones that are drawn, but not side by side. The player's own come first."""
    links = [
        (one.name, other.name)
        for (here, one), (there, other) in combinations(enumerate(drawn), 2)
        if there > here + 1 and other.name in one.links
    ]
    links.sort(key=lambda link: view.standpoint not in link)
    return [Text(joins.format(*link)) for link in links]


def _zones(view: View, width: int, deepest: int) -> list[Text]:
    """Side by side, and joined where they are linked."""
    distances, zones = distances_from_me(view), _drawn_zones(view, width)
    inside = min((width + 1) // len(zones) - 1, _WIDEST_ZONE) - _BORDERS
    crowds = [_contents(view, zone, inside, deepest) for zone in zones]
    rows = [Text() for _ in range(max(1, *map(len, crowds)) + _BORDERS)]
    for index, (zone, crowd) in enumerate(zip(zones, crowds, strict=True)):
        joins_left = index > 0 and zones[index - 1].name in zone.links
        joins_right = index + 1 < len(zones) and zones[index + 1].name in zone.links
        style = "yellow" if zone.name == view.standpoint else "dim"
        rows[0] += _edge("┌┐", _heading(view, zone, inside), inside, style) + " "
        for depth, (_, line) in enumerate(zip_longest(rows[1:-1], crowd, fillvalue=Text()), 1):
            left = "┤" if joins_left and depth == 1 else "│"
            right = "├─" if joins_right and depth == 1 else "│ "
            rows[depth] += Text.assemble((left, style), fitted(line, inside), (right, style))
        facts = _facts(zone, distances.get(zone.name), inside - 1)
        rows[-1] += _edge("└┘", facts, inside, style) + " "
    return rows


def _heading(view: View, zone: Zone, room: int) -> Text:
    """Its name, which gives way to the letters of those who watch it."""
    name = Text.assemble((zone.name, "bold"))
    watchers = [token(view, view[each.actor]) for each in view.watches if each.zone == zone.name]
    if not watchers:
        return name
    mark = Text.assemble((f" {WATCHED}", "bold yellow"), *watchers)
    name.truncate(max(room - mark.cell_len, 1), overflow="ellipsis")
    return name + mark


def _contents(view: View, zone: Zone, width: int, deepest: int) -> list[Text]:
    """Its people and then its props, for which the people shrink to letters if rows are short."""
    people = [each for each in in_order(view) if each.standing and each.zone == zone.name]
    props = _props(view, zone, width - 1)
    if not props:
        return _crowd(view, people, width, deepest)
    if not people:
        return [Text(" ") + props]
    if deepest == 1:
        for crowd in (_crowd(view, people, width, 1)[0], _letters(view, people, width)):
            room = width - crowd.cell_len - 1
            if (beside := _props(view, zone, room, may_cut=False)).cell_len <= room:
                return [crowd + " " + beside]
    return [*_crowd(view, people, width, max(deepest - 1, 1)), Text(" ") + props]


def _props(view: View, zone: Zone, room: int, *, may_cut: bool = True) -> Text:
    """Whole names if they fit, or else their last words, or else those cut short alike."""
    props = [prop for prop in view.props if _is_in_play_at(view, prop, zone)]
    items = [_prop(view, prop, prop.name) for prop in props]
    if Text(" ").join(items).cell_len > room:
        items = [_prop(view, prop, prop.name.split()[-1]) for prop in props]
    while may_cut and items and Text(" ").join(items).cell_len > room:
        longest = max(items, key=lambda item: item.cell_len)
        if longest.cell_len <= _SHORTEST_PROP:
            break
        longest.truncate(longest.cell_len - 1, overflow="ellipsis")
    return Text(" ").join(items)


def _is_in_play_at(view: View, prop: Prop, zone: Zone) -> bool:
    if prop.bearer:
        return view[prop.bearer].standing and view[prop.bearer].zone == zone.name
    return prop.zone == zone.name and bool(prop.portable or prop.shot or prop.uses)


def _prop(view: View, prop: Prop, name: str) -> Text:
    bearer = token(view, view[prop.bearer]) if prop.bearer else Text()
    return bearer.append(f"{PROP}{name}", "bold cyan")


def _edge(corners: str, label: Text, inside: int, style: str) -> Text:
    if label and label.cell_len + 2 <= inside:
        lead = "─ " if label.cell_len + 3 <= inside else " "
        label = Text.assemble((lead, style), label, " ")
    label.truncate(inside, overflow="ellipsis")
    rest = "─" * (inside - label.cell_len) + corners[1]
    return Text.assemble((corners[0], style), label, (rest, style))


def _facts(zone: Zone, distance: int | None, room: int) -> Text:
    """Its cover, its exit and how far off it is: in words, or for want of room in shorthand."""
    away = [how_far(distance)] if distance else []
    ending = ["exit"] * zone.exit
    wordings = (
        [*[f"cover {zone.cover}"] * bool(zone.cover), *ending, *away],
        [*["▒" * zone.cover] * bool(zone.cover), *ending, *away],
        [*["▒" * zone.cover] * bool(zone.cover), *ending],
    )
    lines = [", ".join(wordings[0]), *(" ".join(each) for each in wordings[1:])]
    return Text.assemble((next((each for each in lines if len(each) <= room), lines[-1]), "cyan"))


def _crowd(view: View, people: Sequence[Portrait], width: int, deepest: int) -> list[Text]:
    """Whole names if they fit, or else last names, or else only their letters."""
    styles = (
        [named(view, each) for each in people],
        [named(view, each, last_name(view, each.name)) for each in people],
    )
    for names in styles:
        rows = packed(names, width - 1, len(names))
        if len(rows) <= deepest and all(row.cell_len < width for row in rows):
            return [Text(" ") + row for row in rows]
    return [_letters(view, people, width)]


def _letters(view: View, people: Sequence[Portrait], width: int) -> Text:
    gap = " " if 2 * len(people) <= width else ""
    return Text(gap) + Text(gap).join(token(view, each) for each in people)


def _aspects(view: View, *, in_full: bool) -> list[Text]:
    """What the fight has left on those still in it: first the free tags, and mine before theirs."""
    marks = [(each, mark) for each in view.everybody if each.standing for mark in each.marks]
    marks.sort(key=lambda pair: (pair[1].tag is None, pair[1].tag != view.me.side))
    items = []
    for bearer, mark in marks:
        colour = "" if not mark.tag else "green" if mark.tag == view.me.side else "red"
        tag = f" ({tag_on(view, mark)})" if mark.tag and in_full else ""
        items.append(token(view, bearer).append(f' "{mark.name}"{tag}', f"italic {colour}"))
    mine = sum(mark.tag == view.me.side for _, mark in marks)
    theirs = sum(mark.tag is not None for _, mark in marks) - mine
    if in_full or not (mine or theirs):
        return items
    return [Text(f"Tags: {mine} yours, {theirs} theirs."), *items]


def _own_aspects(view: View) -> list[Text]:
    if not view.uses_stress:
        return []
    mine = [token(view, view.me).append(f' "{each.name}"', "dim") for each in view.me.sheet_aspects]
    here = view.field.zones[view.standpoint].aspects if view.standpoint else ()
    return mine + [Text.assemble((f'here "{each.name}"', "dim")) for each in here]
