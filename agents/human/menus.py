"""Menus. A long list of options is grouped: first the action, and then its target."""

from collections.abc import Sequence

from sixgun.engine import Option, Request
from sixgun.engine.phrases import counted, spaced

from .prices import entry_for, scramble_price
from .prompt import Entry
from .stakes import percent

_LONGEST_FLAT = 5
_GROUP_LABELS = {
    "maneuver": "aim, rattle or trip",
    "point": "point at",
    "move": "move to",
    "step": "step to",
    "sneak": "sneak to",
}


def flat(request: Request, options: Sequence[Option]) -> list[Entry]:
    return [entry_for(request, option) for option in options]


def grouped(request: Request) -> list[Entry]:
    groups: dict[object, list[Option]] = {}
    for option in request.options:
        groups.setdefault((option.kind, option.effect, option.free, option.tags), []).append(option)
    if len(request.options) <= _LONGEST_FLAT or len(groups) == 1 or _is_short_shot(request):
        return flat(request, request.options)
    return [
        _group(request, options) if len(options) > 1 else entry_for(request, options[0])
        for options in groups.values()
    ]


def _is_short_shot(request: Request) -> bool:
    return request.kind == "shot" and len(request.options) <= 2 * _LONGEST_FLAT + 2


def _group(request: Request, options: list[Option]) -> Entry:
    view, first = request.view, options[0]
    label = _GROUP_LABELS.get(first.kind, spaced(first.kind))
    subjects = dict.fromkeys(
        each.target or each.zone or each.ally or each.weapon for each in options
    )
    detail = ", ".join(subjects)
    best = max(view.chance(option) for option in options)
    gist = f"up to {percent(best)}" if best else ""
    match first.kind:
        case "maneuver":
            label = "/".join(dict.fromkeys(option.trick for option in options))
        case "step" | "quick_reload":
            gist = scramble_price(view, first.kind)
        case "invoke":
            effect = f"{view.rules.invoke_bonus:+}" if first.effect == "bonus" else "reroll"
            label = f"{effect} with {'a free tag' if first.free else 'an aspect'}"
            gist = entry_for(request, first).gist
        case "fire":
            label = f"fire: {counted(first.tags or 0, 'tag')}"
            gist, detail = f"with no fate, {entry_for(request, first).gist}", ""
    return Entry(tuple(options), f"{label}...", gist, detail)
