"""A sweep or a tournament as one page, which needs no network and runs no script."""

from . import figures, plots
from .pages import render_page
from .sweeps import Sweep
from .tournament.standings import Tournament


def sweep_page(swept: Sweep) -> str:
    return render_page("sweep.html", sweep=swept, figures=figures, plots=plots)


def tournament_page(tournament: Tournament) -> str:
    scale = plots.Scale(*tournament.elo_span, 5, 95)  # In percent of the chart's width.
    return render_page(
        "tournament.html", tournament=tournament, scale=scale, figures=figures, plots=plots
    )
