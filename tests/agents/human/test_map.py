"""The map, read back from its characters as a player would read it."""

import re
from itertools import combinations
from random import Random

import pytest

from sixgun.arena import open_scenario
from sixgun.engine import Game
from sixgun.engine.loading.files import bundled
from sixgun.solo.table.ground_map import ground_map
from sixgun.solo.table.street import board
from support.corral import game_of

ADA, BART = {"name": "Ada", "side": "law"}, {"name": "Bart", "side": "gang"}
NAMES = ("saloon", "main street", "livery", "back alley", "water tower", "corral", "chapel steps")
LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
BENDS = {"╔": {RIGHT, DOWN}, "╗": {LEFT, DOWN}, "╚": {RIGHT, UP}, "╝": {LEFT, UP}}


def links_drawn(rows, names):
    """Follow each double line from a box to the box at its other end."""
    cells = {(x, y): each for y, row in enumerate(rows) for x, each in enumerate(row)}
    owners = {}
    for y, row in enumerate(rows):
        for top in re.finditer("┌ ?([^┐]*)┐", row):
            name = max((it for it in names if top[1].startswith(it)), key=len)
            depth = 2 if cells[top.start(), y + 1] == "└" else 3
            owners |= {(x, y + row): name for x in range(*top.span()) for row in range(depth)}
    links = set()
    for (x, y), name in owners.items():
        for way in (LEFT, RIGHT, UP, DOWN):
            cell = (x + way[0], y + way[1])
            mark, back = cells.get(cell, " "), (-way[0], -way[1])
            if not (mark == ("═" if way[0] else "║") or back in BENDS.get(mark, ())):
                continue
            while cell not in owners:
                assert cells[cell] in "═║╔╗╚╝", "a road leads nowhere"
                if cells[cell] in BENDS:
                    (way,) = BENDS[cells[cell]] - {(-way[0], -way[1])}
                cell = (cell[0] + way[0], cell[1] + way[1])
            links.add(frozenset({name, owners[cell]}))
    return links


def check_map(view, spare_rows=0):
    ground = ground_map(view, 80, 6, spare_rows)
    rows = [row.plain for row in ground.rows]
    links = {frozenset({zone.name, other}) for zone in view.zones for other in zone.links}
    assert links_drawn(rows, view.field.zones) == links, "\n".join(rows)
    assert not ground.notes
    assert "…" not in "".join(rows)
    assert max(len(row.rstrip()) for row in rows) <= 80
    return rows


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_ground_has_every_link_drawn_and_no_other(name):
    view = Game.start(open_scenario(name), 1).pending[0].view
    assert len(check_map(view)) <= 6
    check_map(view, spare_rows=12)


def branching(seed):
    """Four to seven zones that are all joined, with up to two loops."""
    rng = Random(seed)
    names = rng.sample(NAMES, 4 + seed % 4)
    links = {(rng.choice(names[max(at - 3, 0) : at]), names[at]) for at in range(1, len(names))}
    links |= set(rng.sample(list(combinations(names, 2)), 1 + seed % 2))
    return [
        {"name": name, "cover": rng.randrange(3), "exit": name == names[-1]}
        | {"links": sorted(other for one, other in links if one == name)}
        for name in names
    ]


@pytest.mark.parametrize("seed", range(8))
def test_so_does_a_ground_with_loops_and_branches(seed):
    check_map(game_of(ADA, BART, zones=branching(seed)).pending[0].view)


def test_objectives_their_clocks_and_props_are_on_it():
    view = (
        game_of(
            ADA,
            {**BART, "zone": "yard"},
            zones=[{"name": "street", "exit": True}, {"name": "yard"}],
            props=[{"name": "strongbox", "zone": "yard", "portable": True}],
            objectives=[
                {"side": "law", "kind": "hold", "zone": "yard", "rounds": 3},
                {"side": "law", "kind": "take_out", "who": "Bart"},
                {"side": "gang", "kind": "carry", "prop": "strongbox"},
            ],
        )
        .pending[0]
        .view
    )
    drawn = "\n".join(row.plain for row in board(view, 80, 24))
    for part in ("yard ◆0/3", "Bart◆", "*strongbox◆", "◆ objective"):
        assert part in drawn


def test_the_rule_under_it_tells_of_zones_that_there_is_no_room_for():
    zones = [{"name": f"milestone {number}"} for number in range(14)]
    zones[-1]["exit"] = True
    ada = {**ADA, "stats": {"scramble": 20}}
    game = game_of(ada, {**BART, "zone": "milestone 12"}, zones=zones, rules={"preset": "wild"})
    rule = board(game.pending[0].view, 80, 24)[-1].plain
    assert "4 more, with a; exit: milestone 13, 13 away." in rule
