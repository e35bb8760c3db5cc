"""No choice is blind: each has its chances and its price as numbers, and in a few words."""

from collections.abc import Iterable, Sequence

import attrs
from attrs import evolve

from sixgun.engine import Option, Request, View
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, WITH_ODDS, Action
from sixgun.engine.rules.effects import outcome_of
from sixgun.engine.rules.harm.stress_life import reduction
from sixgun.engine.rules.openings.showdown import STARES
from sixgun.engine.rules.perks.last_shot import last_shot_of_the_victim
from sixgun.engine.rules.perks.wording import perks_after
from sixgun.engine.words import as_chance, counted, spaced

from ..purpose.causes import alarms_raised_by
from ..view_queries import guns_of
from .forecast import Risk
from .held_shots import chance_to_be_hit, warning, watches_crossed
from .roll_outcomes import box_after, outcome_at, pool_name
from .scene_words import gist_of
from .spending import reroll_odds

ALARM = "alarm!"
_WinOrLose = tuple[float, float]

# These are the gist and the detail, by the kinds of the request and of the option.
_FIXED = {
    ("joker", "play"): ("act before everybody this round", ""),
    ("many", "play"): ("takes the target out, and the joker is gone", ""),
    ("many", "pass"): ("keep the joker", ""),
    ("standoff", "wait"): ("stay as you are", ""),
    ("standoff", "back_down"): ("holster; if all do, it ends in peace", ""),
    ("react", "pass"): ("let the gun come up", ""),
    ("return_fire", "pass"): ("save the ammunition", ""),
    ("call", "pass"): ("skipped", "unless your foe calls"),
}


@attrs.frozen
class Span:
    """A chance that depends on what the foe chooses in secret. As a string it is "26-74%"."""

    low: float
    high: float

    def __str__(self) -> str:
        low, high = as_chance(self.low), as_chance(self.high)
        return high if low == high else f"{low.removesuffix('%')}-{high}"


def _span(chances: Iterable[float]) -> Span:
    ordered = sorted(chances)
    return Span(ordered[0], ordered[-1])


@attrs.frozen
class ContestOdds:
    """The odds of a close-up, a showdown's shot, a duel's draw or a reroll."""

    win: Span
    lose: Span | None = None
    take_out: Span | None = None
    fall: Span | None = None


@attrs.frozen
class Choice:
    """One thing that the player can do now, with what it offers and what it risks.

    A number is None where it doesn't apply. `gist` is the chance or the price in a few words, and
    `detail` is for where there is room.
    """

    option: Option
    label: str
    gist: str = ""
    detail: str = ""
    chance_to_hit: float | None = None  # Of one bullet or blow, or that a trick or a sneak works.
    chance_to_take_out: float | None = None  # Of one bullet or blow.
    chance_to_be_hit: float | None = None  # By held shots on the way, or by a man who is spared.
    contest: ContestOdds | None = None
    scramble_cost: int = 0
    fate_cost: int = 0
    risk: Risk | None = None  # Only the choices of a turn have one, once they are forecast.


def choice_for(request: Request, option: Option) -> Choice:
    view, choice = request.view, Choice(option, label_of(request, option))
    if fixed := _FIXED.get((request.kind, option.kind)):
        return evolve(choice, gist=fixed[0], detail=fixed[1])
    if action := ACTIONS.get(option.kind):
        choice = _with_alarms(view, _action(view, choice, action))
        return evolve(choice, detail=_clauses(choice.detail, *perks_after(view, option)))
    match request.kind:
        case "invoke":
            return _invocation(view, choice)
        case "absorb":
            return _absorption(view, choice)
        case "finish":
            return _finish(view, choice)
        case "joker" if view.jokers_take_out:
            return evolve(choice, gist="take a new card; later it makes any hit a knockout")
        case "joker":
            gist = "take a new card; under these rules a banked joker does nothing"
            return evolve(choice, gist=gist)
        case "winded":
            return evolve(choice, gist=_pool(view, option))
        case "standoff" | "react" | "return_fire" | "duel":
            return _opening_shot(request, choice)
        case "challenge":
            return _challenge(view, choice)
    return _showdown(view, choice)


def label_of(request: Request, option: Option) -> str:
    view = request.view
    match option.kind:
        case "invoke" if option.effect == "bonus":
            return f'{view.rules.invoke_bonus:+} from "{option.aspect}"'
        case "invoke":
            return f'reroll with "{option.aspect}"'
        case "fire":
            return f"fire with {counted(option.tags or 0, 'tag')}, {option.fate} fate"
        case "drain":
            return f"drain {pool_name(view, option)}"
    has_one_gun = option.weapon and guns_of(view, view.me) == [option.weapon]
    if has_one_gun and not (option.target or option.zone or option.prop):
        return f"{spaced(option.kind)} {option.ally}".strip()
    action = ACTIONS.get(option.kind)
    return action.menu_label(view, option) if action else describe(option)


