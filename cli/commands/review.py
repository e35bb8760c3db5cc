from pathlib import Path

import click

from sixgun.arena.reviews.fights import Chances, FightReview, Mistake
from sixgun.arena.reviews.habits import Habit
from sixgun.arena.reviews.reviewing import Review, review
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.phrases import describe
from sixgun.engine.words import counted

from ..bulk import showing_progress
from ..charts import bar, say_table
from ..flags import json_flag
from ..output import say, say_json
from ..pagefile import check_page, write_page

MOST_MISTAKES, MOST_HABITS, MOST_ROUNDS = 5, 10, 20


@click.command("review")
@click.argument("paths", metavar="LOG...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--who", metavar="WHO", help="Only this combatant's, side's or agent's mistakes.")
@click.option("--quick", is_flag=True, help="Use the judge alone, and play nothing out.")
@click.option(
    "--html",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="For one log, write its replay page with these mistakes marked.",
)
@json_flag
def command(
    paths: tuple[Path, ...], who: str | None, quick: bool, html: Path | None, as_json: bool
) -> None:
    """Price the mistakes in a fight, or rank the habits in many. A LOG may be a folder."""
    if html:
        if len(paths) > 1 or paths[0].is_dir():
            raise InputError("--html makes a page of one fight, so give one log")
        check_page(html)
    with showing_progress() as progress:
        found = review(paths, who=who, quick=quick, progress=progress)
    if as_json:
        say_json(found)
    elif len(found.fights) == 1:
        _tell_fight(found.fights[0])
    else:
        _tell_habits(found)
    if html:
        from sixgun.arena.reports.replay import replay_page

        write_page(html, replay_page(read_log(paths[0]), found.fights[0]))


def _tell_fight(fight: FightReview) -> None:
    result = (
        f"won by {fight.winner}" if fight.winner else "drawn" if fight.finished else "unfinished"
    )
    say(f"{fight.scenario}, seed {fight.seed}: {result}")
    if not fight.chances:
        say("Nobody was asked anything.")
        return
    say("\nChances of winning")
    sides = list(fight.chances[0].win)
    rows = [
        [when, *(f"{moment.win[side]:.0%}" for side in sides), bar(moment.win[sides[0]])]
        for when, moment in _moments(fight)
    ]
    say_table([["", *sides, sides[0]], *rows], "<" + ">" * len(sides) + "<")

    say("\nFrom the start to the result, in points")
    rows = [
        [
            side,
            f"{it.start:.0f}",
            f"{it.own_choices:+.0f}",
            f"{it.others_choices:+.0f}",
            f"{it.luck:+.0f}",
        ]
        for side, it in fight.swing.items()
    ]
    say_table([["", "start", "own choices", "others' choices", "luck"], *rows], "<>>>>")

    say("\nCostliest decisions" if fight.mistakes else "\nNo decision was clearly a mistake.")
    for mistake in fight.mistakes[:MOST_MISTAKES]:
        say(f"  {mistake.cost:.0f} ± {2 * mistake.error:.0f} points. {_what_happened(mistake)}")
    if more := fight.mistakes[MOST_MISTAKES:]:
        say(f"  And {len(more)} more, which --json lists.")


def _moments(fight: FightReview) -> list[tuple[str, Chances]]:
    """The start of each round, or of every few in a long fight, and the end."""
    firsts: dict[int, Chances] = {}
    for moment in fight.chances[:-1]:
        firsts.setdefault(moment.round, moment)
    shown = list(firsts.values())[:: len(firsts) // MOST_ROUNDS + 1]
    return [*((_round(each.round), each) for each in shown), ("End", fight.chances[-1])]


def _round(number: int) -> str:
    return f"Round {number}" if number else "Opening"


def _what_happened(mistake: Mistake) -> str:
    choice, best = describe(mistake.choice), describe(mistake.best)
    return f"{_round(mistake.round)}, {mistake.actor}: {choice}. Better: {best}."


def _tell_habits(found: Review) -> None:
    fights = counted(len(found.fights), "fight")
    if not found.habits:
        say(f"No habit clearly costs anything in these {fights}.")
        return
    say(f"Costliest habits in {fights}")
    for habit in found.habits[:MOST_HABITS]:
        _tell_habit(habit)
    if more := found.habits[MOST_HABITS:]:
        say(f"\nAnd {len(more)} more, which --json lists.")


def _tell_habit(habit: Habit) -> None:
    times = counted(habit.times, "time")
    say(f"\n  {habit.agent}, {habit.name}: {times}, {habit.cost_a_fight:.1f} points a fight")
    say(f"    At its worst in {habit.log}")
    say(f"    {_what_happened(habit.example)}")
