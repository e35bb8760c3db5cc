"""The rules that this process has been given, and that another would lack."""

from .actions import ACTIONS
from .mechanics import FLOWS, HARMS, INITIATIVES
from .objectives import WAYS_TO_WIN
from .openings import OPENINGS


def added_rules() -> list[object]:
    tables = (ACTIONS, FLOWS, HARMS, INITIATIVES, OPENINGS)
    entries = [*WAYS_TO_WIN, *(entry for table in tables for entry in table.values())]
    return [entry for entry in entries if not entry.__module__.startswith(f"{__package__}.")]
