"""`sixgun trail -n N`: how often a bot gets to the end."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import product

import attrs
import click

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.console import warn
from sixgun.arena.arguments import seed_or_fresh
from sixgun.arena.number_format import percent, percent_range
from sixgun.arena.statistics.intervals import share_interval
from sixgun.engine import InputError
from sixgun.engine.words import fold
from sixgun.solo.trail import Trail, load_trail
from sixgun.solo.trail.bot_rides import RideTally, load_bots, ride_many, rider_in
from sixgun.solo.trail.starting import RideRequest, names_meant
from sixgun.solo.trail.validation import check_casting

from .charts import say_table
from .output import say, say_json

USUAL_BOT = "tactician"


def tell_odds(request: RideRequest, rides: int, as_json: bool) -> None:
    flags = request.flags
    if request.folder or request.afresh:
        raise InputError("-n saves none of its rides, so it takes neither --save nor --new")
    if HUMAN in map(fold, flags.casting.values()):
        raise InputError("-n is for bots; leave it out to ride the trail yourself")
    trail = load_trail(request.trail, flags.settings)
    check_casting(trail, flags.casting)
    characters = names_meant("rider", request.character, trail.characters)
    levels = names_meant("difficulty", request.difficulty, trail.difficulties)
    first = seed_or_fresh(flags.seed)
    seeds, tallies = range(first, first + rides), []
    pairs = list(product(levels, characters))
    bar = click.progressbar(pairs, file=sys.stderr, hidden=not sys.stderr.isatty())
    with load_bots(flags.casting) as bots, bar as progress:
        for level, name in progress:
            bot = rider_in(trail, name, flags.casting) or USUAL_BOT
            tallies.append(
                ride_many(trail, name, level, seeds, bot, flags.casting, flags.terms, bots)
            )
    if faults := sum(tally.faults for tally in tallies):
        warn(f"sixgun: the agents made {faults} faults; --strict stops at the first")
    if as_json:
        results = [attrs.asdict(tally, recurse=False) for tally in tallies]
        say_json({"trail": trail.name, "seed": first, "results": results})
        return
    say(f"{trail.name}: {rides} rides for each rider and difficulty, from seed {first}.")
    by_level = {level: [each for each in tallies if each.difficulty == level] for level in levels}
    _say_completed(characters, by_level)
    _say_stops_and_endings(trail, by_level)


def _say_completed(characters: Sequence[str], by_level: dict[str, list[RideTally]]) -> None:
    rows = [["Got to the end", *by_level]]
    for index, name in enumerate(characters):
        mine = [tallies[index] for tallies in by_level.values()]
        rows.append([name, *(percent(tally.completed / tally.rides) for tally in mine)])
    totals = [
        (sum(tally.completed for tally in tallies), sum(tally.rides for tally in tallies))
        for tallies in by_level.values()
    ]
    rows.append(["all", *(percent(completed / rides) for completed, rides in totals)])
    rows.append(["95% interval", *(percent_range(share_interval(*total)) for total in totals)])
    _say_rows(rows)


def _say_stops_and_endings(trail: Trail, by_level: dict[str, list[RideTally]]) -> None:
    levels = by_level.values()
    fought = [sum((tally.fought for tally in tallies), Counter[str]()) for tallies in levels]
    lost = [sum((tally.lost for tally in tallies), Counter[str]()) for tallies in levels]
    rows = [["Fights lost", *by_level]]
    for name in dict.fromkeys(stop.name for stop in trail.fights):
        shares = [
            percent(losses[name] / fights[name]) if fights[name] else "-"
            for losses, fights in zip(lost, fought, strict=True)
        ]
        rows.append([name, *shares])
    _say_rows(rows)

    endings = [sum((tally.endings for tally in tallies), Counter[str]()) for tallies in levels]
    names = [ending.name for ending in trail.endings] + [name for each in endings for name in each]
    rows = [["Endings", *by_level]]
    rows += [[name, *(str(each[name]) for each in endings)] for name in dict.fromkeys(names)]
    _say_rows(rows)


def _say_rows(rows: list[list[str]]) -> None:
    say()
    say_table(rows, "<" + ">" * (len(rows[0]) - 1))
