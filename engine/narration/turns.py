"""Telling the order of play, what is declared, and where people go."""

from .. import events
from ..events import Event
from ..phrases import describe
from ..records import asdict
from ..rules.actions import ACTIONS, EXTRAS
from ..words import spaced
from .passage import Passage, Tone, Voice

_WHY_LOST = {
    "target_gone": "the target is gone",
    "out_of_range": "the range has opened too far",
    "no_attacker": "there is nobody to fire on",
    "blocked": "an enemy came the other way first",
    "empty": "the gun is empty",
    "closed": "the way is shut",
    "prop_gone": "it is no longer to be had",
    "no_exit": "there is no way out from here",
}
_JOKERS = {
    "played": "{actor} plays the joker, and beats every other card.",
    "banked": "{actor} palms the joker for later, and takes another card.",
    "spent": "{actor} turns up a banked joker: that hit takes all the Endurance that is left.",
}


def tell_initiative(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.RoundStarted():
            voice.has_begun = True
            return [Passage(f"Round {event.round}", tone="heading")]
        case events.InitiativeRolled():
            dice = voice.sum_of(event.roll)
            return [Passage(f"{event.actor} rolls for initiative.", dice, "aside")]
        case events.ScrambleRolled():
            dice = f"d6 {event.die}, score {event.total - event.die:+} = {event.total}"
            again = " afresh" if event.purpose == "winded" else ""
            return [Passage(f"{event.actor} rolls Scramble{again}.", dice, "aside")]
        case events.Joker():
            return [Passage(_JOKERS.get(event.use, "").format(actor=event.actor))]
        case events.Reshuffled():
            return [Passage("The deck runs out, and is shuffled.", tone="aside")]
        case events.OrderSet(order=order) if order:
            moments = [" = ".join(_ranked(voice, name) for name in moment) for moment in order]
            return [Passage(f"Fastest first: {', '.join(moments)}.", tone="aside")]
    return []


def _ranked(voice: Voice, name: str) -> str:
    return f"{name} ({voice.ranks[name]})" if name in voice.ranks else name


def tell_turn(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.Entered():
            return [_entrance(voice, event)]
        case events.Declared():
            return _declaration(voice, event)
        case events.ScrambleSpent():
            bought = EXTRAS[event.extra].paid_for if event.extra in EXTRAS else spaced(event.extra)
            text = f"{event.actor} spends {event.cost} Scramble on {bought}, leaving {event.left}."
            return [Passage(text, tone="aside")]
        case events.Lost():
            why = _WHY_LOST.get(event.why, spaced(event.why))
            return [Passage(f"{event.actor} can't {describe(event.action)}: {why}.", tone="miss")]
        case events.Moved():
            action = ACTIONS["sneak" if event.known_to else event.manner]
            return [Passage(voice.vary(*action.told, **asdict(event)))]
        case events.Acted():
            return [Passage(_deed(voice, event))]
        case events.Sneaked():
            outcome = "slips away unseen" if event.unseen else "tries to crawl away, and is spotted"
            return [Passage(f"{event.actor} {outcome}.", voice.versus(event.roll, event.watch))]
        case events.Seen():
            return [Passage(f"There! {event.actor} is seen, at {event.zone}.")]
        case events.FoundGone():
            return [Passage(f"{event.by} finds {event.zone} empty: {event.actor} is long gone.")]
        case events.Fled() | events.Surrendered():
            return _as_its_action_tells(voice, event, "fall")
    return _as_its_action_tells(voice, event)


def _entrance(voice: Voice, event: events.Entered) -> Passage:
    hidden = ", unseen" if event.known_to else ""
    if voice.has_begun:
        return Passage(f"{event.actor} arrives, at {event.zone}{hidden}.")
    return Passage(f"{event.actor} is at {event.zone}{hidden}.", tone="aside")


def _declaration(voice: Voice, event: events.Declared) -> list[Passage]:
    option = event.action
    if option.kind in EXTRAS and not option.zone:  # Paying for it is told next.
        return []
    if voice.interrupts:
        return [Passage(f"{event.actor} declares: {describe(option)}.", tone="aside")]
    action = ACTIONS.get(option.kind)
    if action and action.event is events.Declared:  # Anything else is told as it happens.
        return [Passage(voice.vary(*action.told, actor=event.actor))]
    return []


def _deed(voice: Voice, event: events.Acted) -> str:
    action = ACTIONS.get(event.action.kind)
    if action and action.told:
        return voice.vary(*action.told, actor=event.actor, **asdict(event.action))
    return f"{event.actor}: {describe(event.action)}."


def _as_its_action_tells(voice: Voice, event: Event, tone: Tone = "plain") -> list[Passage]:
    """Blows are told elsewhere, with their dice."""
    for action in ACTIONS.values():
        if action.event is type(event) and action.told and type(event) is not events.Attack:
            return [Passage(voice.vary(*action.told, **asdict(event)), tone=tone)]
    return []
