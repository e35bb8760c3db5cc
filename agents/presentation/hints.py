"""`hint`: what a good player would do. On a turn it is the whole turn, found by playing ahead."""

import attrs

from sixgun.engine import Option, Request, View
from sixgun.engine.after_extras import after_extras
from sixgun.engine.rules.actions import EXTRAS

from ..playouts.chances import who_wins
from ..playouts.lineups import STAND_IN, built_in, names_in, stand_ins_in_words
from ..playouts.runner import WholeTurn
from ..search import default_budget
from ..search.candidates import SuccessiveHalving, candidates_for
from ..search.look_ahead import LookAhead
from ..tactician import advise
from .choices import choice_for, label_of
from .forecast import Forecaster, Foreknowledge, Risk
from .risk_words import about, words_for


@attrs.frozen(kw_only=True)
class Hint:
    """What a good player would do. `words` says all of it in a few sentences."""

    plan: WholeTurn  # On a turn it is the extras and then the action. Otherwise it is one answer.
    scramble_cost: int
    risk: Risk | None
    chance_to_win: float | None  # None where it can't be found well.
    assumes: str  # Whose play that chance assumes.
    words: str


def hint_for(request: Request, known: Foreknowledge, forecaster: Forecaster | None) -> Hint:
    view, (advice, reason) = request.view, advise(request)
    plan: WholeTurn = (advice,)
    cost, risk = 0, None
    if request.kind == "turn":
        budget = default_budget(view)
        plan = _best_turn(request, advice, known, budget)
        cost = sum(view.extra_cost(option.kind) for option in plan if option.kind in EXTRAS)
        sentences = [f"Hint: {_deeds(request, plan)}.", _price(view, cost)]
        if forecaster and budget:
            risk = forecaster.of_plans([plan])[0].risk
            danger = words_for(risk).words
            sentences.append(f"{danger[0].upper()}{danger[1:]}.")
    else:
        sentences = [f"Hint: {label_of(request, advice)}: {reason.rstrip('.')}."]
    chance, assumes = _chance_after(request, plan, known)
    if chance is not None:
        sentences.append(f"Then {about(chance)} to win, with {assumes}.")
    words = " ".join(filter(None, sentences))
    return Hint(
        plan=plan, scramble_cost=cost, risk=risk, chance_to_win=chance, assumes=assumes, words=words
    )


def _best_turn(request: Request, advice: Option, known: Foreknowledge, budget: int) -> WholeTurn:
    others = {it: agent for it, agent in known.lineup(request.view).items() if it != request.actor}
    ahead = LookAhead(request, request.view.round, others, known.story)
    halving = SuccessiveHalving(candidates_for(request, advice), max(budget, 1))
    halving.run(ahead.scores, out_of_time=lambda: False)
    return ahead.completed((halving.winner.option,))


def _chance_after(
    request: Request, plan: WholeTurn, known: Foreknowledge
) -> tuple[float | None, str]:
    """The chance of winning after this plan, and whose play it assumes."""
    view, me = request.view, request.actor
    if request.kind != "turn" and view.acting:  # An action that is under way can't be played out.
        return None, ""
    lineup = {**known.lineup(view), me: built_in(STAND_IN)}
    estimate = who_wins(view, lineup, plans={(view.round, me): plan}, story=known.story)
    if not estimate.is_reliable:
        return None, ""
    whose_play = stand_ins_in_words(estimate.assumes, names_in(known.agents) | {me: ""}, you=me)
    return estimate.win[view.me.side], whose_play


def _deeds(request: Request, plan: WholeTurn) -> str:
    """The plan in words, with its last part's odds or, if he agrees, the tactician's reason."""
    last_question = after_extras(request, plan) if plan[-1].kind in EXTRAS else None
    if last_question and len(last_question.options) == 1:  # So it is not asked, but is said.
        plan = (*plan, *last_question.options)
    deeds = ", then ".join(label_of(request, option) for option in plan)
    asked = after_extras(request, plan[:-1])
    if asked is None or plan[-1] not in asked.options:
        return deeds
    advice, reason = advise(asked)
    if plan == (advice,):
        return f"{deeds}: {reason.rstrip('.')}"
    gist = choice_for(asked, plan[-1]).gist
    if gist.endswith("%"):
        gist += " to hit"
    return f"{deeds}: {gist}" if gist else deeds


def _price(view: View, cost: int) -> str:
    if not cost:
        return ""
    if cost < view.me.scramble:
        return f"It costs {cost} of your {view.me.scramble} Scramble."
    return f"It costs all your {cost} Scramble, which winds you: no turn next round, and some harm."
