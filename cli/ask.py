"""`replay --ask`: a log's questions put to other agents."""

from sixgun.agents.testing import SecondOpinion, second_opinions
from sixgun.engine.log.reader import Log
from sixgun.engine.terms import Terms
from sixgun.engine.words import counted

from .decisions import choice_as_data, heading, say_choice
from .main import CHECK_FAILED
from .output import say, say_json


def ask_again(log: Log, casting: dict[str, str], deadline: float | None, as_json: bool) -> int:
    """List the decisions that these agents would make differently, and give the exit status."""
    opinions = second_opinions(log, casting, Terms(deadline=deadline))
    differing = [opinion for opinion in opinions if opinion.differs]
    if as_json:
        say_json({"asked": len(opinions), "differences": list(map(_as_data, differing))})
    else:
        for opinion in differing:
            _tell(log, opinion)
        asked = counted(len(opinions), "decision")
        say(f"{len(differing)} of {asked} would change." if differing else f"The same in {asked}.")
    return CHECK_FAILED if differing else 0


def _tell(log: Log, opinion: SecondOpinion) -> None:
    logged, fresh = opinion.logged, opinion.fresh
    say(heading(logged.round, logged.actor, logged.kind, log.header.agents[logged.actor]))
    say_choice("Was", logged.choice, logged.notes, logged.fault)
    say_choice("Now", fresh.choice, fresh.notes, fresh.fault)
    say()


def _as_data(opinion: SecondOpinion) -> dict[str, object]:
    logged, fresh = opinion.logged, opinion.fresh
    return {
        "round": logged.round,
        "actor": logged.actor,
        "kind": logged.kind,
        "was": choice_as_data(logged, logged.fault),
        "now": choice_as_data(fresh, fresh.fault),
    }
