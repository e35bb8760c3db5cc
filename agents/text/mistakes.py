"""What is wrong with words that fit no option. The engine says why an action is not on offer."""

from collections.abc import Iterable, Mapping, Sequence

from sixgun.engine import Option, Request, View
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.options import EXTRA_SHOT
from sixgun.engine.refusals import why_not
from sixgun.engine.rules.actions import ACTIONS, Action
from sixgun.engine.words import counted, fold_term, mistyped, shown

from ..presentation.names import last_name
from .option_words import FILLERS, number_in, verbs_for, words_in
from .typed import meant_by


def mistake_in(request: Request, line: str, letters: Mapping[str, str]) -> str:
    """A sentence, or "" if the words are too far from any answer for there to be one."""
    view, words = request.view, words_in(line) or [line]
    actions = _actions_called(view, words[0])
    if request.kind != "turn":
        return _no_answer(request, words, is_an_action=bool(actions))
    if not actions:
        return ""
    granted = {perk.grants for perk in view.me.perks}
    actions = [each for each in actions if not each.granted_as or each.kind in granted] or actions
    names = [word for word in words[1:] if word not in FILLERS or word in letters]
    for action in actions:
        wanted = _wanted(request, action, names, letters)
        if wanted.subject and (reason := why_not(request, wanted)):
            is_for_an_ally = wanted.ally == view.me.name
            return f"{reason} `order NAME cover me` tells an ally to." if is_for_an_ally else reason
    kinds = {option.kind for option in request.options}
    if not any(action.kind in kinds for action in actions):
        return why_not(request, actions[0].option())
    return _bad_detail(request, words, letters)


def _verbs_of(view: View, action: Action) -> list[str]:
    weapons = [view.weapons[name] for name in view.me.weapons]
    verbs = [verb for it in (None, *weapons) for verb in verbs_for(Option(action.kind), it)]
    return [*verbs, *action.tricks]


def _actions_called(view: View, word: str) -> list[Action]:
    word, verbs = fold_term(word), {it: _verbs_of(view, it) for it in ACTIONS.values()}
    whole = [action for action in verbs if word in verbs[action]]
    return whole or [it for it in verbs if any(verb.startswith(word) for verb in verbs[it])]


def action_verbs(view: View) -> list[str]:
    return [verb for action in ACTIONS.values() for verb in _verbs_of(view, action)]


def _no_answer(request: Request, words: Sequence[str], is_an_action: bool) -> str:
    view, me = request.view, request.view.me
    fate = counted(me.fate_points, "fate point")
    if request.kind == "shot" and any(word[0].isdecimal() for word in words):
        most = request.options[-1]
        return f"You can stake up to {counted(most.tags or 0, 'tag')} and {most.fate} fate."
    if request.kind == "absorb" and (wanted := [it for it in SEVERITIES if it in words]):
        taken = [each for each in wanted if each in me.consequences]
        if taken:
            return f"You have a {taken[0]} consequence already, and can carry only one of each."
        return f"You have no slot for a {wanted[-1]} consequence."
    if request.kind == "invoke" and {"spend", "fate", "tag", "tags"} & set(words):
        return (
            f"That buys nothing that is not on the menu. You have {fate}, and an aspect works once."
        )
    if request.kind == "standoff" and words[0] in ("shoot", "fire") and not me.pointing:
        return "You must be pointing a gun to shoot: `point` at somebody first."
    if is_an_action and view.round:
        return "That is for your turn, and this question comes first."
    return ""


def name_meant(words: Sequence[str], names: Iterable[str]) -> str | None:
    """The name that most of these words begin a word of."""

    def fitting(name: str) -> int:
        return sum(any(part.startswith(word) for part in words_in(name)) for word in words)

    best = max(names, key=fitting, default=None)
    return best if best and words and fitting(best) and _begins(words[0], best) else None


def _begins(word: str, name: str) -> bool:
    return any(part.startswith(word) for part in words_in(name))


def _wanted(
    request: Request, action: Action, words: Sequence[str], letters: Mapping[str, str]
) -> Option:
    """The action, aimed at whoever or whatever the words name."""
    view, fields = request.view, action.fields
    if words and ("target" in fields or "ally" in fields):
        offered = {option.subject for option in request.options if option.kind == action.kind}
        everybody = sorted((each.name for each in view.everybody), key=lambda it: it not in offered)
        letter = words[0].upper() if "ally" in fields else words[0]
        name = view.me.name if words[0] == "me" else letters.get(letter)
        name = name or name_meant(words, everybody) or ""
        return action.option(ally=name) if "ally" in fields else action.option(target=name)
    if "zone" in fields:
        return action.option(zone=name_meant(words, view.field.zones) or "")
    if "prop" in fields:
        return action.option(prop=name_meant(words, [prop.name for prop in view.props]) or "")
    return action.option()


def _bad_detail(request: Request, words: Sequence[str], letters: Mapping[str, str]) -> str:
    """The first word that leaves no option is the one at fault."""
    view, count = request.view, 1
    while count < len(words) - 1 and meant_by(request, " ".join(words[: count + 1]), letters):
        count += 1
    word, so_far = words[min(count, len(words) - 1)], " ".join(words[:count])
    meant = meant_by(request, so_far, letters)
    if not meant:
        return f"`{so_far}` needs more to it."
    kind, target, zone = meant[0].kind, meant[0].target, meant[0].zone
    if meant[0].shots and (shots := number_in(word)):
        reason = why_not(request, Option(kind, target=target, zone=zone, shots=shots))
        if reason:
            return reason + _about_an_extra_shot(request, meant[0], so_far)
    if weapon := name_meant([word], [*view.weapons, *WEAPONS]):
        reason = why_not(request, Option(kind, target=target, zone=zone, weapon=weapon))
        if reason:
            return reason
    subjects = [each.subject for each in request.options if each.kind == meant[0].kind]
    parts = {part: it for it in subjects for part in words_in(it)}
    if guess := mistyped(word, parts):
        return f"{shown(word)} is not a name here; did you mean {guess}?"
    if count == 1 and parts:
        some = [last_name(view, it) if it in view else it for it in dict.fromkeys(subjects)]
        return f"{shown(word)} is not one that you can `{so_far}`. There is: {', '.join(some[:6])}."
    return f"`{so_far}` is a choice, but {shown(word)} doesn't go with it."


def _about_an_extra_shot(request: Request, option: Option, typed: str) -> str:
    view = request.view
    can_have_one = ACTIONS[option.kind].aimed and view.weapons[option.weapon].is_gun
    if not (can_have_one and view.uses_scramble) or (view.turn and view.turn.extra_shot):
        return ""
    cost = view.extra_cost(EXTRA_SHOT.kind)
    if EXTRA_SHOT in request.options:
        return f" One more costs {cost} Scramble: `extra shot, then {typed}`."
    if cost > view.me.scramble:
        return f" One more costs {cost} Scramble, and you have {view.me.scramble}."
    return ""
