"""Which decision lies behind each event, so that a deed is shown with the reason given for it.

They may be far apart: a shot is declared early in the round, and other questions come between.
"""

from collections.abc import Iterable, Sequence

import msgspec

from sixgun.engine import Option, events
from sixgun.engine.events import Decided, Event
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS

from .frame import Reason

# The kind of option behind each manner of attack that isn't named after one.
_CHOSEN_AS = {"charge": "move", "first_shot": "shoot", "shot_back": "shoot", "showdown": "fire"}
_DECLINED = {
    "invoke": "declined to invoke",
    "many": "kept his joker",
    "react": "held his fire",
    "return_fire": "held his fire",
}


class _Choice(msgspec.Struct, frozen=True):
    place: int  # Of its decision, in the story.
    option: Option


def reason_for(decided: Decided) -> Reason:
    declined = decided.choice.kind == "pass" and _DECLINED.get(decided.kind)
    deed = declined or f"chose: {describe(decided.choice)}"
    return Reason(decided.actor, deed, decided.notes, bool(declined))


def reasons_behind(story: Sequence[Event], told: Iterable[int]) -> dict[int, list[Reason]]:
    """The reasons for the events at these places in the story, each one's cause first.

    Every decision is shown somewhere: with what it led to, or else with the next thing told.
    """
    shown: dict[int, list[Reason]] = {place: [] for place in told}
    causes = {place: cause for place, cause in _causes(story).items() if place in shown}
    explained = set(causes.values())
    reasons: dict[int, Reason] = {}
    waiting: list[int] = []
    for place, event in enumerate(story):
        if isinstance(event, Decided):
            reasons[place] = reason_for(event)
            if place not in explained:
                waiting.append(place)
        if place in shown:
            decisions = [causes[place], *waiting] if place in causes else waiting
            shown[place], waiting = list(dict.fromkeys(reasons[each] for each in decisions)), []
    return shown


def _causes(story: Sequence[Event]) -> dict[int, int]:
    """By each event's place, that of its actor's latest decision which accounts for it."""
    causes = {}
    this_round: dict[str, list[_Choice]] = {}
    watches: dict[str, _Choice] = {}
    for place, event in enumerate(story):
        actor = getattr(event, "actor", "")
        if isinstance(event, events.RoundStarted | events.BeatStarted):
            this_round = {name: [watch] for name, watch in watches.items()}
        elif isinstance(event, events.WatchEnded):
            watches.pop(actor, None)
        elif isinstance(event, Decided):
            this_round.setdefault(actor, []).append(_Choice(place, event.choice))
        elif choices := this_round.get(actor):
            cause = next((it for it in reversed(choices) if _accounts_for(it.option, event)), None)
            if cause is None and isinstance(event, events.Declared):
                # He wasn't asked, since his last choice left him only this.
                cause = _Choice(choices[-1].place, event.action)
                choices.append(cause)
            if cause:
                causes[place] = cause.place
            if cause and isinstance(event, events.Watching):  # It outlasts the round.
                watches[actor] = cause
    return causes


def _accounts_for(choice: Option, event: Event) -> bool:
    """It goes by the fields that events share, so it holds for actions that are added later."""
    if isinstance(action := getattr(event, "action", None), Option):
        is_redirected = isinstance(event, events.Lost) and choice.kind == action.kind
        return choice == action or is_redirected
    if isinstance(event, events.FirstShot):
        return choice.kind == "shoot"
    if kind := getattr(event, "manner", "") or getattr(event, "extra", ""):
        zone = getattr(event, "zone", choice.zone)
        return choice.kind == _CHOSEN_AS.get(kind, kind) and choice.zone == zone
    if isinstance(event, events.Seen | events.FoundGone | events.PropDropped):
        return False  # These befall him, wherever he was going.
    record = ACTIONS.get(choice.kind)
    if record and record.event is type(event):
        return True
    if isinstance(event, events.Sneaked):
        return choice.kind == "sneak"
    fields = ("target", "instead_of", "ally", "zone", "prop")
    return bool(choice.subject) and any(getattr(event, it, "") == choice.subject for it in fields)
