"""A forecast in words, with no more precision than its runs give."""

from collections.abc import Mapping

import attrs

from sixgun.engine import Option
from sixgun.engine.words import counted

from .forecast import Forecast

_FINE_RUNS = 50  # With fewer, chances are given in tens.
_MOSTLY = 0.75


@attrs.frozen
class Risk:
    words: str = ""  # "3 shots coming, 40% you fall"
    brief: str = ""  # "40% fall"
    in_full: str = ""  # With the chance of being hurt as well.
    rank: tuple[float, float] = (0, 0)  # A greater one is worse.

    @property
    def is_grave(self) -> bool:
        return self.rank[0] >= 0.15


NO_RISK = Risk()


def risks_of(forecasts: Mapping[Option, Forecast]) -> dict[Option, Risk]:
    """If he may fall after most of them, that is the measure of them all, so that they compare."""
    deadly = sum(not _rounded(it.fell, it.runs).startswith("<") for it in forecasts.values())
    return {option: risk_of(it, 2 * deadly >= len(forecasts)) for option, it in forecasts.items()}


def risk_of(forecast: Forecast, by_falling: bool = False) -> Risk:
    if forecast.is_safe:
        return Risk("no shots seen coming", "no shots", "no shots seen coming")
    runs = forecast.runs
    hurt, fall, lose = (_rounded(it, runs) for it in (forecast.hurt, forecast.fell, forecast.lost))
    dangers = [(f"{fall} you fall", f"{fall} fall")] * bool(forecast.fell)
    if forecast.lost:
        place = 0 if forecast.lost > forecast.fell else 1
        dangers.insert(place, (f"{lose} the fight is lost", f"{lose} lose"))
    wound = (f"{hurt} you're hurt", f"{hurt} hurt")
    # A slight chance of falling says less than a good one of being hurt.
    words, brief = (f"{fall} you fall", f"{fall} fall") if by_falling else wound
    if dangers and not dangers[0][0].startswith("<"):
        words, brief = dangers[0]
    coming = _coming(forecast)
    if brief == wound[1] and hurt.startswith(">") and forecast.attacks:
        brief = coming.removesuffix(" coming")  # When a wound is all but sure, this tells more.
    in_full = ", ".join([coming, wound[0], *(each for each, _ in dangers)])
    rank = ((forecast.fell + forecast.lost) / runs, forecast.hurt / runs)
    return Risk(f"{coming}, {words}", brief, in_full, rank)


def _coming(forecast: Forecast) -> str:
    if not (total := forecast.attacks.total()):
        return "no shots coming"
    ((noun, count),) = forecast.attacks.most_common(1)
    noun = noun if count >= _MOSTLY * total else "attack"
    number = round(total / forecast.runs)
    return f"{counted(number, noun)} coming" if number else f"maybe 1 {noun}"


def _rounded(count: int, runs: int) -> str:
    step = 5 if runs >= _FINE_RUNS else 10
    percent = step * round(100 * count / runs / step)
    return f"<{step}%" if percent == 0 else f">{100 - step}%" if percent == 100 else f"{percent}%"


def about(chance: float) -> str:
    percent = 5 * round(20 * chance)
    return "under 5%" if percent == 0 else "over 95%" if percent == 100 else f"about {percent}%"
