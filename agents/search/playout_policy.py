"""How everybody fights in a playout: much as the tactician would, at a fraction of the cost."""

from typing import final

from sixgun.engine import Option, Request, View
from sixgun.engine.options import EXTRA_SHOT, STEADY
from sixgun.engine.records import replace

from ..tactician import tactician
from ..view_queries import offered
from .ranking_cache import Ranking, RankingCache

FINISHING = 0.5  # How far a target's fresh wounds add to his appeal.
COVER_APPEAL = 1.3  # What covering fire is worth, against a plain attack on the same man.


@final
class PlayoutPolicy:
    def __init__(self, view: View) -> None:
        self.rankings = RankingCache(view)

    def choose(self, request: Request) -> Option:
        match request.kind:
            case "turn":
                return self._turn(request)
            case "invoke":
                return _invoke(request)
            case "joker" | "many":
                return tactician(request)
        return request.default

    def _turn(self, request: Request) -> Option:
        view, options = request.view, request.options
        ranking = self.rankings.of(request, view)
        if ranking is None:
            return tactician(request)
        scramble, rules = view.me.scramble, view.rules
        if ranking.step and scramble > rules.step_cost and ranking.step in options:
            return ranking.step
        choice = self._action(request, view, ranking)
        if scramble > 1 and view.turn:
            if choice.kind == "attack":
                spare_bullet = view.turn.ammo.get(choice.weapon, 0) > choice.shots
                if scramble > rules.extra_shot_cost and spare_bullet and EXTRA_SHOT in options:
                    return EXTRA_SHOT
                if scramble > rules.steady_cost and STEADY in options:
                    return STEADY
            elif choice.kind == "reload" and scramble > rules.quick_reload_cost:
                return _if_offered(replace(choice, kind="quick_reload"), options) or choice
        return choice

    def _action(self, request: Request, view: View, ranking: Ranking) -> Option:
        at_first, options = self.rankings.at_first, request.options
        vigour = {enemy.name: enemy.vigour for enemy in view.enemies}
        covers = offered(request, "cover") if view.declared else []
        coverable = {threat.name: each.ally for each in covers for threat in view.targets(each)}
        best, best_score = request.default, -1.0
        for cached in ranking.ranked:
            option, score = cached.option, cached.score
            if target := option.target:
                score *= 1 + FINISHING * (at_first[target].vigour / vigour[target] - 1)
                if target in coverable and option.kind == "attack":
                    cover = Option("cover", ally=coverable[target], weapon=option.weapon)
                    if cover in options:
                        option, score = cover, score * COVER_APPEAL
            if score > best_score and (legal := _if_offered(option, options)):
                best, best_score = legal, score
        return best


def _if_offered(option: Option, options: tuple[Option, ...]) -> Option | None:
    """A volley may have to be cut to the rounds that are left."""
    while option not in options:
        if option.shots <= 1:
            return None
        option = replace(option, shots=option.shots - 1)
    return option


def _invoke(request: Request) -> Option:
    """Take the bonus when all of it counts, or when some does and it is free."""
    view, options = request.view, request.options
    bonus, margin = view.rules.invoke_bonus, view.margin or 0
    counted = min(margin + bonus, bonus) if view.situation.role == "attack" else min(-margin, bonus)
    if counted <= 0:
        return request.default
    for option in options:
        if option.free:
            return option
    return options[0] if counted == bonus else request.default
