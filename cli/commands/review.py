import shlex
from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.agents.playouts.lineups import STAND_IN, stand_ins_in_words
from sixgun.arena.number_format import whole_percents
from sixgun.arena.reviews.chances import Chances
from sixgun.arena.reviews.fights import MOST_PLAYED_OUT, FightReview, Mistake
from sixgun.arena.reviews.habits import LEAST_FIGHTS, Habit
from sixgun.arena.reviews.reviewing import QUICK, Reviewer
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.words import counted, printable

from ..bulk import showing_progress
from ..charts import bar, say_table
from ..flags import json_flag
from ..output import say, say_json
from ..pagefile import check_page, write_page

MOST_HABITS, MOST_ROUNDS = 10, 20


@click.command("review")
@click.argument("paths", metavar="LOG...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--who", metavar="WHO", help="Only this combatant's, side's or agent's mistakes.")
@click.option("--quick", is_flag=True, help="Play less out: it finds less, in a third of the time.")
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
        reviewer = Reviewer(paths, who, QUICK if quick else 1, progress)
        is_one = reviewer.logs == 1
        most_habits = None if as_json else 0 if is_one else MOST_HABITS
        found = reviewer.review(of_fights=as_json or is_one, most_habits=most_habits)
    for reason in found.skipped:
        warn(f"sixgun: passed over {printable(reason.splitlines()[0])}")
    if as_json:
        say_json(found)
    elif is_one:
        _tell_fight(found.fights[0])
    else:
        _tell_habits(found.habits, reviewer.reviewed)
    if html:
        from sixgun.arena.reports.replay import replay_page
        from sixgun.arena.reports.replay.judging import Judgement

        (fight,) = found.fights
        judgement = Judgement(fight.chances, fight.mistakes, fight.assumes)
        write_page(html, replay_page(read_log(paths[0]), judgement))


def _tell_fight(fight: FightReview) -> None:
    result = (
        f"won by {fight.winner}" if fight.winner else "drawn" if fight.finished else "unfinished"
    )
    say(f"{fight.scenario}, seed {fight.seed}: {result}")
    if any(each.error for each in fight.chances):
        _tell_chances(fight)
    else:
        say("\nIt has no chances to show: nobody was asked anything, or it takes too long to play.")
    if not fight.played_out:
        say(f"\nMistakes are not looked for among more than {MOST_PLAYED_OUT} combatants.")
    elif not fight.mistakes:
        say("\nNo decision was clearly a mistake.")
    else:
        say(f"\nCostliest decisions, with {STAND_IN} playing on for the one who made each")
    for mistake in fight.mistakes:
        say(f"  {mistake.cost_in_words()}. {_what_happened(mistake)}")


def _tell_chances(fight: FightReview) -> None:
    real = read_log(Path(fight.log)).header.agents
    say(f"\nChances of winning, with {stand_ins_in_words(fight.assumes, real)}")
    sides, moments, rows = list(fight.chances[0].win), _moments(fight), []
    for when, moment in moments:
        shares = whole_percents(list(moment.win.values()))
        margin = f"± {200 * moment.error:.0f}" if moment.error else ""
        rows.append([when, *(f"{share}%" for share in shares), margin, bar(shares[0] / 100)])
    heads = ["", *sides, "a draw", "", f"chance for {sides[0]}"]
    say_table([heads, *rows], "<" + ">" * len(sides) + ">><")
    check = ["sixgun", "sim", "--from", fight.log, "--round", str(moments[0][1].round)]
    for seat, agent in fight.assumes.items():
        if agent not in (real[seat], STAND_IN):
            check += ["--agent", f"{seat}={agent}"]
    say(f"To check one, or to try other agents: {shlex.join(check)}")


def _moments(fight: FightReview) -> list[tuple[str, Chances]]:
    """The start of each round, or of every few in a long fight, and the end."""
    starts = [each for each in fight.chances if each.starts_round]
    shown = [(_round(each.round), each) for each in starts[:: len(starts) // MOST_ROUNDS + 1]]
    return [*shown, ("End", fight.chances[-1])] if fight.finished else shown


def _round(number: int) -> str:
    return f"Round {number}" if number else "Opening"


def _what_happened(mistake: Mistake) -> str:
    return f"{_round(mistake.round)}, {mistake.actor}: {mistake.in_words()}"


def _tell_habits(habits: list[Habit], fights: int) -> None:
    clear = [habit for habit in habits if habit.is_clear]
    if clear:
        say(f"Costliest habits in {counted(fights, 'fight')}")
    else:
        say(f"No habit clearly costs anything in {counted(fights, 'fight')}.")
    for habit in clear:
        say(f"\n  {habit.agent}, {habit.name}: {habit.cost_in_words()}")
        say(f"    For example, in {habit.log}")
        say(f"    {_what_happened(habit.example)}")
    if doubtful := habits[len(clear) :]:
        say("\nNot shown to cost anything; more fights show smaller costs")
        for habit in doubtful:
            say(f"  {habit.agent}, {habit.name}: {habit.cost_in_words()}")
    say("")
    if any(habit.rule for habit in habits):
        say("A rule's cost is how much more often he wins when his file is played without it.")
    if any(not habit.rule for habit in habits):
        say(f"A kind of choice is set against {STAND_IN}'s, with him playing on from there.")
    elif fights < LEAST_FIGHTS:
        say(f"Habits that are not tactics rules take at least {LEAST_FIGHTS} fights to measure.")
    say(f"In playing on, {STAND_IN} stands in for people and bots, and expert for search.")
