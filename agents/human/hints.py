"""`hint`: what a good player would do. On a turn it is the whole turn, found by playing ahead."""

from random import Random
from statistics import fmean

import attrs

from sixgun.engine import Request, View
from sixgun.engine.rules.actions import EXTRAS

from ..expert import expert
from ..gunslinger import gunslinger
from ..judge import opinion_of
from ..plans import NO_HABITS, Plan
from ..search import default_budget
from ..search.candidates import SuccessiveHalving, candidates_from
from ..search.playouts import Playouts
from ..tactician import advise
from .forecast import Forecaster
from .option_labels import entry_for, label_of
from .risk_words import risk_of
from .whole_turns import after_extras

_RUNS = 32  # For the chance of winning. They are fresh ones, since the best of several was lucky.


@attrs.frozen
class Hint:
    plan: Plan
    words: str


def hint_for(request: Request, forecaster: Forecaster | None) -> Hint:
    advice, reason = advise(request)
    opinion, side = opinion_of(request), request.view.me.side
    if request.kind != "turn":
        words = f"Hint: {label_of(request, advice)}: {reason.rstrip('.')}."
        if request.kind not in ("invoke", "absorb", "finish"):  # The judge can't see a blow land.
            words += f" You stand {_about(opinion.score_of(side))} to win."
        return Hint((advice,), f"{words} `ok` takes it.")
    habits = forecaster.habits if forecaster else NO_HABITS
    playouts = Playouts(request, Random(request.view.round), expert, gunslinger, habits)
    budget = default_budget(request.view) // 2
    halving = SuccessiveHalving(candidates_from(opinion.ratings, advice), max(budget, 1))
    halving.run(playouts.scores, out_of_time=lambda: False)
    plan = playouts.completed((halving.winner.option,))
    chance = opinion.score_of(side)
    if budget:
        chance = fmean(playouts.scores([plan], range(budget, budget + _RUNS))[0])
    sentences = [f"Hint: {_deeds(request, plan)}.", _price(request.view, plan)]
    risk = risk_of(forecaster.of_plans([plan])[0]).words if forecaster and budget else ""
    outlook = "; then ".join(filter(None, [risk, f"{_about(chance)} to win"]))
    sentences += [
        f"{outlook[0].upper()}{outlook[1:]}.",
        f"`ok` plays {'it all' if plan[1:] else 'it'}.",
    ]
    return Hint(plan, " ".join(filter(None, sentences)))


def _deeds(request: Request, plan: Plan) -> str:
    """With the last one's odds after the extras or, if he agrees, the tactician's reason."""
    deeds = ", then ".join(label_of(request, option) for option in plan)
    asked = after_extras(request, plan[:-1])
    if asked is None or plan[-1] not in asked.options:
        return deeds
    advice, reason = advise(asked)
    if plan == (advice,):
        return f"{deeds}: {reason.rstrip('.')}"
    gist = entry_for(asked, plan[-1]).gist
    return f"{deeds}: {gist}{' to hit' * gist.endswith('%')}" if gist else deeds


def _price(view: View, plan: Plan) -> str:
    cost = sum(view.extra_cost(option.kind) for option in plan if option.kind in EXTRAS)
    if not cost:
        return ""
    if (left := view.me.scramble - cost) > 0:
        return f"It costs {cost} Scramble, and leaves {left}."
    return f"It costs all your {cost} Scramble, which winds you: no turn next round, and some harm."


def _about(chance: float) -> str:
    percent = 5 * round(20 * chance)
    return "under 5%" if percent == 0 else "over 95%" if percent == 100 else f"about {percent}%"
