"""`hint`: what a good player would do. On a turn it is the whole turn, found by playing ahead."""

import attrs

from sixgun.engine import Request, View
from sixgun.engine.rules.actions import EXTRAS

from ..judge.ratings import ratings_of
from ..playouts.chances import who_wins
from ..playouts.lineups import STAND_IN, built_in, names_in, stand_ins_in_words
from ..playouts.runner import WholeTurn
from ..search import default_budget
from ..search.candidates import SuccessiveHalving, candidates_from
from ..search.look_ahead import LookAhead
from ..tactician import advise
from .forecast import Forecaster, Foreknowledge
from .option_labels import entry_for, label_of
from .risk_words import about, risk_of
from .whole_turns import after_extras


@attrs.frozen
class Hint:
    plan: WholeTurn
    words: str


def hint_for(request: Request, known: Foreknowledge, forecaster: Forecaster | None) -> Hint:
    advice, reason = advise(request)
    if request.kind != "turn":
        sentences = [f"Hint: {label_of(request, advice)}: {reason.rstrip('.')}."]
        if not request.view.acting:  # The rest of an action that is under way can't be played out.
            sentences.append(_chance_after(request, (advice,), known))
        return Hint((advice,), " ".join(filter(None, [*sentences, "`ok` takes it."])))
    others = {it: agent for it, agent in known.lineup(request.view).items() if it != request.actor}
    ahead = LookAhead(request, request.view.round, others, known.story)
    budget = default_budget(request.view) // 2
    halving = SuccessiveHalving(candidates_from(ratings_of(request), advice), max(budget, 1))
    halving.run(ahead.scores, out_of_time=lambda: False)
    plan = ahead.completed((halving.winner.option,))
    risk = risk_of(forecaster.of_plans([plan])[0]).words if forecaster and budget else ""
    sentences = [
        f"Hint: {_deeds(request, plan)}.",
        _price(request.view, plan),
        risk and f"{risk[0].upper()}{risk[1:]}.",
        _chance_after(request, plan, known),
        f"`ok` plays {'it all' if plan[1:] else 'it'}.",
    ]
    return Hint(plan, " ".join(filter(None, sentences)))


def _chance_after(request: Request, plan: WholeTurn, known: Foreknowledge) -> str:
    view, me = request.view, request.actor
    lineup = {**known.lineup(view), me: built_in(STAND_IN)}
    estimate = who_wins(view, lineup, plans={(view.round, me): plan}, story=known.story)
    if not estimate.is_reliable:
        return ""
    whose_play = stand_ins_in_words(estimate.assumes, names_in(known.agents) | {me: ""}, you=me)
    return f"Then {about(estimate.win[view.me.side])} to win, with {whose_play}."


def _deeds(request: Request, plan: WholeTurn) -> str:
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


def _price(view: View, plan: WholeTurn) -> str:
    cost = sum(view.extra_cost(option.kind) for option in plan if option.kind in EXTRAS)
    if not cost:
        return ""
    if (left := view.me.scramble - cost) > 0:
        return f"It costs {cost} Scramble, and leaves {left}."
    return f"It costs all your {cost} Scramble, which winds you: no turn next round, and some harm."
