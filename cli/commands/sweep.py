import re
from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.agents.lineup import seat_of
from sixgun.arena.aiming import NearestPoint
from sixgun.arena.arguments import Bulk, FightFlags
from sixgun.arena.number_format import (
    percent,
    percent_range,
    points,
    points_range,
    setting,
    settings_text,
)
from sixgun.arena.sweeps import MAX_POINTS, Sweep, sweep
from sixgun.engine import InputError
from sixgun.engine.loading.overrides import parse_value
from sixgun.engine.words import counted, printable, shown

from ..bulk import bulk_flags, fights_flag, html_flag, wipe_progress
from ..charts import bar, say_table
from ..flags import fight_flags, json_flag, pairs
from ..output import say, say_json
from ..pagefile import check_page, write_page

_SHAPE = "KEY=V1,V2,..., as in sheriff.skills.guns=1,2,3"
_PIECE = re.compile(r""""[^"]*"|(?<!\w)'[^']*'|.""", re.DOTALL)
_PERCENT = re.compile(r"(\d{1,3}(?:\.\d{1,9})?) ?%")
_RANGE = re.compile(r"([+-]?\d{1,9})\s*\.\.\s*([+-]?\d{1,9})")


@click.command("sweep")
@click.argument("scenario")
@click.option(
    "--vary",
    multiple=True,
    metavar="KEY=V1,V2,...",
    help="A key as for --set, or preset, or WHO.agent. 1..4 is short for 1,2,3,4. "
    "Give it again to try every combination.",
)
@click.option(
    "--aim",
    metavar="SIDE=60%",
    help="Find the variant nearest to these odds, and give up on the others as soon as may be.",
)
@fights_flag
@html_flag
@json_flag
@fight_flags
@bulk_flags
def command(
    scenario: str,
    vary: tuple[str, ...],
    aim: str | None,
    fights: int,
    html: Path | None,
    as_json: bool,
    flags: FightFlags,
    bulk: Bulk,
) -> None:
    """See how the odds move as a number changes. SCENARIO is a file or a bundled name."""
    varied: dict[str, list[object]] = {}
    for key, text in pairs("--vary", _SHAPE, vary):
        varied.setdefault(key, []).extend(_values(key, text))
    if html:
        check_page(html)
    swept = sweep(
        scenario,
        varied,
        fights,
        aim=None if aim is None else _aim(aim),
        settings=flags.settings,
        seed=flags.seed,
        agents=flags.casting,
        terms=flags.terms,
        bulk=bulk,
    )
    wipe_progress()
    if as_json:
        say_json(swept)
    elif swept.aim:
        _say_aim(swept, swept.aim)
    else:
        _say_sweep(swept)
    if swept.faults:
        warn(f"sixgun: {counted(swept.faults, 'fault')}; add --strict to see the first")
    if html:
        from sixgun.arena.reports import sweep_page

        write_page(html, sweep_page(swept))


def _aim(typed: str) -> tuple[str, float]:
    shape = "SIDE=PERCENT, from 0% to 100%, as in law=60%"
    ((side, chance),) = pairs("--aim", shape, [typed])
    found = _PERCENT.fullmatch(chance)
    if not found or float(found[1]) > 100:
        raise InputError(f"--aim {shown(typed)}: expected {shape}")
    return side, float(found[1]) / 100


def _values(key: str, text: str) -> list[object]:
    values: list[object] = []
    for item in _split(text):
        if not item:
            raise InputError(f"--vary {key}={shown(text)}: one of the values is empty")
        if seat_of(key):
            values.append(item)
        elif found := _RANGE.fullmatch(item):
            first, last = int(found[1]), int(found[2])
            if abs(last - first) >= MAX_POINTS:
                raise InputError(f"--vary {key}={item}: the limit is {MAX_POINTS:,} variants")
            step = 1 if first <= last else -1
            values += range(first, last + step, step)
        else:
            values.append(parse_value(item))
    return values


def _split(text: str) -> list[str]:
    """At commas, but for those in brackets or quotes."""
    items, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and depth <= 0:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip() for item in items]


def _say_heading(swept: Sweep, fights: str) -> None:
    say(f"{swept.scenario}: {fights}")
    if swept.flags:
        say(f"Changed with {printable(' '.join(swept.flags))}")


def _say_aim(swept: Sweep, aim: NearestPoint) -> None:
    spent = counted(sum(point.fights for point in swept.points), "fight")
    _say_heading(swept, f"{spent} from seed {swept.seed}")
    say()
    rows = [[*swept.vary, "", f"{aim.side} wins", "95% interval", "fights", ""]]
    for point in swept.points:
        share = point.wins[aim.side] / point.fights
        rows.append(
            [
                *map(setting, point.values.values()),
                bar(share, width=12),
                percent(share),
                percent_range(point.intervals[aim.side]),
                f"{point.fights:,}",
                ", ".join(swept.remarks_on(point)),
            ]
        )
    say_table(rows, "<" * len(swept.vary) + "<>>><")
    _say_faults(swept)
    say(f"\nNearest to {aim.wanted:.1%}: {printable(settings_text(aim.values))}")
    for sentence in aim.verdict:
        say(printable(sentence))


def _say_sweep(swept: Sweep) -> None:
    fights = counted(swept.points[0].fights, "fight")
    _say_heading(swept, f"{fights} of each variant, from seed {swept.seed}")
    for side in swept.sides:
        headings = ["wins", "95% interval", "change", "95% interval", "", "wiped out", ""]
        rows = [[*swept.vary, "", *headings]]
        for point in [each for each in swept.points if side in each.wins]:
            share, change = point.wins[side] / point.fights, point.change[side]
            moved = [
                points(change.by),
                points_range(change.interval),
                "*" if change.is_clear else "",
            ]
            rows.append(
                [
                    *map(setting, point.values.values()),
                    bar(share, width=12),
                    percent(share),
                    percent_range(point.intervals[side]),
                    *([""] * len(moved) if point is swept.points[0] else moved),
                    percent(point.sides[side].wipe_chance),
                    ", ".join(swept.remarks_on(point)),
                ]
            )
        say(f"\n{side}")
        say_table(rows, "<" * len(swept.vary) + "<>>>><><")
    if any(point.draws for point in swept.points):
        _say_draws(swept)
    _say_faults(swept)
    say("\nThe change is from the first row, in points. * marks one that is more than luck.")
    say(printable(swept.even.words))


def _say_draws(swept: Sweep) -> None:
    rows = [[*swept.vary, "", "draws", "95% interval"]]
    for point in swept.points:
        share = point.draws / point.fights
        odds = [bar(share, width=12), percent(share), percent_range(point.draw_interval)]
        rows.append([*map(setting, point.values.values()), *odds])
    say("\nNo winner")
    say_table(rows, "<" * len(swept.vary) + "<>>")


def _say_faults(swept: Sweep) -> None:
    if not any(point.faults for point in swept.points):
        return
    rows = [[*swept.vary, "faults", ""]]
    for point in swept.points:
        rows.append([*map(setting, point.values.values()), f"{point.faults:,}", point.whose_faults])
    say("\nFaults")
    say_table(rows, "<" * len(swept.vary) + "><")
