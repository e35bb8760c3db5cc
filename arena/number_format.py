"""Numbers as the terminal and the pages both show them."""

from .statistics.intervals import MAX_ELO, Interval


def percent(share: float) -> str:
    """Never rounded to never or always, unless it is."""
    if 0 < share < 0.0005:
        return "<0.1%"
    if 0.9995 <= share < 1:
        return ">99.9%"
    return f"{share:.1%}"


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
