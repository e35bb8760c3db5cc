"""No blind choices: each option with its chance, its price, or what it leaves."""

from sixgun.engine import Option, Request, View
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, Action
from sixgun.engine.rules.harm.stress_life import reduction
from sixgun.engine.rules.openings.showdown import STARES
from sixgun.engine.words import as_chance, counted, spaced

from ..view_queries import guns_of
from .held_shots import warning
from .prompt import Entry
from .scene_words import gist_of
from .spending import reroll_odds
from .stakes import box_after, outcome_at, percent_range, pool_name

Terms = tuple[str, str]  # An entry's gist and its detail.
WinOrLose = tuple[float, float]

_FIXED: dict[tuple[str, str], Terms] = {
    ("joker", "play"): ("act before everybody this round", ""),
    ("many", "play"): ("takes the target out, and the joker is gone", ""),
    ("many", "pass"): ("keep the joker", ""),
    ("standoff", "wait"): ("stay as you are", ""),
    ("standoff", "back_down"): ("holster; if all do, it ends in peace", ""),
    ("react", "pass"): ("let the gun come up", ""),
    ("return_fire", "pass"): ("save the ammunition", ""),
    ("call", "pass"): ("skipped", "unless your foe calls"),
}


def entry_for(request: Request, option: Option) -> Entry:
    gist, detail = _FIXED.get((request.kind, option.kind)) or _terms(request, option)
    return Entry((option,), label_of(request, option), gist, detail)


def label_of(request: Request, option: Option) -> str:
    match option.kind:
        case "invoke" if option.effect == "bonus":
            return f'{request.view.rules.invoke_bonus:+} from "{option.aspect}"'
        case "invoke":
            return f'reroll with "{option.aspect}"'
        case "fire":
            return f"fire with {counted(option.tags or 0, 'tag')}, {option.fate} fate"
        case "drain":
            return f"drain {pool_name(request.view, option)}"
    view = request.view
    has_one_gun = option.weapon and guns_of(view, view.me) == [option.weapon]
    if has_one_gun and not (option.target or option.zone or option.prop):
        return f"{spaced(option.kind)} {option.ally}".strip()
    action = ACTIONS.get(option.kind)
    return action.menu_label(view, option) if action else describe(option)


def _terms(request: Request, option: Option) -> Terms:
    view = request.view
    if action := ACTIONS.get(option.kind):
        return _action(view, option, action)
    match request.kind:
        case "invoke":
            return _invocation(view, option)
        case "absorb":
            return _absorption(view, option)
        case "joker" if view.jokers_take_out:
            return "take a new card; later it makes any hit a knockout", ""
        case "joker":
            return "take a new card; under these rules a banked joker does nothing", ""
        case "winded":
            return _pool(view, option), ""
        case "standoff" | "react" | "return_fire" | "duel":
            return _opening_shot(request, option)
        case "challenge" if option.kind == "accept":
            first = as_chance(view.chance_to_outdraw(view[view.situation.opponent]))
            return f"{first} to draw first; {view.rules.duel_honor:+} Honor", ""
        case "challenge":
            return f"{view.rules.refusal_honor:+} Honor; the fight starts as usual", ""
    return _showdown(view, option)


def _action(view: View, option: Option, action: Action) -> Terms:
    gist, detail = action.explain(view, option, as_chance(view.chance(option)))
    if len(bullets := view.bullet_odds(option)) > max(option.shots, 1):
        gist = _with_an_extra_shot([as_chance(odds.chance) for odds in bullets])
    if action.harms:
        detail = "; ".join(filter(None, [_harm(view, option), detail]))
    price = scramble_price(view, option.kind) if option.kind in EXTRAS else ""
    if danger := warning(view, option):
        risk, watchers = danger
        details = "; ".join(filter(None, [watchers, gist, detail]))
        return "; ".join(filter(None, [price, risk])), details
    if (effects := view.effects(option)).blast and not view.targets(option):
        gist = "blasts no foe"
    return price or gist or gist_of(effects), detail


def _with_an_extra_shot(chances: list[str]) -> str:
    """The extra one is not part of the volley, and so may have better odds."""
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


