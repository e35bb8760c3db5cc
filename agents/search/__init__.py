"""The search player: plays the expert's likeliest turns out in forks, and takes the best."""

from sixgun.engine import InputError, Option, Request, View
from sixgun.engine.agent import Agent
from sixgun.engine.deadline import Deadline
from sixgun.engine.phrases import describe
from sixgun.engine.player import Place, Player
from sixgun.engine.words import counted, shown

from ..expert import expert
from ..tactician import advise
from .candidates import SuccessiveHalving, candidates_for
from .look_ahead import LookAhead

MAX_BUDGET = 1_000_000
EFFORT = 750  # The default budget, times the number of combatants standing.
CROWD = 12  # With more than this, each decision of a playout costs more as well.
LEAST_USEFUL = 24  # A default budget below this would follow the dice, not the odds.
DEADLINE_SHARE = 0.7  # The rest is for the playout under way, and for a busy machine.


class Search(Agent):
    def __init__(self, name: str = "search", budget: int | None = None) -> None:
        super().__init__(name)
        self.budget = budget  # The most playouts for one turn; by default, by the fight's size.
        self.simulated = 0  # Decisions answered in forks, over all of its fights.

    def sit(self, place: Place) -> Player:
        return Player(self.decide, trusted=True)

    def decide(self, request: Request) -> Option:
        if request.kind != "turn":
            return expert(request)
        deadline = Deadline(request.deadline * DEADLINE_SHARE) if request.deadline else None
        budget = self.budget or default_budget(request.view)
        if not budget:
            request.note("too big a fight to play ahead on the default budget; search:N sets one")
            return expert(request)
        candidates = candidates_for(request, advise(request)[0])
        if len(candidates) == 1 or budget == 1:
            request.note("nothing else is worth playing out")
            return expert(request)
        halving = SuccessiveHalving(candidates, budget)
        ahead = LookAhead(request, request.rng.getrandbits(63))
        halving.run(ahead.scores, out_of_time=lambda: bool(deadline and deadline.has_passed))
        self.simulated += ahead.decisions
        if request.wants_notes:
            _explain(request, halving)
        return halving.winner.option


def default_budget(view: View) -> int:
    standing = sum([each.standing for each in view.everybody])
    budget = int(EFFORT / standing / max(len(view.everybody) / CROWD, 1))
    return budget if budget >= LEAST_USEFUL else 0


def _explain(request: Request, halving: SuccessiveHalving) -> None:
    pick = halving.candidates[0]
    verdict = "as the expert would" if halving.winner is pick else f"over {describe(pick.option)}"
    request.note(f"the best in {counted(halving.played, 'playout')}, {verdict}")
    if halving.cut_short:
        request.note(f"cut short by the deadline, with a budget of {halving.budget}")
    winner = halving.winner
    if not winner.results:
        return
    gaps = [
        f"{describe(each.option)} {each.lead_over(winner):+.1%} in {len(each.results)} runs"
        for each in halving.candidates
        if each is not winner
    ]
    request.note(f"against it, with the same luck: {'; '.join(gaps)}")


def search_agent(name: str) -> Search:
    """`search`, or `search:N` for at most N playouts a turn."""
    _, colon, typed = name.partition(":")
    if not colon:
        return Search(name)
    digits = typed.strip()
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= MAX_BUDGET):
        raise InputError(
            f"search:N takes a number of playouts from 1 to {MAX_BUDGET}, "
            f"as in search:200, not {shown(typed)}"
        )
    return Search(name, int(digits))
