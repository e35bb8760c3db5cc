"""Menus. On a screen, actions are grouped, and what nobody would choose is left to be typed."""

from collections.abc import Mapping, Sequence
from math import inf
from operator import le

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, gives_up, is_occasional
from sixgun.engine.words import as_chance, counted

from .held_shots import watches_crossed
from .option_labels import entry_for, scramble_price
from .prompt import Entry
from .risk_words import NO_RISK, Risk, risk_of_any
from .small_questions import can_save_fate
from .spending import Outlay, affordable, is_worth_a_reroll, outlays
from .stakes import box_after, outcome_at

_LONGEST_FLAT = 5
_MOST_PROPS_FLAT = 3
# Their defaults give up no turn and no shot.
_SAFE_TO_SKIP = ("call", "staredown", "clock", "absorb", "finish", "winded")

Risks = Mapping[Option, Risk]


def flat(request: Request, options: Sequence[Option], risks: Risks | None = None) -> list[Entry]:
    return _with_risks([entry_for(request, option) for option in options], risks or {})


def on_enter(request: Request) -> Option | None:
    """What a bare Enter takes at a keyboard, where it so often means only "go on"."""
    if request.kind == "call":
        win, lose = request.view.showdown.chances(request.options[0].step)
        if win > lose + 1e-9:
            return request.options[0]
    if request.kind in _SAFE_TO_SKIP or (request.kind == "invoke" and can_save_fate(request)):
        return request.default
    return None


def grouped(request: Request, risks: Risks | None = None) -> list[Entry]:
    return _with_risks(_grouped(request), risks or {})


def _with_risks(entries: Sequence[Entry], risks: Risks) -> list[Entry]:
    return [
        attrs.evolve(entry, risk=risk_of_any([risks.get(it, NO_RISK) for it in entry.options]))
        for entry in entries
    ]


def _grouped(request: Request) -> list[Entry]:
    match request.kind:
        case "shot":
            return _stakes(request)
        case "invoke":
            return _invocations(request)
        case "absorb":
            return flat(request, _worth_taking(request))
    props = [option for option in request.options if option.prop]
    others = [option for option in request.options if not option.prop]
    occasional = [option for option in others if is_occasional(option)]
    usual = [option for option in others if not is_occasional(option)]
    is_short = len(usual) <= _LONGEST_FLAT or len({option.kind for option in usual}) == 1
    entries = flat(request, usual) if is_short else _by_kind(request, usual)
    # These go at the end, so that coming upon a prop doesn't renumber the rest.
    further = _by_kind(request, occasional)
    further += flat(request, props) if len(props) <= _MOST_PROPS_FLAT else _by_kind(request, props)
    end = len(entries) - 1 if gives_up(usual[-1]) else len(entries)
    return [*entries[:end], *further, *entries[end:]]


def _by_kind(request: Request, options: Sequence[Option]) -> list[Entry]:
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.kind, []).append(option)
    return [
        _group(request, group) if len(group) > 1 else entry_for(request, group[0])
        for group in groups.values()
    ]


def _invocations(request: Request) -> list[Entry]:
    """Each outcome that he can buy, a reroll if it is a fair bet or his only one, and passing."""
    entries = [_outlay(request, outlay) for outlay in outlays(request)]
    if is_worth_a_reroll(request.view) or not entries:
        reroll = affordable(request, "reroll")[0]
        entry = entry_for(request, reroll)
        entries.append(attrs.evolve(entry, label="reroll", detail=_source(request, reroll)))
    return [*entries, entry_for(request, request.default)]


def _outlay(request: Request, outlay: Outlay) -> Entry:
    first, *rest = bonuses = outlay.bonuses
    tags = sum(bool(each.free) for each in bonuses)
    price = [counted(tags, "tag")] if tags else []
    price += [f"{len(bonuses) - tags} fate"] if len(bonuses) > tags else []
    return Entry(
        (first,),
        f"spend {' + '.join(price)}",
        outcome_at(request.view, outlay.margin),
        "and " * bool(rest) + _source(request, bonuses[-1]),
        then=(*rest, request.default),
    )


def _source(request: Request, option: Option) -> str:
    if request.view.contest.is_on_opponent(option) and not option.free:
        return "a point goes to your foe"
    return f'"{option.aspect}"'


def _worth_taking(request: Request) -> list[Option]:
    """The sets of consequences that do more than any lighter set would."""

    def box(option: Option) -> float:
        marked = box_after(request.view, option)
        return inf if marked is None else marked

    return [
        option
        for option in request.options
        if not any(
            _is_lighter(each, option) and box(each) <= box(option) for each in request.options
        )
    ]


def _is_lighter(one: Option, other: Option) -> bool:
    """Whether it has no more consequences than the other, and none of them graver."""
    mine, its = (
        sorted(map(SEVERITIES.index, each.consequences or ()), reverse=True)
        for each in (one, other)
    )
    return one != other and len(mine) <= len(its) and all(map(le, mine, its))


def _stakes(request: Request) -> list[Entry]:
    """One entry for each size of stake, with free tags used first; any other can be typed."""
    entries = []
    for option in request.options:
        if not option.fate or option.tags == request.default.tags:
            parts = [f"tags {option.tags}"] if option.tags else []
            parts += [f"fate {option.fate}"] if option.fate else []
            label = " + ".join(parts) or "no stake"
            entries.append(attrs.evolve(entry_for(request, option), label=label))
    return entries


def _group(request: Request, options: list[Option]) -> Entry:
    view, first = request.view, options[0]
    tricks = dict.fromkeys(option.trick for option in options)
    label = "/".join(tricks) or " ".join(describe(Option(first.kind)).partition("(")[0].split())
    subjects = dict.fromkeys(each.subject or each.weapon for each in options)
    detail = ", ".join(subjects)
    best = max(odds.chance for option in options for odds in view.bullet_odds(option))
    gist = f"up to {as_chance(best)}" if best else ""
    if first.kind in EXTRAS:
        gist = scramble_price(view, first.kind)
    if first.kind in ACTIONS:
        gist = ACTIONS[first.kind].summary or gist
    if first.zone and any(watches_crossed(view, option) for option in options):
        gist = "; ".join(filter(None, [gist, "watched!"]))
    return Entry(tuple(options), f"{label}...", gist, detail)