def _invocation(view: View, option: Option) -> Terms:
    margin = view.margin or 0
    if option.kind == "pass":
        return outcome_at(view, margin), "spend nothing"
    price = "free" if option.free else "1 fate"
    pays_the_foe = view.contest.is_on_opponent(option) and not option.free
    detail = "the point goes to your foe" if pays_the_foe else ""
    if option.effect == "bonus":
        return f"{price}: {outcome_at(view, margin + view.rules.invoke_bonus)}", detail
    chance, aim = reroll_odds(view)
    return f"{price}: {as_chance(chance)} to {aim}", detail


def _absorption(view: View, option: Option) -> Terms:
    rules, taken = view.rules, option.consequences or ()
    lasts = {
        "mild": "one more scene",
        "major": counted(rules.major_days, "day"),
        "severe": counted(rules.severe_days, "day"),
    }
    detail = f"soaks up to {reduction(rules, taken)}; lasts {lasts[taken[-1]]}" if taken else ""
    box = box_after(view, option)
    if box is None:
        return "you are taken out!", detail
    return f"marks {view.situation.track.title()} box {box}" if box else "marks no box", detail


def _pool(view: View, option: Option) -> str:
    me, brain = view.me, option.pool == "brain"
    if not view.uses_stress:
        return f"{me.brain if brain else me.belly} left"
    marked, boxes = (me.composure, me.composure_boxes) if brain else (me.health, me.health_boxes)
    return f"{boxes - len(marked)} of {boxes} boxes free"


def _opening_shot(request: Request, option: Option) -> Terms:
    view = request.view
    shots = option.shots or view.situation.shots
    chance = as_chance(view.chance(option)) + (" each" if shots > 1 else " to hit")
    if option.kind == "point":
        return f"then {chance}", ""
    if request.kind in ("standoff", "react"):
        return f"{chance}; {view.rules.first_shot_filth:+} Filth", _harm(view, option)
    return chance, _harm(view, option)


def _showdown(view: View, option: Option) -> Terms:
    match option.kind:
        case "call" if option.step == "staredown":
            return _win_or_lose(_stares(view, "intimidation")), "by Intimidation"
        case "call":
            return _win_or_lose([view.showdown.chances(option.step)]), ""
        case "stare":
            prize = "earns no tag" if option.skill == "resolve" else "earns a tag"
            return _win_or_lose(_stares(view, option.skill)), f"a win {prize}"
        case "place" if option.on == "self":
            return "it helps you against anybody", ""
        case "place":
            return "it helps your whole side against this foe", ""
        case "fire":
            return _stake(view, option)
    return "", ""


def _stake(view: View, option: Option) -> Terms:
    """The foe's stake is sealed, so each chance runs from his staking no fate to all he can."""
    showdown, bonus = view.showdown, view.rules.invoke_bonus
    stake = (option.tags or 0) + (option.fate or 0)
    leads = [stake - showdown.foes_tags - fate for fate in (0, showdown.foes_most_fate)]
    on_him, on_me = zip(*(showdown.shot(lead * bonus) for lead in leads), strict=True)
    win = percent_range(odds.chance for odds in on_him)
    lose = percent_range(odds.chance for odds in on_me)
    drop = percent_range(map(view.life(showdown.foe).chance_to_fall, on_him))
    fall = percent_range(map(view.life(view.me).chance_to_fall, on_me))
    return f"win {win}, drop {drop}", f"{stake * bonus:+}; {lose} you're hit, {fall} you fall"


def _stares(view: View, skill: str) -> list[WinOrLose]:
    """The chances of this stare against the foe's Intimidation, and against his Resolve."""
    showdown = view.showdown
    against_intimidation = showdown.chances("staredown", skill)
    if skill == "resolve":  # Two who stand firm roll nothing.
        return [against_intimidation, (0, 0)]
    glare, stand = (showdown.rank(showdown.foe, "staredown", it.skill) for it in STARES)
    return [against_intimidation, showdown.chances("staredown", skill, edge=glare - stand)]


def _win_or_lose(chances: list[WinOrLose]) -> str:
    wins, losses = zip(*chances, strict=True)
    return f"win {percent_range(wins)}, lose {percent_range(losses)}"
