"""What a player is shown, as facts. Each front end decides how to draw them.

Nothing here knows of a terminal, and nothing holds more than the player's side may know.
"""

from typing import TYPE_CHECKING

from sixgun.engine import lazy_exports

if TYPE_CHECKING:
    from .board import Board, Deed, Figure, Gauge
    from .briefing import Briefing
    from .choices import Choice, ContestOdds, Span
    from .forecast import AllyRisk, Risk
    from .hints import Hint
    from .menus import Group, Menu
    from .standing_orders import StandingOrder
else:
    __getattr__ = lazy_exports(
        __name__,
        AllyRisk=".forecast",
        Board=".board",
        Briefing=".briefing",
        Choice=".choices",
        ContestOdds=".choices",
        Deed=".board",
        Figure=".board",
        Gauge=".board",
        Group=".menus",
        Hint=".hints",
        Menu=".menus",
        Risk=".forecast",
        Span=".choices",
        StandingOrder=".standing_orders",
    )

__all__ = [
    "AllyRisk",
    "Board",
    "Briefing",
    "Choice",
    "ContestOdds",
    "Deed",
    "Figure",
    "Gauge",
    "Group",
    "Hint",
    "Menu",
    "Risk",
    "Span",
    "StandingOrder",
]