def _action(view: View, choice: Choice, action: Action) -> Choice:
    option, chance, price = choice.option, view.chance(choice.option), ""
    gist, detail = action.explain(view, option, as_chance(chance))
    if option.kind in WITH_ODDS:
        choice = evolve(choice, chance_to_hit=chance)
    if len(bullets := view.bullet_odds(option)) > max(option.shots, 1):
        gist = _with_an_extra_shot([as_chance(odds.chance) for odds in bullets])
    if action.harms:
        detail = _clauses(_harm(view, option), detail)
        if option.target:
            choice = evolve(choice, chance_to_take_out=view.chance_to_take_out(option))
    if option.kind in EXTRAS:
        price = scramble_price(view, option.kind)
        choice = evolve(choice, scramble_cost=view.extra_cost(option.kind))
    if watches := watches_crossed(view, option):
        danger, watchers = warning(view, option, watches)
        choice = evolve(choice, chance_to_be_hit=chance_to_be_hit(view, watches))
        return evolve(choice, gist=_clauses(price, danger), detail=_clauses(watchers, gist, detail))
    if (effects := view.effects(option)).blast and not view.targets(option):
        gist = "blasts no foe"
    return evolve(choice, gist=price or gist or gist_of(effects), detail=detail)


def _with_alarms(view: View, choice: Choice) -> Choice:
    outcomes = list(filter(None, map(outcome_of, alarms_raised_by(view, choice.option))))
    if not outcomes:
        return choice
    detail = _clauses(f"raises the alarm: {_clauses(*outcomes)}", choice.detail)
    return evolve(choice, gist=_clauses(choice.gist, ALARM), detail=detail)


def _clauses(*clauses: str) -> str:
    return "; ".join(filter(None, clauses))


def _with_an_extra_shot(chances: list[str]) -> str:
    """The extra shot is not part of the volley, and so may have better odds."""
    if len(set(chances)) == 1:
        return f"{len(chances)} shots, {chances[0]} each"
    return f"{len(chances)} shots, {chances[0]} each and the last {chances[-1]}"


def _harm(view: View, option: Option) -> str:
    odds, drop = view.odds(option), view.chance_to_take_out(option)
    if view.jokers_take_out and view.me.stats.jokers and drop < odds.chance:
        return "your joker can finish it"
    if drop >= 0.005:
        several = max(option.shots, view.situation.shots) > 1 or (
            view.turn and view.turn.extra_shot
        )
        return f"{as_chance(drop)} {'each ' if several else ''}to take out"
    return f"about {odds.mean_damage / odds.chance:.0f} a hit" if odds.chance else "no chance"


def scramble_price(view: View, extra: str) -> str:
    """What an extra costs, and what that does to next round's order."""
    cost = view.extra_cost(extra)
    left = view.me.scramble - cost
    if left <= 0 and view.uses_scramble:
        return f"costs {cost}: winds you!"
    if view.situation.excess is not None:
        return f"costs {cost} of {view.situation.excess}"
    before, after = (view.place_with(each) for each in (view.me.scramble, left))
    ending = "th" if 10 < after % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(after % 10, "th")
    place = f"{after}{ending}"
    return f"costs {cost}, {'still' if after == before else 'then'} {place}"


def _invocation(view: View, choice: Choice) -> Choice:
    option, margin = choice.option, view.margin or 0
    if option.kind == "pass":
        return evolve(choice, gist=outcome_at(view, margin), detail="spend nothing")
    price = "free" if option.free else "1 fate"
    if not option.free:
        detail = "the point goes to your foe" if view.contest.is_on_opponent(option) else ""
        choice = evolve(choice, fate_cost=1, detail=detail)
    if option.effect == "bonus":
        return evolve(choice, gist=f"{price}: {outcome_at(view, margin + view.rules.invoke_bonus)}")
    chance, aim = reroll_odds(view)
    gist = f"{price}: {as_chance(chance)} to {aim}"
    return evolve(choice, gist=gist, contest=ContestOdds(_span([chance])))


def _finish(view: View, choice: Choice) -> Choice:
    last_shot = last_shot_of_the_victim(view)
    if last_shot is None:
        return choice
    if choice.option.how == "killed":
        return evolve(choice, gist="he fires no last shot")
    name = f'by his perk "{last_shot.perk.name}"'
    if last_shot.odds is None:
        return evolve(choice, gist="he has a last shot at a friend", detail=name)
    chance = last_shot.odds.chance
    gist = f"he has a last shot at you, {as_chance(chance)} to hit"
    if fall := last_shot.chance_to_fall:
        gist += f", {as_chance(fall)} you fall"
    return evolve(choice, gist=gist, detail=name, chance_to_be_hit=chance)


