import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from sixgun.agents.console import warn
from sixgun.agents.playouts.lineups import stand_ins_in_words
from sixgun.arena.arguments import Bulk, FightFlags
from sixgun.arena.number_format import percent, percent_range
from sixgun.arena.odds import Odds
from sixgun.arena.simulation import simulate, simulate_from
from sixgun.engine import InputError
from sixgun.engine.log.reader import Log, read_log
from sixgun.engine.rules.objectives import finish_for
from sixgun.engine.words import counted

from ..bulk import bulk_flags, fights_flag
from ..charts import bar, say_table
from ..flags import fight_flags, json_flag
from ..output import say, say_json

_MOST_CASUALTY_ROWS = 12
_CHANGES_THE_FIGHT = {
    "preset": "--rules",
    "changes": "--set",
    "agents": "--agent",
    "deadline": "--deadline",
    "max_faults": "--max-faults",
}


@click.command("sim")
@click.argument("scenario", required=False)
@click.option(
    "--from",
    "old",
    type=click.Path(path_type=Path),
    metavar="LOG",
    help="Play a logged fight out with other dice, from where the log stops.",
)
@click.option(
    "--round",
    "from_round",
    type=click.IntRange(min=0),
    metavar="N",
    help="With --from: start at this round's first decision; 0 is the opening.",
)
@fights_flag
@json_flag
@fight_flags
@bulk_flags
def command(
    scenario: str | None,
    old: Path | None,
    from_round: int | None,
    fights: int,
    as_json: bool,
    flags: FightFlags,
    bulk: Bulk,
) -> None:
    """Work out a scenario's odds. SCENARIO is a file or a bundled name."""
    if old and (scenario or flags.settings):
        change = "a scenario" if scenario else "--rules or --set"
        raise InputError(f"--from plays out the fight in {old}; {change} would make it another")
    if old:
        _from_a_log(read_log(old), from_round, fights, as_json, flags, bulk)
    elif from_round is not None:
        raise InputError("--round goes with --from LOG")
    elif scenario is None:
        raise click.UsageError("Give a SCENARIO, or --from LOG.")
    else:
        _from_the_start(scenario, fights, as_json, flags, bulk)


def _from_the_start(
    scenario: str, fights: int, as_json: bool, flags: FightFlags, bulk: Bulk
) -> None:
    setting = flags.scenario(scenario)
    odds = simulate(
        setting, fights, seed=flags.seed, agents=flags.casting, terms=flags.terms, bulk=bulk
    )
    if as_json:
        say_json(odds)
    else:
        say(f"{odds.scenario}: {counted(odds.fights, 'fight')} from seed {odds.seed}")
        _say_odds(odds, with_seeds=True)
        say(f"\nTo watch one: {_run_command(scenario, _most_telling(odds))}")
    if odds.faults:
        first = _run_command(scenario, odds.examples["fault"])
        warn(f"sixgun: {counted(odds.faults, 'fault')}; to see the first: {first} --strict")


def _from_a_log(
    log: Log, from_round: int | None, fights: int, as_json: bool, flags: FightFlags, bulk: Bulk
) -> None:
    odds = simulate_from(
        log,
        fights,
        round=from_round,
        seed=flags.seed,
        agents=flags.casting,
        terms=flags.terms,
        bulk=bulk,
    )
    if as_json:
        say_json(odds)
    else:
        where = "the end" if from_round is None else f"round {from_round}"
        say(f"{odds.scenario}: {counted(odds.fights, 'fight')} from seed {odds.seed}")
        agents = {name: each.agent for name, each in odds.combatants.items()}
        say(f"From {where} of {log.path}, with {stand_ins_in_words(agents, log.header.agents)}")
        _say_odds(odds, with_seeds=False)
    if odds.faults:
        warn(f"sixgun: {counted(odds.faults, 'fault')}; add --strict to see the first")


def _say_odds(odds: Odds, *, with_seeds: bool) -> None:
    """Seeds are given only where `run` would play the same fight from them."""
    _say_wins(odds, with_seeds)
    _say_objectives(odds)
    _say_casualties(odds, with_seeds)
    for section in (_say_combatants, _say_rounds, _say_rules):
        section(odds)


