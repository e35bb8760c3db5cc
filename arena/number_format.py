"""Numbers and settings as the terminal and the pages both show them."""

import re
from collections.abc import Mapping, Sequence

from .statistics.intervals import MAX_ELO, Interval

_PROGRAM = re.compile(r"\s*cmd:\s*[^\s=]*(\s+[\w./\\-]+\.[a-z]{1,4}(?!\S))?", re.IGNORECASE)


def percent(share: float) -> str:
    """Never rounded to never or always, unless it is."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.1%}"


def whole_percents(shares: Sequence[float]) -> list[int]:
    """Each share, and then what they leave over, rounded so as to add up to 100."""
    exact = [100 * share for share in (*shares, max(1 - sum(shares), 0))]
    whole = [int(each) for each in exact]
    most_cut_first = sorted(range(len(exact)), key=lambda at: whole[at] - exact[at])
    for at in most_cut_first[: 100 - sum(whole)]:
        whole[at] += 1
    return whole


def percent_range(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def points(change: float) -> str:
    """A change in a share, in percentage points."""
    return f"{100 * change:+z.1f}"


def points_range(interval: Interval) -> str:
    return f"{points(interval[0])} to {points(interval[1])}"


def elo(rating: float) -> str:
    return f"{rating:+z.0f}"


def elo_range(interval: Interval) -> str:
    low, high = interval
    if high == MAX_ELO:
        return f"{elo(low)} or more"
    return f"{elo(high)} or less" if low == -MAX_ELO else f"{elo(low)} to {elo(high)}"


def setting(value: object) -> str:
    """A value that was varied, as it would be typed."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(setting, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return str(getattr(value, "__name__", value))


def settings_text(values: Mapping[str, object]) -> str:
    return ", ".join(f"{key}={setting(value)}" for key, value in values.items())


def agent_label(reference: str) -> str:
    """A command is cut after its program and its script, since the rest may hold a secret."""
    program = _PROGRAM.match(reference)
    return f"{program[0]} …" if program and program.end() < len(reference) else reference
