"""A forecast in words, with no more precision than its runs give."""

from collections.abc import Mapping, Sequence
from enum import Enum

import attrs

from sixgun.engine import Option
from sixgun.engine.words import counted

from .forecast import Forecast

_FINE_RUNS = 50  # With fewer, chances are given in tens.
_MOSTLY = 0.75


class Danger(Enum):
    """What a forecast gives the chance of: its words in full, and in brief."""

    HURT = "you're hurt", "hurt"
    FALL = "you fall", "fall"
    LOSE = "the fight is lost", "lose"

    def told(self, chance: str) -> tuple[str, str]:
        words, brief = self.value
        return f"{chance} {words}", f"{chance} {brief}"


@attrs.frozen
class Risk:
    words: str = ""  # "3 shots coming, 40% you fall"
    brief: str = ""  # "40% fall"
    in_full: str = ""  # With the chance of being hurt as well.
    rank: tuple[float, float] = (0, 0)  # A greater one is worse.
    danger: Danger = Danger.HURT  # The one that `words` is about.
    percents: Mapping[Danger, int] = attrs.field(factory=dict, eq=False)  # As they are rounded.

    @property
    def is_grave(self) -> bool:
        return self.rank[0] >= 0.15


NO_RISK = Risk()


def risks_of(forecasts: Mapping[Option, Forecast]) -> dict[Option, Risk]:
    """If he may fall after most of them, that is the measure of them all, so that they compare."""
    deadly = sum(_percent(it.fell, it.runs) > 0 for it in forecasts.values())
    return {option: risk_of(it, 2 * deadly >= len(forecasts)) for option, it in forecasts.items()}


def risk_of(forecast: Forecast, by_falling: bool = False) -> Risk:
    if forecast.is_safe:
        return Risk("no shots seen coming", "no shots", "no shots seen coming")
    runs = forecast.runs
    counts = {Danger.HURT: forecast.hurt, Danger.FALL: forecast.fell, Danger.LOSE: forecast.lost}
    percents = {danger: _percent(count, runs) for danger, count in counts.items()}
    grave = [danger for danger in (Danger.FALL, Danger.LOSE) if counts[danger]]
    grave.sort(key=lambda danger: -counts[danger])
    # A slight chance of falling says less than a good one of being hurt.
    danger = Danger.FALL if by_falling else Danger.HURT
    if grave and percents[grave[0]]:
        danger = grave[0]
    coming = _coming(forecast)
    words, brief = danger.told(_in_words(percents[danger], runs))
    if danger is Danger.HURT and percents[danger] == 100 and forecast.attacks:
        brief = coming.removesuffix(" coming")  # When a wound is all but sure, this tells more.
    each = [it.told(_in_words(percents[it], runs))[0] for it in (Danger.HURT, *grave)]
    rank = ((forecast.fell + forecast.lost) / runs, forecast.hurt / runs)
    return Risk(f"{coming}, {words}", brief, ", ".join([coming, *each]), rank, danger, percents)


def risk_of_any(risks: Sequence[Risk]) -> Risk:
    """The risk of a group of choices: the range of their chances, where those differ."""
    worst = max(risks, key=lambda risk: risk.rank)
    ranges = {}
    for danger in Danger:
        percents = [risk.percents.get(danger, 0) for risk in risks]
        if min(percents) < max(percents):
            ranges[danger] = f"{min(percents)}-{max(percents)}%"
    if not ranges:
        return worst
    in_full = ", ".join(danger.told(chances)[0] for danger, chances in ranges.items())
    if worst.danger not in ranges:
        return attrs.evolve(worst, in_full=f"{worst.words}, {in_full}")
    words, brief = worst.danger.told(ranges[worst.danger])
    return Risk(words, brief, in_full, worst.rank, worst.danger)


def _coming(forecast: Forecast) -> str:
    if not (total := forecast.attacks.total()):
        return "no shots coming"
    ((noun, count),) = forecast.attacks.most_common(1)
    noun = noun if count >= _MOSTLY * total else "attack"
    number = round(total / forecast.runs)
    return f"{counted(number, noun)} coming" if number else f"maybe 1 {noun}"


def _step(runs: int) -> int:
    return 5 if runs >= _FINE_RUNS else 10


def _percent(count: int, runs: int) -> int:
    return _step(runs) * round(100 * count / runs / _step(runs))


def _in_words(percent: int, runs: int) -> str:
    if percent == 0:
        return f"<{_step(runs)}%"
    return f">{100 - _step(runs)}%" if percent == 100 else f"{percent}%"


def about(chance: float) -> str:
    percent = 5 * round(20 * chance)
    if percent == 0:
        return "under 5%"
    return "over 95%" if percent == 100 else f"about {percent}%"
