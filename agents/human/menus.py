"""Menus. A long list of options is grouped: first the action, and then its target."""

from collections.abc import Sequence

import attrs

from sixgun.engine import Option, Request
from sixgun.engine.phrases import spaced

from .prices import entry_for, is_the_foes, scramble_price
from .prompt import Entry
from .stakes import percent

_LONGEST_FLAT = 5
_GROUP_LABELS = {
    "point": "point at",
    "move": "move to",
    "step": "step to",
    "sneak": "sneak to",
}


def flat(request: Request, options: Sequence[Option]) -> list[Entry]:
    return [entry_for(request, option) for option in options]


def grouped(request: Request) -> list[Entry]:
    if request.kind == "shot":
        return _stakes(request)
    groups: dict[object, list[Option]] = {}
    for option in request.options:
        groups.setdefault((option.kind, option.effect, option.free), []).append(option)
    if request.kind == "invoke":
        free_first = sorted(groups.values(), key=lambda options: not options[0].free)
        return [_cheapest(request, options) for options in free_first]
    if len(request.options) <= _LONGEST_FLAT or len(groups) == 1:
        return flat(request, request.options)
    return [
        _group(request, options) if len(options) > 1 else entry_for(request, options[0])
        for options in groups.values()
    ]


def _cheapest(request: Request, options: list[Option]) -> Entry:
    """Aspects at one price do the same, so one stands for all; any other can be named in words.

    A fate point spent on the foe's aspect goes to him. A tag on him goes when he does.
    """
    view = request.view
    cheapest = min(options, key=lambda option: is_the_foes(view, option) != option.free)
    entry = entry_for(request, cheapest)
    others = f"or name {'another' if len(options) == 2 else f'one of {len(options) - 1} more'}"
    return attrs.evolve(entry, detail=entry.detail or others) if len(options) > 1 else entry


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
    return Entry(tuple(options), f"{label}...", gist, detail)