def _say_wins(odds: Odds, with_seeds: bool) -> None:
    rows: list[list[object]] = [["", "", "", "95% interval", "e.g. seed"]]
    outcomes = [(side, won, odds.intervals[side]) for side, won in odds.wins.items()]
    for winner, count, interval in [*outcomes, (None, odds.draws, odds.draw_interval)]:
        share = count / odds.fights
        endings = [ending for ending in odds.endings if ending.winner == winner]
        seed = endings[0].seed if endings else ""
        rows.append([winner or "draw", bar(share), percent(share), percent_range(interval), seed])
        if [ending.reason for ending in endings] != ["last_standing"]:
            for ending in endings:
                reason = finish_for(ending.reason).summary
                rows.append(
                    [f"  {reason}", "", percent(ending.fights / odds.fights), "", ending.seed]
                )
    say("\nWho wins")
    _say_with_seeds(rows, "<<>>>", with_seeds)


def _say_with_seeds(rows: Sequence[Sequence[object]], alignments: str, with_seeds: bool) -> None:
    """The seeds are the last column."""
    width = len(alignments) if with_seeds else len(alignments) - 1
    say_table([row[:width] for row in rows], alignments[:width])


def _say_objectives(odds: Odds) -> None:
    rows = [["", "", "met", "failed", "open"]]
    for each in odds.objectives:
        shares = [percent(count / odds.fights) for count in (each.met, each.failed, each.open)]
        rows.append([each.side, each.aim, *shares])
    if odds.objectives:
        say("\nHow each objective stands at the end")
        say_table(rows, "<<>>>")


def _say_casualties(odds: Odds, with_seeds: bool) -> None:
    for name, side in odds.sides.items():
        wipe = f"{percent(side.wipe_chance)} ({percent_range(side.wipe_interval)})"
        is_whole_side = side.wipes == side.down[-1]
        wiped_out = "wiped out" if is_whole_side else "all who came on"
        say(f"\nHow many of {name} are taken out; {wiped_out} {wipe}")
        size = len(side.down) - 1
        step = -(-size // _MOST_CASUALTY_ROWS)
        between = [range(low, min(low + step, size)) for low in range(1, size, step)]
        rows = []
        for counts in [range(1), *between, range(size, size + 1)]:
            share = sum(side.down[count] for count in counts) / odds.fights
            seeds = [seed for count in counts if (seed := side.down_seeds[count]) is not None]
            label = f"{counts[0]}-{counts[-1]}" if len(counts) > 1 else counts[0]
            rows.append([label, bar(share), percent(share), f"seed {min(seeds)}" if seeds else ""])
        _say_with_seeds(rows, "><><", with_seeds)


def _say_combatants(odds: Odds) -> None:
    rows = [["", "taken out", "killed", "fled", "gave up", "mild", "major", "severe", "hits"]]
    for name, he in odds.combatants.items():
        shares = [
            percent(n / odds.fights) for n in (he.taken_out, he.killed, he.fled, he.surrendered)
        ]
        means = [f"{n / odds.fights:.2f}" for n in (*he.consequences.values(), he.hits)]
        rows.append([name, *shares, *means])
    say("\nWhat becomes of them; consequences taken and hits landed, a fight")
    say_table(rows, "<>>>>>>>>")
    for name, he in odds.combatants.items():
        if he.offstage:
            share = percent(he.offstage / odds.fights)
            # One who is routed while he waits is counted among those who give up.
            besides = ", besides any in which he gives up offstage" if he.surrendered else ""
            say(f"{name} is never brought on in {share} of the fights{besides}")


def _say_rounds(odds: Odds) -> None:
    rounds = odds.rounds
    say("\nRounds")
    say_table(
        [
            ["shortest", "10%", "median", "90%", "99%", "longest"],
            [rounds.min, rounds.p10, rounds.p50, rounds.p90, rounds.p99, rounds.max],
        ],
        ">>>>>>",
    )


def _say_rules(odds: Odds) -> None:
    for agent, fired in odds.fired.items():
        if fired:
            most = max(fired.values()) or 1
            say(f"\nRules of {agent} that fired")
            rows = [
                [rule, bar(times / most), f"{times:,}", "" if times else "never"]
                for rule, times in fired.items()
            ]
            say_table(rows, "<<><")


def _most_telling(odds: Odds) -> int:
    """The seed in which the first side is wiped out, which is what a referee fears."""
    return odds.examples.get(f"wipe:{next(iter(odds.sides))}", odds.seed)


def _run_command(scenario: str, seed: int) -> str:
    """The command that plays one of these fights, with the flags that were typed for them all."""
    typed = click.get_current_context().params
    words = ["sixgun", "run", scenario, "--seed", str(seed)]
    for name, flag in _CHANGES_THE_FIGHT.items():
        for value in typed[name] if isinstance(typed[name], tuple) else [typed[name]]:
            if value is not None:
                words += [flag, str(value)]
    return shlex.join(words)
