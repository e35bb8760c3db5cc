import shlex
import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from sixgun.agents.built_ins import HUMAN
from sixgun.agents.human.commands import Quit
from sixgun.agents.human.lines import Lines
from sixgun.arena.arguments import FightFlags
from sixgun.engine.errors import Stopped
from sixgun.solo.table.rider import Rider, begin_ride, notify
from sixgun.solo.table.trail_prompts import TrailPrompts
from sixgun.solo.trail import Journey, records, summary
from sixgun.solo.trail.bot_rides import load_bots
from sixgun.solo.trail.loading import read_trail
from sixgun.solo.trail.saves import SAVES, Save
from sixgun.solo.trail.sitting import Sitting
from sixgun.solo.trail.starting import RideRequest, daily_request, ride_under_way, with_rider

from ..charts import say_table
from ..flags import ask_all_flag, fight_flags, json_flag, no_pauses_flag
from ..output import say, say_json
from ..trail_odds import tell_odds


@click.command("trail")
@click.argument("reference", metavar="[TRAIL]", required=False)
@click.option("--as", "character", metavar="RIDER", help="Who rides. Without it you are asked.")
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
    help="Have a bot ride it N times with each rider at each difficulty, and give the odds.",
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
    """Ride a story of several fights with one rider. TRAIL is a file or a bundled name:
    `mercy`, the default, is a written story, `bounty` is a new hunt every time, and `lessons`
    teaches the game.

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
    request = with_rider(request)
    prompts = TrailPrompts(sys.stderr if as_json else sys.stdout, attended=request.rider == HUMAN)
    if under_way := ride_under_way(request, notify):
        journey, save = under_way
        if journey.ride.phase != "over":
            prompts.say(f"{journey.trail.name}: {journey.ride.character} rides on.", "bold")
    else:
        try:
            journey, save = begin_ride(request, prompts)
        except Quit:
            if as_json:
                say_json({"over": False, "save": None})
            return
    click.get_current_context().with_resource(save.locked())
    interrupted = False
    try:
        sitting = Sitting(request, journey, save, bots)
        Rider(sitting, prompts, ask_all=ask_all, pauses=not no_pauses, as_json=as_json).ride()
    except (Stopped, KeyboardInterrupt) as stop:
        again = "Carry on with" if journey.ride.phase != "over" else "Read the end with"
        # Not wrapped, so that it can be copied.
        prompts.lines.write(f"Saved. {again}: {_again(request, journey, save)}")
        interrupted = not isinstance(stop, Quit)
    if as_json:
        say_json(summary.as_json(journey.trail.name, journey.ride, save))
    if interrupted:
        raise Stopped


def _tell_records(request: RideRequest, as_json: bool) -> None:
    name = read_trail(request.trail).name
    book = records.best_first(with_rider(request).saves.finished())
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


def _again(request: RideRequest, journey: Journey, save: Save) -> str:
    words = ["sixgun", "trail", *filter(None, [request.reference])]
    if request.named_save() or journey.ride.phase == "over":
        words += ["--save", str(save.folder)]
    for who, agent in request.flags.casting.items():
        words += ["--agent", f"{who}={agent}"]
    return shlex.join(words)
