"""The menu for a request: every choice, and a shorter list in which like choices are grouped."""

from collections.abc import Mapping, Sequence
from math import inf
from operator import le
from types import MappingProxyType

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, gives_up, is_occasional
from sixgun.engine.rules.perks.last_shot import last_shot_of_the_victim
from sixgun.engine.words import as_chance, names_of

from ..tactician import best_first
from .choices import ALARM, Choice, choice_for, scramble_price
from .close_ups import CLOSE_UPS, calling, favours_him
from .forecast import Risk
from .intents import LikelyDeed, likely_deeds
from .questions import question_for
from .roll_outcomes import box_after, outcome_at, tags_and_fate
from .small_questions import can_save_fate
from .spending import Outlay, affordable, is_worth_a_reroll, outlays

_LONGEST_FLAT = 5
_MOST_PROPS_FLAT = 3
_LEADING, _LEAST_RANKED = 6, 3
_STAPLES = ("attack", "move", "defend")
# The defaults of these give up no turn and no shot.
_SAFE_TO_SKIP = ("call", "staredown", "clock", "absorb", "finish", "winded")
_NO_RISKS: Mapping[Option, Risk] = MappingProxyType({})


@attrs.frozen
class Group:
    """One line of a short menu: a single choice, or several of a kind to choose among."""

    choices: tuple[Choice, ...]
    label: str
    gist: str = ""
    detail: str = ""
    then: tuple[Option, ...] = ()  # The answers to give next, about the same roll or showdown.
    leads: bool = True  # Otherwise it is not worth thinking about, and is shown on request.


@attrs.frozen
class Menu:
    """A request as it is put to a person.

    `choices` has one for each of the request's options, in their order. `groups` is the short
    menu, which leaves out what nobody would choose. `usual` is a line that gives up no turn and
    no shot, if there is one, and so can be what a bare "go on" means.
    """

    question: str
    choices: tuple[Choice, ...]
    groups: tuple[Group, ...]
    usual: Group | None
    likely: tuple[LikelyDeed, ...] = ()  # Of enemies who have yet to choose. It takes a forecast.


def menu_of(request: Request, risks: Mapping[Option, Risk] = _NO_RISKS) -> Menu:
    choices = [attrs.evolve(choice_for(request, it), risk=risks.get(it)) for it in request.options]
    groups = _groups(request, choices)
    if request.kind == "turn" and len(groups) > _LEADING + 1:
        groups = _with_a_lead(request, groups)
    usual = _usual(request, choices, groups)
    likely = likely_deeds(request.view, list(risks.values()))
    return Menu(question_for(request), tuple(choices), tuple(groups), usual, likely)


def alone(choice: Choice) -> Group:
    return Group((choice,), choice.label, choice.gist, choice.detail)


def _usual(request: Request, choices: Sequence[Choice], groups: Sequence[Group]) -> Group | None:
    if _is_the_first_close_up(request):
        return groups[0]
    if request.kind == "call" and favours_him(request.view, request.view.situation.step):
        return alone(choices[0])
    if request.kind == "finish" and last_shot_of_the_victim(request.view):
        return None
    if request.kind in _SAFE_TO_SKIP or (request.kind == "invoke" and can_save_fate(request)):
        return alone(choices[request.options.index(request.default)])
    return None


def _groups(request: Request, choices: Sequence[Choice]) -> list[Group]:
    match request.kind:
        case "call" if _is_the_first_close_up(request):
            return _close_ups(request)
        case "shot":
            return _stakes(request, choices)
        case "invoke":
            return _invocations(request, {each.option: each for each in choices})
        case "absorb":
            return [alone(each) for each in choices if _is_worth_taking(request, each.option)]
    props = [each for each in choices if each.option.prop]
    others = [each for each in choices if not each.option.prop]
    occasional = [each for each in others if is_occasional(each.option)]
    common = [each for each in others if not is_occasional(each.option)]
    is_short = len(common) <= _LONGEST_FLAT or len({each.option.kind for each in common}) == 1
    groups = list(map(alone, common)) if is_short else _by_kind(request, common)
    # These go at the end, so that coming upon a prop doesn't renumber the rest.
    further = _by_kind(request, occasional)
    further += map(alone, props) if len(props) <= _MOST_PROPS_FLAT else _by_kind(request, props)
    end = len(groups) - 1 if gives_up(common[-1].option) else len(groups)
    return [*groups[:end], *further, *groups[end:]]


def _with_a_lead(request: Request, groups: Sequence[Group]) -> list[Group]:
    """Staples and props lead, and with them what the tactician likes best. None changes place."""
    places = {it.option: at for at, group in enumerate(groups) for it in group.choices}
    always = {at for option, at in places.items() if option.prop or option.kind in _STAPLES}
    ranked = dict.fromkeys(places[option] for option in (*best_first(request), *request.options))
    others = [at for at in ranked if at not in always]
    leading = always.union(others[: max(_LEADING - len(always), _LEAST_RANKED)])
    return [attrs.evolve(group, leads=at in leading) for at, group in enumerate(groups)]


