"""Running fights from Python: one, or very many.

What deals with many is imported on first use, so that a single fight starts quickly.
"""

from typing import TYPE_CHECKING

from sixgun.engine import InputError, StrictFault, lazy_exports
from sixgun.engine.terms import Terms

from .arguments import Bulk, fresh_seed, open_scenario
from .fight import run_fight, run_fight_async

if TYPE_CHECKING:
    from .comparison.running import Comparison, compare
    from .matches.match import Match
    from .odds import Odds
    from .reviews.reviewing import Review, review
    from .simulation import simulate, simulate_from
    from .sweeps import Sweep, sweep
    from .tournament import Tournament, read_tournament, run_tournament
    from .tuning.running import Tuning, tune

__all__ = [
    "Bulk",
    "Comparison",
    "InputError",
    "Match",
    "Odds",
    "Review",
    "StrictFault",
    "Sweep",
    "Terms",
    "Tournament",
    "Tuning",
    "compare",
    "fresh_seed",
    "open_scenario",
    "read_tournament",
    "review",
    "run_fight",
    "run_fight_async",
    "run_tournament",
    "simulate",
    "simulate_from",
    "sweep",
    "tune",
]

if not TYPE_CHECKING:
    __getattr__ = lazy_exports(
        __name__,
        Comparison=".comparison.running",
        Match=".matches.match",
        Odds=".odds",
        Review=".reviews.reviewing",
        Sweep=".sweeps",
        Tournament=".tournament",
        Tuning=".tuning.running",
        compare=".comparison.running",
        read_tournament=".tournament",
        review=".reviews.reviewing",
        run_tournament=".tournament",
        simulate=".simulation",
        simulate_from=".simulation",
        sweep=".sweeps",
        tune=".tuning.running",
    )
