"""The top of the screen: the objectives, the map, the roster, and aspects in play."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from sixgun.agents.human.help_page import PROP, WATCHED
from sixgun.agents.presentation.board import NO_ORDERS, Orders
from sixgun.agents.presentation.pages import tag_on
from sixgun.engine import View

from .ground_map import ground_map
from .layout import packed
from .marks import COVER, OBJECTIVE, token
from .objectives import objective_rows
from .roster import roster

_LEAST_ROSTER = 4


def board(view: View, width: int, rows: int, orders: Orders = NO_ORDERS) -> list[Text]:
    """Down to the rule over the story, on a screen of so many `rows`.

    It keeps to its share of them, but for a branching map or a crowd, which may take a few more.
    """
    objectives = objective_rows(view, width)
    share, most = (rows - 4) // 2 - len(objectives), rows // 2 + 1 - len(objectives)
    aspects = _aspects(view, in_full=True)
    for_aspects = min(len(packed(aspects, width, share)), max(share // 6, 1))
    spare = share - (len(view.everybody) + 1) - view.uses_stress  # Aspects will want a row.
    ground = ground_map(view, width, rows // 4, spare_rows=spare)
    room = max(min(most - len(ground.rows), rows // 2 - 4), _LEAST_ROSTER)
    standing = sum(each.standing and not each.is_waiting for each in view.everybody)
    room = min(room, max(share - len(ground.rows), standing + 1))  # The fallen get no extra rows.
    people = roster(view, width, room, orders)
    used = len(ground.rows) + len(people)
    has_tags = any(mark.tag for each in view.everybody if each.standing for mark in each.marks)
    left = max(share - used, min(for_aspects if has_tags else 0, most - used))
    if len(packed(aspects, width, share)) > left:
        aspects = _aspects(view, in_full=False)
    if len(packed(aspects + _own_aspects(view), width, share)) <= left:
        aspects += _own_aspects(view)
    key = list(_key(view, ground.rows, people))
    rule = _rule(ground.notes, key, width)
    return [*objectives, *ground.rows, *people, *packed(aspects, width, left), rule]


def _key(view: View, ground: Sequence[Text], people: Sequence[Text]) -> Iterator[Text]:
    """What the marks that are showing mean."""
    drawn = "".join(row.plain for row in ground)
    meanings = {COVER: "+1 cover", OBJECTIVE: "objective", WATCHED: "watched", PROP: "prop"}
    yield from (Text(f"{mark} {meaning}") for mark, meaning in meanings.items() if mark in drawn)
    if any(f"spin {view.rules.spin_bonus:+}" in row.plain for row in people):
        yield Text(f"spin: {view.rules.spin_bonus:+} on the next roll")


def _rule(notes: Sequence[Text], key: Sequence[Text], width: int) -> Text:
    """It tells what the map can't show, and then has as much of the key as fits."""
    room = width - 4
    items = packed(notes, room, 1)
    for meaning in key:
        if Text("  ").join([*items, meaning]).cell_len <= room:
            items.append(Text.assemble((meaning.plain, "dim")))
    line = Text.assemble(("─", "dim"))
    if items:
        line += Text(" ") + Text("  ").join(items) + " "
    return line + Text.assemble(("─" * (width - line.cell_len), "dim"))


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
