"""Running fights from Python: one, or very many."""

from .fight import fresh_seed, open_scenario, run_fight, run_fight_async

__all__ = ["fresh_seed", "open_scenario", "run_fight", "run_fight_async"]
