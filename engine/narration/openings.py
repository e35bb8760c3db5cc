"""Telling showdowns, standoffs and duels."""

from .. import events
from ..events import Event
from ..options import Option
from ..words import counted, listed
from .passage import Passage, Voice

_CLOSE_UPS = {
    "staredown": "The staredown. Two pairs of eyes, and neither means to be the first to move.",
    "twitch": "The twitch. A hand hangs an inch from the grip, and one finger trembles.",
    "clock": "The clock. The last seconds run out one by one, and the whole world holds still.",
    "draw": "The draw. The moment breaks, and both hands are already moving.",
    "shot": "The shot. Everything that has gone before comes down to this.",
}
_STEP_WINS = {
    "staredown": "{winner} wins the staredown.",
    "twitch": "{winner} has the surer hand.",
    "clock": "{winner} hears it coming first.",
    "draw": "{winner} has it out first.",
    "shot": "{winner} is the quicker.",
}
_BEATS = (
    "Nobody breathes.",
    "A fly walks the length of a gun barrel.",
    "Somewhere a shutter bangs, and everybody flinches.",
    "Sweat runs, and nobody dares wipe it.",
    "Eyes go from hand to hand to hand.",
    "An arm is beginning to ache.",
)


def tell_opening(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.OpeningStarted(kind="standoff"):
            return [Passage("Standoff", tone="heading")]
        case events.OpeningStarted():
            return [Passage(f"{event.kind.title()}: {' v. '.join(event.between)}", tone="heading")]
        case events.Called() | events.Staked() | events.ShowdownStep():
            return _showdown(voice, event)
        case events.BeatStarted():
            return [Passage(f"Beat {event.beat}. {voice.vary(*_BEATS)}", tone="closeup")]
        case events.Stance():
            return [Passage(f"{event.actor} {_stance(voice, event.action)}.")]
        case events.FirstShot(as_he_draws=True):
            return [Passage(f"{event.actor} shoots before {event.target}'s gun is clear!")]
        case events.FirstShot():
            return [Passage(f"{event.actor} shoots first!")]
        case events.Challenged():
            reply = "accepts. The street empties" if event.accepted else "refuses"
            return [Passage(f"{event.actor} calls {event.target} out. {event.target} {reply}.")]
        case events.Outdrew():
            text = f"{event.actor} outdraws {event.target}, with {event.excess} Scramble to spare."
            return [Passage(text, tone="closeup")]
        case events.Reputation():
            change = f"{event.honor:+} Honor" if event.honor else f"{event.filth:+} Filth"
            return [Passage(f"{event.actor}: {change}.", tone="aside")]
    return []


def _showdown(voice: Voice, event: Event) -> list[Passage]:
    match event:
        case events.Called(by=()):
            return [Passage(f"Neither calls for the {event.step}.", tone="aside")]
        case events.Called():
            close_up = Passage(_CLOSE_UPS.get(event.step, event.step), tone="closeup")
            return [close_up, Passage(f"Called by {listed(event.by)}.", tone="aside")]
        case events.Staked():
            tags, fate = counted(len(event.tags), "tag"), counted(event.fate, "fate point")
            stake = Passage(f"{event.actor} stakes {tags} and {fate}.")
            first_stake, voice.staked = not voice.staked, True
            return [Passage(_CLOSE_UPS["shot"], tone="closeup"), stake] if first_stake else [stake]
        case events.ShowdownStep(rolls=(first, second)):
            text = "Nothing between them."
            if event.winner:
                text = _STEP_WINS.get(event.step, "{winner} wins.").format(winner=event.winner)
            ours, theirs = (second, first) if second.actor == event.winner else (first, second)
            return [Passage(text, voice.versus(ours, theirs))]
    return [Passage("Both stand firm, and neither gives a thing away.")]


def _stance(voice: Voice, action: Option) -> str:
    match action.kind:
        case "point":
            shots = counted(action.shots, "shot")
            return f"points the {action.weapon} at {action.target}, {shots} in hand"
        case "shoot":
            return "goes for the trigger"
        case "back_down":
            return "backs down"
    return voice.vary("waits", "holds still", "doesn't move a muscle")
