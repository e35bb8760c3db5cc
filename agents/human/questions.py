"""Each kind of request as a question that makes sense to somebody who has read no rules."""

from sixgun.engine import Request, View
from sixgun.engine.options import EXTRAS
from sixgun.engine.phrases import counted

from .prices import outcome_at
from .stakes import foes_tags

_STEPS = {
    "staredown": "the staredown, a contest of nerve",
    "twitch": "the twitch, a contest of skill at arms",
    "clock": "the clock, a contest of Alertness",
    "draw": "the draw, a contest of quick hands",
}
_MOST_NAMED = 3


def question_for(request: Request) -> str:
    view = request.view
    situation, rules = view.situation, view.rules
    foe, bonus = situation.opponent, f"{rules.invoke_bonus:+}"
    match request.kind:
        case "turn":
            return _turn(request)
        case "invoke":
            return _invoke(view)
        case "absorb":
            return (
                f"You are hit for {view.stress} on {situation.track.title()}. A consequence soaks "
                f"some of it, but it lasts, and the enemy can use it for {bonus} against you."
            )
        case "finish":
            return f"{foe} is at your mercy. How does it end?"
        case "winded":
            return "You are out of Scramble, and winded: no turn, and 1 to 3 harm. Where?"
        case "joker":
            return "You are dealt a joker."
        case "many":
            return f"{foe} still stands. Spend a banked joker to make that hit many?"
        case "standoff":
            return _standoff(view)
        case "react":
            return f"{foe} is drawing, right under your gun. Shoot first?"
        case "return_fire":
            return f"You are still on your feet. Shoot back at {foe}?"
        case "challenge":
            return f"{foe} calls you out to a quick-draw duel."
        case "duel":
            return f"You have {situation.excess} Scramble to spare. Spend some before you shoot?"
        case "call":
            step = request.options[0].step
            prize = f"The winner gets a tag: a free {bonus} for the shot."
            return f"Call for {_STEPS.get(step, step)}? {prize}"
        case "staredown":
            return f"How do you meet {foe}'s eye? The odds are against Intimidation."
        case "clock":
            return f"The clock is yours, and with it a free {bonus}. Where does it go?"
        case "shot":
            return (
                f"The shot. Each tag or fate point that you stake is {bonus}, and is gone, win or "
                f"lose. The odds are if {foe} stakes {counted(foes_tags(view), 'tag')} and no fate."
            )


def _turn(request: Request) -> str:
    view = request.view
    mine = [each.action.kind for each in view.declared if each.actor == request.actor]
    if view.turn and (view.turn.steady or view.turn.extra_shot):
        return "Paid for. Now choose the attack."
    if any(kind in EXTRAS for kind in mine):
        return f"Paid for. You still have your action, from {view.standpoint}."
    opening = "Your turn."
    if view.rules.flow == "interrupts":
        opening = "Declare your move."
        threats = [each.actor for each in view.declared if each.action.target == request.actor]
        if threats:
            opening += f" {_names(threats)} {'is' if len(threats) == 1 else 'are'} going for you."
    if view.me.secrets and view.me.secrets.hiding:
        opening += " You are unseen."
    guns = [name for name in view.me.weapons if view.weapons[name].is_gun]
    if guns and not any(view.me.ammo[gun] for gun in guns):
        opening += " Your gun is empty!"
    if any(option.kind in EXTRAS for option in request.options):
        opening += f" Extras cost Scramble: you have {view.me.scramble}."
    return opening


def _invoke(view: View) -> str:
    situation, margin = view.situation, view.margin or 0
    purse = f"Use an aspect? You have {counted(view.me.fate_points, 'fate point')}."
    standing = outcome_at(view, margin)
    if situation.role == "initiative":
        return f"Your initiative, for the whole fight, is {view.me.initiative}: {standing}. {purse}"
    gap = "level" if not margin else f"{abs(margin)} {'up' if margin > 0 else 'down'}"
    if situation.role == "attack":
        deed = f"Your {situation.act} against {situation.opponent}"
    else:
        deed = f"{situation.opponent}'s {situation.act} against you"
    return (
        f"{deed}: you are {gap}, on dice of {situation.dice:+}. As it stands, {standing}. {purse}"
    )


def _standoff(view: View) -> str:
    me = view.me
    on_me = [
        each.name for each in view.enemies if each.pointing and each.pointing.target == me.name
    ]
    threat = "No gun is on you."
    if on_me:
        threat = f"{_names(on_me)} {'has a gun' if len(on_me) == 1 else 'have guns'} on you."
    stance = f"Yours is on {me.pointing.target}." if me.pointing else "Yours is holstered."
    if on_me and not me.pointing:
        stance = "Draw, and you may be shot as you do."
    beat = f"Beat {view.situation.beat} of {view.rules.max_beats}"
    return f"{threat} {stance} {beat}: all choose at once, and the first shot has an edge."


def _names(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{names[0]} and {len(names) - 1} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
