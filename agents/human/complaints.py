"""Why a line that fits no option was refused."""

from collections.abc import Iterable, Mapping, Sequence

from sixgun.engine import Option, Portrait, Request, View
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.model.weapons import WEAPONS
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS, EXTRAS, Action
from sixgun.engine.rules.menu import is_counted
from sixgun.engine.words import counted, fold_term, mistyped, shown, spaced

from ..orders import FILLERS, verbs_for, words_in
from .commands import NAMES
from .names import last_name
from .scene_words import how_far, prop_line
from .typed import example, meant_by

_SHOTS = {"twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4}
_NOT_ON_OFFER = {
    "attack": "Nobody whom you can see is within reach.",
    "intimidate": "These rules have no threats, or nobody whom you can see is near enough.",
    "maneuver": "These rules have no tricks, or there is nobody to try one on.",
    "spray": "That takes a loaded gun that can spray, and an enemy in its range.",
    "throw": "You have nothing to throw.",
    "cover": "Covering fire takes a loaded gun, and an ally on whom an attack is declared.",
    "move": "No way out of here is open.",
    "step": "No way out of here is open.",
    "sneak": "You can sneak only from cover with no enemy in it, and once between attacks.",
    "reload": "You have no gun that needs loading.",
    "quick_reload": "You have no gun that needs loading.",
    "bandage": "You are not bleeding.",
    "steady": "Your hand is as steady as it gets, or nobody is within reach.",
    "extra_shot": "An extra shot takes a second bullet and a target, and you may buy only one.",
    "flee": "You can flee only from a zone that is an exit.",
    "watch": "These rules have no held shots, or your gun is not loaded.",
    "take": "There is nothing here to take.",
    "use": "There is nothing here to use.",
    "fan": "Fanning takes three bullets in a revolver or the like, and an enemy within one zone.",
    "drag": "No friend is here to be dragged.",
}


def why_refused(request: Request, line: str, letters: Mapping[str, str]) -> str:
    words = words_in(line) or [line]
    actions = _actions_called(request.view, words[0])
    if request.kind != "turn":
        return _no_answer(request, words, is_an_action=bool(actions))
    if not actions:
        return _no_verb(request, words[0])
    granted = {perk.grants for perk in request.view.me.perks}
    if all(action.granted_as and action.kind not in granted for action in actions):
        return f"`{actions[0].kind}` takes a perk that you don't have."
    names = [word for word in words[1:] if word not in FILLERS or word in letters]
    reasons = [_bad_subject(request, action, names, letters) for action in actions]
    if reason := next(filter(None, reasons), None):
        return reason
    kinds = {option.kind for option in request.options}
    if not any(action.kind in kinds for action in actions):
        return _not_on_offer(request, actions[0])
    return _bad_detail(request, words, letters)


def _verbs_of(view: View, action: Action) -> list[str]:
    weapons = [view.weapons[name] for name in view.me.weapons]
    verbs = [verb for it in (None, *weapons) for verb in verbs_for(Option(action.kind), it)]
    return [*verbs, *action.tricks]


def _actions_called(view: View, word: str) -> list[Action]:
    word, verbs = fold_term(word), {it: _verbs_of(view, it) for it in ACTIONS.values()}
    whole = [action for action in verbs if word in verbs[action]]
    return whole or [it for it in verbs if any(verb.startswith(word) for verb in verbs[it])]


def _advice(request: Request) -> str:
    return f"Type a number, words such as `{example(request)}`, or `help`."


def _no_verb(request: Request, word: str) -> str:
    verbs = [verb for action in ACTIONS.values() for verb in _verbs_of(request.view, action)]
    if meant := mistyped(word, {verb: verb for verb in (*verbs, *NAMES)}):
        return f"{shown(word)} is no action or command; did you mean `{meant}`?"
    if _named([word], [each.name for each in request.view.allies]):
        return f"To give an ally an order, begin with `order`: `order {word}` lists them."
    return f"{shown(word)} is no action or command. {_advice(request)}"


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
        return f"That is for your turn, and this question comes first. {_advice(request)}"
    return f"{shown(' '.join(words))} is none of this question's answers. {_advice(request)}"


def _named(words: Sequence[str], names: Iterable[str]) -> str | None:
    """The name that most of these words begin a word of."""

    def fitting(name: str) -> int:
        return sum(any(part.startswith(word) for part in words_in(name)) for word in words)

    best = max(names, key=fitting, default=None)
    return best if best and words and fitting(best) and _begins(words[0], best) else None


def _begins(word: str, name: str) -> bool:
    return any(part.startswith(word) for part in words_in(name))


def _bad_subject(
    request: Request, action: Action, words: Sequence[str], letters: Mapping[str, str]
) -> str | None:
    """If he has named somebody or something that this action can't be aimed at."""
    view, fields = request.view, action.fields
    offered = {option.subject for option in request.options if option.kind == action.kind}
    if not words or (not offered and _is_barred(view, action)):
        return None
    if "target" in fields or "ally" in fields:
        letter = words[0].upper() if "ally" in fields else words[0]
        name = view.me.name if words[0] == "me" else letters.get(letter)
        everybody = [each.name for each in view.everybody]
        name = name or _named(words, sorted(everybody, key=lambda it: it not in offered))
        if name and name not in offered:
            return _bad_person(view, action, view[name], is_on_offer=bool(offered))
    elif "zone" in fields:
        if (zone := _named(words, view.field.zones)) and offered and zone not in offered:
            return _bad_zone(view, action, zone)
    elif "prop" in fields:
        props = {prop.name: prop for prop in view.props}
        if (name := _named(words, props)) and name not in offered:
            order = describe(Option(action.kind, prop=name))
            return f"You can't {order} from {view.standpoint}. The {prop_line(props[name])}."
    return None


def _bad_person(view: View, action: Action, who: Portrait, is_on_offer: bool) -> str | None:
    name, is_a_friend = who.name, who.side == view.me.side
    if who is view.me:
        return "That is you." + " `order NAME cover me` tells an ally to." * (
            "ally" in action.fields
        )
    if is_a_friend != ("ally" in action.fields):
        return f"{name} is {'on your side' if is_a_friend else 'no ally of yours'}."
    if not who.standing:
        return f"{name} is out of the fight: {spaced(who.status)}."
    if who.arrives > max(view.round, 1):
        return f"{name} is not here yet."
    if who.zone is None:
        return f"You can't see {name}."
    if action.kind == "attack":
        distance = view.field.distances[view.standpoint][who.zone]
        empty = [it for it, left in view.ammo.items() if not left]
        if empty := [it for it in empty if view.weapons[it].reaches(distance)]:
            return f"Your {empty[0]} is empty, and nothing else reaches {name}."
        return f"{name} is {how_far(distance)}, and none of your weapons reaches so far."
    if not is_on_offer or is_a_friend:
        return None
    return f"{name} is too far off for that, or has had it done already."


def _bad_zone(view: View, action: Action, zone: str) -> str:
    here, distances = view.standpoint, view.field.distances[zone]
    if action.hostile or not (action.exposing or action.secret):
        lack = "has no enemy that you can see, or " * (action.kind == "spray")
        return f"{zone} {lack}is out of your reach: {how_far(distances[here])}."
    if zone == here:
        return f"You are at {zone} already."
    ways = [it for it in view.field.zones[here].links if distances[it] < distances[here]]
    way = f"The way there is by {' or '.join(ways)}." if ways else "It is cut off."
    return f"You go one zone at a time, and {zone} doesn't join {here}. {way}"


def _is_barred(view: View, action: Action) -> bool:
    return _has_paid_to_aim(view) and action.kind != "attack"


def _has_paid_to_aim(view: View) -> bool:
    return bool(view.turn and (view.turn.steady or view.turn.extra_shot))


def _not_on_offer(request: Request, action: Action) -> str:
    view, name = request.view, spaced(action.kind)
    if action.kind in EXTRAS:
        cost = view.extra_cost(action.kind)
        if not view.uses_scramble:
            return f"`{name}` is bought with Scramble, and these rules have none."
        if cost > view.me.scramble:
            return f"`{name}` costs {cost} Scramble, and you have {view.me.scramble}."
        if any(request.actor in moment and len(moment) > 1 for moment in view.order):
            return "You act at the same moment as another, and so can buy no extras."
        bought = [it.action for it in view.declared if it.actor == request.actor]
        if (
            is_counted(Option(action.kind))
            and sum(map(is_counted, bought)) >= view.rules.max_extras
        ):
            return f"A turn has at most {view.rules.max_extras} steps, drags and quick reloads."
    if _is_barred(view, action) and action.kind not in ("steady", "extra_shot"):
        return "You have paid to aim, so now you must attack."
    return _NOT_ON_OFFER.get(action.kind, f"`{name}` is not open to you as things stand.")


def _bad_detail(request: Request, words: Sequence[str], letters: Mapping[str, str]) -> str:
    """The first word that leaves no option is the one at fault."""
    view, count = request.view, 1
    while count < len(words) - 1 and meant_by(request, " ".join(words[: count + 1]), letters):
        count += 1
    word, so_far = words[min(count, len(words) - 1)], " ".join(words[:count])
    meant = meant_by(request, so_far, letters)
    if not meant:
        return f"`{so_far}` needs more to it. {_advice(request)}"
    if meant[0].shots and (word in _SHOTS or word.removeprefix("x").isdecimal()):
        return _too_many_shots(request, meant[0], so_far)
    if weapon := _named([word], [*view.weapons, *WEAPONS]):
        if weapon not in view.me.weapons:
            return f"You have no {weapon}."
        if view.ammo.get(weapon) == 0:
            return f"Your {weapon} is empty."
        if view.ammo.get(weapon) == 1 and view.turn and view.turn.extra_shot:
            return f"Your {weapon} has no second bullet for the extra shot."
        return f"Your {weapon} is no use for that from here."
    subjects = [each.subject for each in request.options if each.kind == meant[0].kind]
    parts = {part: it for it in subjects for part in words_in(it)}
    if guess := mistyped(word, parts):
        return f"{shown(word)} is not a name here; did you mean {guess}?"
    if count == 1 and parts:
        some = [last_name(view, it) if it in view else it for it in dict.fromkeys(subjects)]
        return f"{shown(word)} is not one that you can `{so_far}`. There is: {', '.join(some[:6])}."
    return f"`{so_far}` is a choice, but {shown(word)} doesn't go with it."


def _too_many_shots(request: Request, option: Option, typed: str) -> str:
    view, weapon = request.view, request.view.weapons[option.weapon]
    alike = [it for it in request.options if (it.kind, it.subject) == (option.kind, option.subject)]
    most, noun = max(each.shots for each in alike), ACTIONS[option.kind].shots_noun
    if view.turn and view.turn.extra_shot and most == 1:
        return f"The extra shot that you bought is fired as well, so `{typed}` will do."
    if weapon.is_melee:
        reason = f"An attack with your {weapon.name} is one blow."
    elif view.most_shots(weapon, weapon.ammo) > view.ammo[weapon.name]:
        reason = f"Your {weapon.name} has only {view.ammo[weapon.name]} left."
    elif most == 1 and weapon.is_gun:
        why = "Under these rules" if weapon.rof > 1 else f"With your {weapon.name}"
        reason = f"{why} an attack is one bullet."
    else:
        reason = f"You have at most {most} {noun} to one action."
    if option.kind != "attack" or not (weapon.is_gun and view.uses_scramble):
        return reason
    cost = view.extra_cost("extra_shot")
    if Option("extra_shot") in request.options:
        return f"{reason} One more costs {cost} Scramble: `extra shot, then {typed}`."
    if cost > view.me.scramble:
        return f"{reason} One more costs {cost} Scramble, and you have {view.me.scramble}."
    return reason
