"""What all of a tournament's pages are rendered with."""

from sixgun.engine.words import counted

from .. import number_format
from ..tournament.standings import Tournament
from . import plots
from .rendering import render_page
from .site.links import Links

MOST_IN_CROSSTABLE = 40


def render_tournament_page(kind: str, tournament: Tournament, **context: object) -> str:
    helpers = {"counted": counted, "number_format": number_format, "plots": plots}
    return render_page(f"tournament-{kind}.html", tournament=tournament, **helpers, **context)


def render_front_page(
    tournament: Tournament, links: Links | None = None, for_organiser: bool = False
) -> str:
    """The organiser's leads to each entrant's own page, in place of its public one."""
    return render_tournament_page(
        "front",
        tournament,
        scale=plots.Scale(*tournament.elo_span, 5, 95),  # In percent of the chart's width.
        crossed=tournament.paired[:MOST_IN_CROSSTABLE],
        links=links,
        for_organiser=for_organiser,
    )
