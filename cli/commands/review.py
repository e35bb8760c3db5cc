from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.arena.reviews.fights import Chances, FightReview, Mistake
from sixgun.arena.reviews.habits import Habit
from sixgun.arena.reviews.reviewing import Review, review
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.words import counted, printable

from ..bulk import showing_progress
from ..charts import bar, say_table
from ..flags import json_flag
from ..output import say, say_json
from ..pagefile import check_page, write_page

MOST_MISTAKES, MOST_HABITS, MOST_ROUNDS = 10, 10, 20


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
    for reason in found.skipped:
        warn(f"sixgun: passed over {printable(reason.splitlines()[0])}")
    if as_json:
        say_json(found)
    elif len(found.fights) == 1:
        _tell_fight(found.fights[0])
    else:
        _tell_habits(found)
    if not as_json and not all(fight.played_out for fight in found.fights):
        why = "with --quick" if quick else "in a crowd"
        say(f"\nNothing is played out {why}, so all but gross blunders pass for luck.")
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
    rows = []
    for when, moment in _moments(fight):
        shares = [*moment.win.values(), max(1 - sum(moment.win.values()), 0)]
        rows.append([when, *(f"{share:.0%}" for share in shares), bar(shares[0])])
    say_table(
        [["", *sides, "a draw", f"chance for {sides[0]}"], *rows], "<" + ">" * len(sides) + "><"
    )

    end = "result" if fight.finished else "last line"
    say(f"\nFrom the start to the {end}, with a draw as 50 points")
    rows = [
        [
            side,
            f"{it.start:.0f}",
            *(f"{round(each):+}" for each in (it.own_mistakes, it.others_mistakes, it.luck)),
        ]
        for side, it in fight.swing.items()
    ]
    say_table([["", "start", "own mistakes", "others' mistakes", "luck"], *rows], "<>>>>")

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
    return [
        *((_round(each.round), each) for each in shown),
        ("End" if fight.finished else "Last", fight.chances[-1]),
    ]


def _round(number: int) -> str:
    return f"Round {number}" if number else "Opening"


def _what_happened(mistake: Mistake) -> str:
    return f"{_round(mistake.round)}, {mistake.actor}: {mistake.in_words()}"


def _tell_habits(found: Review) -> None:
    fights = counted(len(found.fights), "fight")
    if not found.habits:
        say(f"No habit clearly costs anything in these {fights}. More fights show smaller ones.")
        return
    say(f"Costliest habits in {fights}")
    for habit in found.habits[:MOST_HABITS]:
        _tell_habit(habit)
    if more := found.habits[MOST_HABITS:]:
        say(f"\nAnd {len(more)} more, which --json lists.")


def _tell_habit(habit: Habit) -> None:
    times = counted(habit.times, "time")
    cost = f"{habit.cost_a_fight:.1f} points a fight (± {2 * habit.error_a_fight:.1f})"
    say(f"\n  {habit.agent}, {habit.name}: {times}, {cost}")
    say(f"    At its worst in {habit.log}")
    say(f"    {_what_happened(habit.example)}")
