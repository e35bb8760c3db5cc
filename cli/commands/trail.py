import shlex
import sys
from datetime import UTC, datetime
from pathlib import Path

import attrs
import click

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.human.commands import Quit
from sixgun.agents.human.lines import Lines
from sixgun.arena.arguments import FightFlags
from sixgun.engine.errors import Stopped
from sixgun.solo.trail import Journey, records, summary
from sixgun.solo.trail.bot_rides import load_bots
from sixgun.solo.trail.loading import read_trail
from sixgun.solo.trail.ride import Line
from sixgun.solo.trail.rider import Rider
from sixgun.solo.trail.saves import SAVES, Save, SaveFolders
from sixgun.solo.trail.starting import (
    RideRequest,
    daily_request,
    new_ride,
    ride_under_way,
    who_rides,
)
from sixgun.solo.trail.story_menu import StoryMenu

from ..charts import say_table
from ..flags import ask_all_flag, fight_flags, json_flag, no_pauses_flag
from ..output import say, say_json
from ..trail_odds import tell_odds


@click.command("trail")
@click.argument("reference", metavar="[TRAIL]", required=False)
@click.option("--as", "character", metavar="CHARACTER", help="Who rides. Without it you are asked.")
@click.option("--difficulty", metavar="LEVEL", help="Who opposes him. Without it you are asked.")
@click.option("--new", "afresh", is_flag=True, help="Start another ride. The last one is kept.")
@click.option("--daily", is_flag=True, help="Ride what everybody rides today (by UTC).")
@click.option(
    "--records", "wants_records", is_flag=True, help="List the finished rides, best first."
)
@click.option(
    "--save",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="The ride's own folder; by default the latest under saves/.",
)
@click.option(
    "-n",
    "rides",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Have a bot ride it N times with each character at each difficulty, and give the odds.",
)
@ask_all_flag
@no_pauses_flag
@json_flag
@fight_flags
def command(
    reference: str | None,
    character: str | None,
    difficulty: str | None,
    afresh: bool,
    daily: bool,
    wants_records: bool,
    folder: Path | None,
    rides: int | None,
    ask_all: bool,
    no_pauses: bool,
    as_json: bool,
    flags: FightFlags,
) -> None:
    """Ride a story of several fights with one character. TRAIL is a file or a bundled name:
    `mercy`, the default, is a written story, and `bounty` is a new hunt every time.

    It saves after every step, and the same command carries on. In --agent and --set the rider is
    called `you`: with --agent you=tactician a bot rides.
    """
    request = RideRequest(reference, character, difficulty, folder, afresh, flags)
    if wants_records:
        _tell_records(request, as_json)
        return
    if daily:
        request = daily_request(request, datetime.now(UTC).date())
    if rides:
        tell_odds(request, rides, as_json)
        return
    bots = click.get_current_context().with_resource(load_bots(flags.casting))
    request, rider = who_rides(request)
    saves = SaveFolders.of(request.trail, by_bot=rider != HUMAN)
    if request.day and not folder:
        request = attrs.evolve(request, folder=saves.daily(request.day).folder)
    menu = StoryMenu(sys.stderr if as_json else sys.stdout, attended=rider == HUMAN)
    if under_way := ride_under_way(request, saves):
        journey, save = under_way
        if journey.ride.phase != "over":
            menu.say(f"{journey.trail.name}: {journey.ride.character} rides on.", "bold")
    else:
        try:
            journey, save = new_ride(request, saves, menu, asks=rider == HUMAN)
        except Quit:
            if as_json:
                say_json({"over": False, "save": None})
            return
    click.get_current_context().with_resource(save.locked())
    interrupted = False
    try:
        Rider(
            journey=journey,
            save=save,
            menu=menu,
            agent=rider,
            bots=bots,
            flags=flags,
            ask_all=ask_all,
            pauses=not no_pauses,
            as_json=as_json,
        ).ride()
        _sum_up(journey, save, saves, menu)
    except (Stopped, KeyboardInterrupt) as stop:
        again = "Carry on with" if journey.ride.phase != "over" else "Read the end with"
        # Not wrapped, so that it can be copied.
        menu.lines.write(f"Saved. {again}: {_again(request, journey, save)}")
        interrupted = not isinstance(stop, Quit)
    if as_json:
        say_json(summary.as_json(journey.trail.name, journey.ride, save))
    if interrupted:
        raise Stopped


def _tell_records(request: RideRequest, as_json: bool) -> None:
    name, (request, rider) = read_trail(request.trail).name, who_rides(request)
    book = records.best_first(SaveFolders.of(request.trail, by_bot=rider != HUMAN).finished())
    if as_json:
        say_json([summary.as_json(name, ride, save) for ride, save in book])
    elif book:
        rows = [records.row_of(place, ride) for place, (ride, _) in enumerate(book, 1)]
        say_table([records.HEADINGS, *rows], "><<<<>>>>")
        footnotes = [records.footnote_of(place, ride) for place, (ride, _) in enumerate(book, 1)]
        if any(footnotes):
            say()
        for footnote in filter(None, footnotes):
            Lines(sys.stdout).say(footnote)
    else:
        say(f"{name}: no ride under {SAVES}/ is finished yet.")


def _sum_up(journey: Journey, save: Save, saves: SaveFolders, menu: StoryMenu) -> None:
    lines = summary.reckoning(journey)
    finished = [ride for ride, it in saves.finished() if not it.folder.samefile(save.folder)]
    lines.append(summary.endings_found(journey.trail, [*finished, journey.ride]))
    lines.append(records.standing_among(journey.ride, finished))
    lines.append(f"The fights are in {save.folder}, for `sixgun replay`.")
    menu.tell([*journey.ride.page, Line(""), *(Line(line, "change") for line in lines if line)])


def _again(request: RideRequest, journey: Journey, save: Save) -> str:
    words = ["sixgun", "trail", *filter(None, [request.reference])]
    if request.folder or journey.ride.phase == "over":
        words += ["--save", str(save.folder)]
    for who, agent in request.flags.casting.items():
        words += ["--agent", f"{who}={agent}"]
    return shlex.join(words)
