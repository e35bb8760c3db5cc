"""`tune`: search for a better variant, measure it on fresh seeds, and save it if it is better."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean

import attrs
from attrs.validators import deep_iterable, gt, instance_of, is_callable, le, optional

from sixgun.agents.bot_files.source import PythonSource, locate_bot
from sixgun.agents.built_ins import BUILT_INS, is_code
from sixgun.agents.lineup import Casting
from sixgun.engine import InputError
from sixgun.engine.loading.files import locate
from sixgun.engine.loading.plain import plain
from sixgun.engine.terms import DEFAULT_TERMS, Terms
from sixgun.engine.validators import integer, must_be
from sixgun.engine.words import find

from ..arguments import DEFAULT_BULK, MAX_FIGHTS, PATH, Bulk, BulkArguments, ScenarioLike
from ..matchups import DEFAULT_SCENARIOS, open_all, with_fault_limit
from ..running.scheduler import Scheduler
from ..running.specs import AgentSpec, resolve_agent
from ..statistics.intervals import Interval
from ..statistics.sequential import mean_interval
from .budget import Budget
from .saving import check_out, save
from .subject import Subject, Tell
from .trials import Showing, Trials, legs_in

DEFAULT_SECONDS = 120.0
MAX_SECONDS = 7 * 86_400
FEWEST_FIGHTS = 100  # For each scenario.
_MOST_FRESH_SEEDS = 30_000
_SEEDS_IF_UNCHANGED = 1500
_LONGEST_STRETCH = 1500
_SECONDS = must_be(
    f"above 0 and at most {MAX_SECONDS:,}", instance_of((int, float)), gt(0), le(MAX_SECONDS)
)
_NAMES = must_be("a list of names", deep_iterable(instance_of(str), instance_of((list, tuple))))


@attrs.frozen
class Performance:
    score: float  # Its share of the points, a draw being half a point.
    interval: Interval
    draws: float  # The share of its fights.
    own_turns: float | None  # How often in a round its own turn rules fire. None for a bot.


@attrs.frozen(kw_only=True)
class Tuning:
    """What `tune` returns. Its scores are from fresh seeds, which had no part in the search."""

    file: str
    out: str  # Beside the one asked for, if another file took that name during the run.
    backup: str | None  # Where the file that was at `out` is kept.
    against: str | None  # None for the scenarios' own agents.
    scenarios: list[str]
    improved: bool  # The gain is more than luck. If not, `out` has none of the `changes`.
    changes: list[str]
    left_to: str | None  # The fallback, if the `changes` leave nearly all its turns to that.
    before: Performance
    after: Performance
    gain: float
    gain_interval: Interval
    seed: int
    fights: int
    fresh_seed: int  # The first; the search used only those below it.
    fresh_fights: int  # For each of the two.
    faults: dict[str, int]  # By agent, on the fresh seeds.


@attrs.frozen
class _TuneArguments(BulkArguments):
    file: str | Path = attrs.field(validator=PATH)
    out: str | Path = attrs.field(validator=PATH)
    side: str | None = attrs.field(validator=optional(must_be("a side's name", instance_of(str))))
    pin: Sequence[str] = attrs.field(validator=_NAMES)
    fights: int | None = attrs.field(converter=plain, validator=optional(integer(1, MAX_FIGHTS)))
    seconds: float | None = attrs.field(converter=plain, validator=optional(_SECONDS))
    tell: Tell | None = attrs.field(validator=optional(must_be("a function", is_callable())))


def tune(
    file: str | Path,
    against: object = None,
    *,
    out: str | Path,
    scenarios: ScenarioLike | Sequence[ScenarioLike] = DEFAULT_SCENARIOS,
    side: str | None = None,
    pin: Sequence[str] = (),
    fights: int | None = None,
    seconds: float | None = None,
    force: bool = False,
    tell: Tell | None = None,
    seed: int | None = None,
    agents: Casting | None = None,
    terms: Terms = DEFAULT_TERMS,
    bulk: Bulk = DEFAULT_BULK,
) -> Tuning:
    """Improve a tactics file or a Python bot's numbers, write it to `out`, and return the `Tuning`.

    It plays both sides of the `scenarios` `against` an agent, by default `gunslinger`; or one
    `side`, by default against the scenarios' own agents. `pin` names rules or numbers to leave
    alone. It stops after `fights` or `seconds`, by default 120; with `fights` alone, a `seed`
    repeats it. An `out` that exists needs `force`, and is then kept as a `.bak` file. `tell` hears
    of each change as it is found. The other arguments, and the errors, are those of `compare`.
    """
    given = _TuneArguments(seed, agents, terms, bulk, file, out, side, pin, fights, seconds, tell)
    budget = Budget(given.fights, given.seconds or (None if given.fights else DEFAULT_SECONDS))
    opened, out = open_all(scenarios), Path(out)
    if given.fights and given.fights < FEWEST_FIGHTS * len(opened):
        raise InputError(f"tuning takes at least {FEWEST_FIGHTS} fights for each scenario")
    subject = _subject(str(file).strip(), out, pin)
    original = subject.original
    check_out(out, subject.path, original.spec.tactics_files[1:], force)
    tell = tell or str
    if original.spec.code and out.resolve().parent != subject.path.resolve().parent:
        tell(f"{out} is in another folder, so copy there any helpers or data that the bot needs")
    if against is None and side is None:
        against = "gunslinger"
    rival = None if against is None else resolve_agent(against)
    legs = [list(legs_in(each, original.spec, rival, side, given.agents)) for each in opened]
    seeds = given.seeds(given.fights or MAX_FIGHTS)
    seatings = [leg.seating for of_scenario in legs for leg in of_scenario]

    quiet = attrs.evolve(bulk, progress=None)  # Only the budget knows how far there is to go.
    with Scheduler(quiet, seatings, len(seeds), may_stop_early=True) as scheduler:
        limited = with_fault_limit(terms)
        trials = Trials(scheduler, original.spec, legs, limited, budget, seeds, bulk.progress)
        trials.find_the_pace()
        first_seed = trials.unused_seeds.start
        best = subject.search(trials, Random(given.seed), tell)
        fresh_seed = trials.unused_seeds.start
        if fresh_seed == first_seed:
            tell("the budget is too small to try any change; give it more seconds or fights")
        before, after = _measure(trials, best.spec if best.changes else None)

    pairs = zip(before.scores, after.scores, strict=True)
    low, high = mean_interval(Counter((1 + now - was) / 2 for was, now in pairs))
    improved = low > 0.5
    written, backup = save(out, (best if improved else original).content, force)
    if written != out:
        tell(f"{out} appeared during the run, and is kept as it is; the result is {written}")
    fresh_fights = len(before.scores) * len(legs[0])
    return Tuning(
        file=subject.name,
        out=str(written),
        backup=str(backup) if backup else None,
        against=rival.reference if rival else None,
        scenarios=[each.name for each in opened],
        improved=improved,
        changes=best.changes,
        left_to=subject.fallback if after.is_left_to_fallback(before) else None,
        before=_performance(before, fresh_fights, subject),
        after=_performance(after, fresh_fights, subject),
        gain=fmean(after.scores) - fmean(before.scores),
        gain_interval=(2 * low - 1, 2 * high - 1) if best.changes else (0.0, 0.0),
        seed=given.seed,
        fights=budget.played,
        fresh_seed=fresh_seed,
        fresh_fights=fresh_fights,
        faults=dict(before.faults + after.faults if best.changes else before.faults),
    )


def _subject(reference: str, out: Path, pins: Sequence[str]) -> Subject:
    """Each kind needs libraries that are slow to import."""
    source = locate_bot(reference) if is_code(reference) else None
    if isinstance(source, PythonSource):
        from .bot_subject import BotSubject

        return BotSubject(source, pins)
    if source or find(reference.partition(":")[0], BUILT_INS):
        raise InputError(f"{reference}: only a tactics file or a Python bot can be tuned")
    from .tactics_subject import TacticsSubject

    return TacticsSubject(reference, locate(reference, "tactics file", "tactics"), out, pins)


def _measure(trials: Trials, variant: AgentSpec | None) -> tuple[Showing, Showing]:
    """The original and the variant, if there is one, on what is left of the budget."""
    specs = [trials.original, variant] if variant else [trials.original]
    most = _MOST_FRESH_SEEDS if variant else _SEEDS_IF_UNCHANGED
    totals = [Showing() for _ in specs]
    while True:
        done = len(totals[0].scores)
        seeds = min(trials.seeds_until(1) // len(specs), most - done, _LONGEST_STRETCH)
        if done and seeds < len(trials.legs):
            return totals[0], totals[-1]
        for total, showing in zip(totals, trials.play(specs, seeds), strict=True):
            total.add(showing)


def _performance(showing: Showing, fights: int, subject: Subject) -> Performance:
    interval = mean_interval(Counter(showing.scores))
    own_turns = showing.own_turns_a_round if subject.fallback else None
    return Performance(fmean(showing.scores), interval, showing.draws / fights, own_turns)