def _absorption(view: View, choice: Choice) -> Choice:
    rules, taken = view.rules, choice.option.consequences or ()
    lasts = {
        "mild": "one more scene",
        "major": counted(rules.major_days, "day"),
        "severe": counted(rules.severe_days, "day"),
    }
    detail = f"soaks up to {reduction(rules, taken)}; lasts {lasts[taken[-1]]}" if taken else ""
    box = box_after(view, choice.option)
    if box is None:
        return evolve(choice, gist="you are taken out!", detail=detail)
    gist = f"marks {view.situation.track.title()} box {box}" if box else "marks no box"
    return evolve(choice, gist=gist, detail=detail)


def _pool(view: View, option: Option) -> str:
    me, brain = view.me, option.pool == "brain"
    if not view.uses_stress:
        return f"{me.brain if brain else me.belly} left"
    marked, boxes = (me.composure, me.composure_boxes) if brain else (me.health, me.health_boxes)
    return f"{boxes - len(marked)} of {boxes} boxes free"


def _opening_shot(request: Request, choice: Choice) -> Choice:
    view, option = request.view, choice.option
    shots, chance = option.shots or view.situation.shots, view.chance(option)
    gist = as_chance(chance) + (" each" if shots > 1 else " to hit")
    choice = evolve(choice, chance_to_hit=chance)
    if option.kind == "point":
        return evolve(choice, gist=f"then {gist}")
    if request.kind in ("standoff", "react"):
        gist += f"; {view.rules.first_shot_filth:+} Filth"
    choice = evolve(choice, chance_to_take_out=view.chance_to_take_out(option))
    return evolve(choice, gist=gist, detail=_harm(view, option))


def _challenge(view: View, choice: Choice) -> Choice:
    if choice.option.kind != "accept":
        return evolve(choice, gist=f"{view.rules.refusal_honor:+} Honor; the fight starts as usual")
    first = _span([view.chance_to_outdraw(view[view.situation.opponent])])
    gist = f"{first} to draw first; {view.rules.duel_honor:+} Honor"
    return evolve(choice, gist=gist, contest=ContestOdds(first))


def _showdown(view: View, choice: Choice) -> Choice:
    option = choice.option
    match option.kind:
        case "call" if option.step == "staredown":
            return _close_up(choice, _stares(view, "intimidation"), "by Intimidation")
        case "call":
            return _close_up(choice, [view.showdown.chances(option.step)])
        case "stare":
            prize = "earns no tag" if option.skill == "resolve" else "earns a tag"
            return _close_up(choice, _stares(view, option.skill), f"a win {prize}")
        case "place" if option.on == "self":
            return evolve(choice, gist="it helps you against anybody")
        case "place":
            return evolve(choice, gist="it helps your whole side against this foe")
        case "fire":
            return _stake(view, choice)
    return choice


def _stake(view: View, choice: Choice) -> Choice:
    """The foe's stake is sealed, so each chance runs from his staking no fate to all he can."""
    showdown, bonus, option = view.showdown, view.rules.invoke_bonus, choice.option
    stake = (option.tags or 0) + (option.fate or 0)
    leads = [stake - showdown.foes_tags - fate for fate in (0, showdown.foes_most_fate)]
    on_him, on_me = zip(*(showdown.shot(lead * bonus) for lead in leads), strict=True)
    odds = ContestOdds(
        win=_span(each.chance for each in on_him),
        lose=_span(each.chance for each in on_me),
        take_out=_span(map(view.life(showdown.foe).chance_to_fall, on_him)),
        fall=_span(map(view.life(view.me).chance_to_fall, on_me)),
    )
    return evolve(
        choice,
        gist=f"win {odds.win}, drop {odds.take_out}",
        detail=f"{stake * bonus:+}; {odds.lose} you're hit, {odds.fall} you fall",
        contest=odds,
        fate_cost=option.fate or 0,
    )


def _stares(view: View, skill: str) -> list[_WinOrLose]:
    """The chances of this stare against the foe's Intimidation, and against his Resolve."""
    showdown = view.showdown
    against_intimidation = showdown.chances("staredown", skill)
    if skill == "resolve":  # Two who stand firm roll nothing.
        return [against_intimidation, (0, 0)]
    glare, stand = (showdown.rank(showdown.foe, "staredown", it.skill) for it in STARES)
    return [against_intimidation, showdown.chances("staredown", skill, edge=glare - stand)]


def _close_up(choice: Choice, chances: Sequence[_WinOrLose], detail: str = "") -> Choice:
    wins, losses = zip(*chances, strict=True)
    odds = ContestOdds(_span(wins), _span(losses))
    return evolve(choice, gist=f"win {odds.win}, lose {odds.lose}", detail=detail, contest=odds)
