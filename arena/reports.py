"""A sweep or a tournament as one page, which needs no network and runs no script."""

from functools import partial

from sixgun.engine.phrases import counted

from . import figures, plots
from .pages import render_page
from .sweeps import Sweep
from .tournament.standings import Tournament

_render = partial(render_page, counted=counted, figures=figures, plots=plots)


def sweep_page(swept: Sweep) -> str:
    return _render("sweep.html", sweep=swept)


def tournament_page(tournament: Tournament) -> str:
    scale = plots.Scale(*tournament.elo_span, 5, 95)  # In percent of the chart's width.
    return _render("tournament.html", tournament=tournament, scale=scale)
