"""Whether this process plays by rules that another would lack."""

from .actions import ACTIONS
from .mechanics import FLOWS, HARMS, INITIATIVES
from .objectives import OBJECTIVES
from .openings import OPENINGS


def is_extended() -> bool:
    tables = (ACTIONS, FLOWS, HARMS, INITIATIVES, OPENINGS)
    entries = [*OBJECTIVES, *(entry for table in tables for entry in table.values())]
    return any(not entry.__module__.startswith(f"{__package__}.") for entry in entries)
