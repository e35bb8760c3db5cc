"""Which modules are compiled, and what users are shown of them."""

from pathlib import Path

COMPILED = (
    "engine/rules/**/*.py",
    "engine/log/encoding.py",
    "engine/model/field.py",
    "engine/model/keyed.py",
    "engine/model/readonly.py",
    "engine/model/ruleset.py",
    "engine/model/set_piece.py",
    "engine/model/stats.py",
    "engine/model/weapons.py",
    "engine/encounter.py",
    "engine/fork.py",
    "engine/game.py",
    "engine/knowledge.py",
    "engine/native_fields.py",
    "engine/native_generators.py",
    "engine/native_vars.py",
    "engine/odds.py",
    "engine/options.py",
    "engine/plans.py",
    "engine/player.py",
    "engine/portrait.py",
    "engine/records.py",
    "engine/resuming.py",
    "engine/situation.py",
    "engine/seat.py",
    "engine/view.py",
    "agents/baselines.py",
    "agents/child/rebuild.py",
    "agents/child/requests.py",
    "agents/child/view_changes.py",
    "agents/lots.py",
    "agents/view_queries.py",
    "agents/gunslinger/*.py",
    "agents/judge/encoding.py",
    "agents/judge/features/*.py",
    "agents/playouts/runner.py",
    "agents/purpose/*.py",
    "agents/tactician/*.py",
    "arena/rl/observations.py",
    "arena/rl/scene.py",
)
LEFT_AS_PYTHON = (
    # These run too seldom to repay the time that they would take to compile.
    "engine/rules/actions/mistakes.py",
    "engine/rules/extensions.py",
    "engine/rules/objectives/reach.py",
    "engine/rules/perks/last_shot.py",
    "engine/rules/seams.py",
    "agents/tactician/reasons.py",
)
# Users are handed no object of these modules' classes, so their methods are left unwrapped.
INTERNAL = (
    "sixgun.agents.",
    "sixgun.arena.",
    "sixgun.engine.encounter",
    "sixgun.engine.log.",
    "sixgun.engine.seat",
)
# No package exports these, but docs/extending.md names them, or they serve as methods.
SHOWN_FUNCTIONS = {"ask", "ask_together", "one_at_a_time", "report", "_refuse"}


def compiled_modules(package: Path) -> list[Path]:
    found = {path for pattern in COMPILED for path in package.glob(pattern)}
    found -= {package / name for name in LEFT_AS_PYTHON}
    return sorted(path for path in found if _has_code(path))


def _has_code(path: Path) -> bool:
    return len(path.read_text(encoding="utf-8").splitlines()) > 1
