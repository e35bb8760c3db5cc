"""Which decision lies behind each event, so that a deed is shown with the reason given for it.

They may be far apart: a shot is declared early in the round, and other questions come between.
"""

from collections.abc import Iterable, Sequence

import msgspec

from sixgun.engine import Option, events
from sixgun.engine.events import Decided, Event
from sixgun.engine.phrases import describe
from sixgun.engine.rules.actions import ACTIONS

# The kind of option behind each manner of attack that isn't named after one.
_CHOSEN_AS = {"charge": "move", "first_shot": "shoot", "shot_back": "shoot", "showdown": "fire"}
_DECLINED = {
    "invoke": "declined to invoke",
    "many": "kept his joker",
    "react": "held his fire",
    "return_fire": "held his fire",
}


class Reason(msgspec.Struct, array_like=True, frozen=True):
    who: str
    deed: str  # Such as "chose: reload".
    notes: tuple[str, ...]
    is_minor: bool  # He let a chance go by.


class _Choice(msgspec.Struct, frozen=True):
    place: int  # Of its decision, in the story.
    option: Option


class Reasons:
    """Every decision is shown somewhere: with what it led to, or else with the next thing told."""

    def __init__(self, story: Sequence[Event]) -> None:
        self._story = story
        self._numbers: dict[Reason, int] = {}

    @property
    def given(self) -> list[Reason]:
        return list(self._numbers)

    def behind(self, told: Iterable[int]) -> dict[int, list[int]]:
        """For the events at these places in the story, places in `given`. The cause is first."""
        shown: dict[int, list[int]] = {place: [] for place in told}
        causes = {place: cause for place, cause in self._causes().items() if place in shown}
        explained = set(causes.values())
        waiting: list[int] = []
        for place, event in enumerate(self._story):
            if isinstance(event, Decided) and place not in explained:
                waiting.append(place)
            if place in shown:
                decisions = [causes[place], *waiting] if place in causes else waiting
                shown[place], waiting = list(dict.fromkeys(map(self._number, decisions))), []
        return shown

    def _causes(self) -> dict[int, int]:
        """By each event's place, that of its actor's latest decision which accounts for it."""
        causes = {}
        this_round: dict[str, list[_Choice]] = {}
        watches: dict[str, _Choice] = {}
        for place, event in enumerate(self._story):
            actor = getattr(event, "actor", "")
            if isinstance(event, events.RoundStarted | events.BeatStarted):
                this_round = {name: [watch] for name, watch in watches.items()}
            elif isinstance(event, events.WatchEnded):
                watches.pop(actor, None)
            elif isinstance(event, Decided):
                this_round.setdefault(actor, []).append(_Choice(place, event.choice))
            elif choices := this_round.get(actor):
                cause = next(
                    (it for it in reversed(choices) if _accounts_for(it.option, event)), None
                )
                if cause is None and isinstance(event, events.Declared):
                    # He wasn't asked, since his last choice left him only this.
                    cause = _Choice(choices[-1].place, event.action)
                    choices.append(cause)
                if cause:
                    causes[place] = cause.place
                if cause and isinstance(event, events.Watching):  # It outlasts the round.
                    watches[actor] = cause
        return causes

    def _number(self, place: int) -> int:
        decided = self._story[place]
        assert isinstance(decided, Decided)
        declined = decided.choice.kind == "pass" and _DECLINED.get(decided.kind)
        deed = declined or f"chose: {describe(decided.choice)}"
        reason = Reason(decided.actor, deed, decided.notes, bool(declined))
        return self._numbers.setdefault(reason, len(self._numbers))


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
