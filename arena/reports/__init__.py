"""A sweep or a tournament as one page, which needs no network and runs no script."""

from functools import partial

from sixgun.engine.words import counted

from .. import number_format
from ..sweeps import Sweep
from ..tournament.standings import Tournament
from . import plots
from .rendering import render_page
from .tournament_pages import render_front_page

__all__ = ["sweep_page", "tournament_page"]

_render = partial(render_page, counted=counted, number_format=number_format, plots=plots)


def sweep_page(swept: Sweep) -> str:
    """The HTML of a page that charts what `sweep` returned."""
    return _render("sweep.html", sweep=swept)


def tournament_page(tournament: Tournament) -> str:
    """The HTML of a page with a tournament's ratings and crosstable."""
    return render_front_page(tournament)
