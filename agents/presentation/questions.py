"""Each kind of request as a question that makes sense to somebody who has read no rules."""

from sixgun.engine import Request, View
from sixgun.engine.rules.actions import EXTRAS
from sixgun.engine.words import counted, names_of

from ..view_queries import guns_of, pointing_at_me
from .board import threats
from .roll_outcomes import outcome_at, tags_and_fate

_STEPS = {
    "twitch": "The second close-up is the twitch, a contest of skill at arms.",
    "clock": "The third close-up is the clock, a contest of Alertness.",
    "draw": "The last close-up is the draw, a contest of quick hands.",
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
            return f"{foe} still stands. Spend a banked joker to turn that hit into a knockout?"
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
        case "call" if situation.step == "staredown":
            return (
                "Four close-ups lead to the shot: the staredown, the twitch, the clock and the "
                f"draw. Each one's winner gets a tag: a free {bonus} on the shot. Call for them?"
            )
        case "call":
            return f"{_STEPS[situation.step]} Call for it?"
        case "staredown":
            return f"How do you meet {foe}'s eye? The odds depend on which comes back at you."
        case "clock":
            return f"The clock is yours, and with it a free {bonus}. Where does it go?"
        case "shot":
            return _shot(view)


def _turn(request: Request) -> str:
    view = request.view
    mine = [each.action.kind for each in view.declared if each.actor == request.actor]
    if view.turn and (view.turn.steady or view.turn.extra_shot):
        return "Now choose the attack that your extras are for."
    if any(kind in EXTRAS for kind in mine):
        return f"You still have your action, from {view.standpoint}."
    opening = "Declare your move." if view.interrupts else "Your turn."
    if after_me := threats(view):
        who = names_of(after_me, _MOST_NAMED)
        opening = f"{who} {'is' if len(after_me) == 1 else 'are'} going for you!"
    if view.me.secrets and view.me.secrets.hiding:
        opening += " You are unseen."
    guns = guns_of(view, view.me)
    if guns and not any(view.me.ammo[gun] for gun in guns):
        opening += " Your gun is empty!"
    if any(option.kind in EXTRAS for option in request.options):
        opening += f" You have {view.me.scramble} Scramble."
    return opening


def _invoke(view: View) -> str:
    situation, margin = view.situation, view.margin or 0
    offer = f"Use an aspect to change that? You have {counted(view.me.fate_points, 'fate point')}."
    standing = outcome_at(view, margin)
    if situation.role == "initiative":
        return f"Your initiative, for the whole fight, is {view.me.initiative}: {standing}. {offer}"
    gap = f"{'lead' if margin > 0 else 'trail'} by {abs(margin)}" if margin else "are level"
    act = "threat" if situation.act == "intimidate" else situation.act
    if situation.role == "attack":
        deed = f"Your {act} against {situation.opponent}"
    else:
        deed = f"{situation.opponent}'s {act} against you"
    verdict = standing if standing.endswith("!") else f"{standing}."
    tags, fate = view.contest.foes_tags, view[situation.opponent].fate_points
    if means := tags_and_fate(tags, fate):
        offer += f" Your foe can answer with {' and '.join(means)}."
    return f"{deed}. You {gap}, with dice of {situation.dice:+}: {verdict} {offer}"


def _shot(view: View) -> str:
    showdown = view.showdown
    question = (
        f"The shot. Each tag or fate point staked is {view.rules.invoke_bonus:+}, and is spent. "
        f"Your chances to win it, and to drop {showdown.foe.name}, "
        f"against {counted(showdown.foes_tags, 'tag')}"
    )
    if fate := showdown.foes_most_fate:
        return f"{question} and a secret stake of 0 to {fate} fate (the more, the lower):"
    return f"{question}:"


def _standoff(view: View) -> str:
    me, on_me = view.me, pointing_at_me(view)
    threat = "No gun is on you."
    if on_me:
        who = names_of(on_me, _MOST_NAMED)
        threat = f"{who} {'has a gun' if len(on_me) == 1 else 'have guns'} on you."
    stance = f"Yours is on {me.pointing.target}." if me.pointing else "Yours is holstered."
    if on_me and not me.pointing:
        stance = "Draw, and you may be shot as you do."
    beat = f"Beat {view.situation.beat} of {view.rules.max_beats}"
    edge = ", and the first shot has an edge" if view.rules.first_shot_bonus > 0 else ""
    return f"{threat} {stance} {beat}: all choose at once{edge}."