def _by_kind(request: Request, choices: Sequence[Choice]) -> list[Group]:
    kinds: dict[str, list[Choice]] = {}
    for choice in choices:
        kinds.setdefault(choice.option.kind, []).append(choice)
    return [_group(request, each) if len(each) > 1 else alone(each[0]) for each in kinds.values()]


def _group(request: Request, choices: Sequence[Choice]) -> Group:
    view, options = request.view, [each.option for each in choices]
    kind = options[0].kind
    tricks = dict.fromkeys(option.trick for option in options)
    label = "/".join(tricks) or " ".join(describe(Option(kind)).partition("(")[0].split())
    subjects = dict.fromkeys(each.subject or each.weapon for each in options)
    best = max(odds.chance for option in options for odds in view.bullet_odds(option))
    gist = f"up to {as_chance(best)}" if best else ""
    if kind in EXTRAS:
        gist = scramble_price(view, kind)
    if kind in ACTIONS:
        gist = ACTIONS[kind].summary or gist
    if any(each.chance_to_be_hit is not None for each in choices):
        gist = "; ".join(filter(None, [gist, "watched!"]))
    elif all(each.gist.endswith(ALARM) for each in choices):
        gist = "; ".join(filter(None, [gist, ALARM]))
    return Group(tuple(choices), f"{label}...", gist, ", ".join(subjects))


def _is_the_first_close_up(request: Request) -> bool:
    return request.kind == "call" and request.view.situation.step == CLOSE_UPS[0]


def _close_ups(request: Request) -> list[Group]:
    """He may call those that favour him, which comes first, or all, or none."""
    favourable = tuple(step for step in CLOSE_UPS if favours_him(request.view, step))
    return [_calling(request, steps) for steps in dict.fromkeys([favourable, CLOSE_UPS, ()])]


def _calling(request: Request, steps: Sequence[str]) -> Group:
    first, *rest = calling(request.view, steps)
    odds = {step: choice_for(request, Option("call", step=step)).contest for step in steps}
    chances = ", ".join(f"the {step} {it.win}" for step, it in odds.items() if it)
    label, detail = "pass all", "only those that your foe calls are played"
    if steps:
        label = "call all" if steps == CLOSE_UPS else f"call the {names_of(steps)}"
        detail = f"your chance to win: {chances}"
    return Group((choice_for(request, first),), label, detail=detail, then=tuple(rest))


def _invocations(request: Request, choices: Mapping[Option, Choice]) -> list[Group]:
    """He is offered each outcome that he can buy, a reroll if it is a fair bet, and passing."""
    groups = [_outlay(request, outlay, choices) for outlay in outlays(request)]
    if is_worth_a_reroll(request.view) or not groups:
        reroll = choices[affordable(request, "reroll")[0]]
        groups.append(Group((reroll,), "reroll", reroll.gist, _source(request, reroll.option)))
    return [*groups, alone(choices[request.default])]


def _outlay(request: Request, outlay: Outlay, choices: Mapping[Option, Choice]) -> Group:
    first, *rest = bonuses = outlay.bonuses
    tags = sum(bool(each.free) for each in bonuses)
    source = _source(request, bonuses[-1])
    return Group(
        (choices[first],),
        f"spend {' + '.join(tags_and_fate(tags, len(bonuses) - tags))}",
        outcome_at(request.view, outlay.margin),
        f"and {source}" if rest else source,
        then=(*rest, request.default),
    )


def _source(request: Request, option: Option) -> str:
    if request.view.contest.is_on_opponent(option) and not option.free:
        return "a point goes to your foe"
    return f'"{option.aspect}"'


def _is_worth_taking(request: Request, option: Option) -> bool:
    """Whether a set of consequences does more than any lighter set would."""

    def box(option: Option) -> float:
        marked = box_after(request.view, option)
        return inf if marked is None else marked

    lighter = [each for each in request.options if _is_lighter(each, option)]
    return all(box(option) < box(each) for each in lighter)


def _is_lighter(one: Option, other: Option) -> bool:
    """Whether one set has no more consequences than the other, and none of them graver."""
    mine, its = (
        sorted(map(SEVERITIES.index, each.consequences or ()), reverse=True)
        for each in (one, other)
    )
    return one != other and len(mine) <= len(its) and all(map(le, mine, its))


def _stakes(request: Request, choices: Sequence[Choice]) -> list[Group]:
    """Each size of stake is listed once, with free tags used first."""
    groups = []
    for choice in choices:
        option = choice.option
        if not option.fate or option.tags == request.default.tags:
            parts = [f"tags {option.tags}"] if option.tags else []
            parts += [f"fate {option.fate}"] if option.fate else []
            groups.append(attrs.evolve(alone(choice), label=" + ".join(parts) or "no stake"))
    return groups
