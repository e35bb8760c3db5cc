"""A habit in words, for an author who may not know what the requests and options are called."""

from sixgun.engine.words import spaced

from ...reviews.habits import Habit

_TURNS = {
    "attack": "Attacking when there was a better target, or a better use of the turn",
    "defend": "Defending when there was something better to do",
    "move": "Moving to the wrong zone, or at the wrong time",
}
_ANSWERS = {
    ("invoke", "invoke"): "Invoking an aspect when that wasn't the best use of it",
    ("invoke", "pass"): "Not invoking an aspect when it would have helped",
    ("joker", "play"): "Playing a joker that was better kept",
    ("joker", "bank"): "Keeping a joker that was better played",
    ("challenge", "accept"): "Accepting a challenge that was better refused",
    ("challenge", "refuse"): "Refusing a challenge that was better accepted",
    ("return_fire", "pass"): "Not returning fire",
}
_QUESTIONS = {
    "absorb": "Taking the wrong consequences for a hit",
    "finish": "Finishing a beaten enemy in the wrong way",
    "winded": "Draining the wrong pool when winded",
}
_OCCASIONS = {
    "turn": "on a turn",
    "standoff": "in a standoff",
    "react": "when a standoff breaks",
    "return_fire": "when shot at",
    "duel": "in a duel",
}


def title_of(habit: Habit) -> str:
    if habit.rule:
        return f"Following the rule “{habit.rule}” when something else was better"
    if habit.example.after_fault:
        return "Taking the default choice, after a fault"
    kind, choice = habit.example.kind, habit.example.plan[-1].kind
    words = _TURNS.get(choice) if kind == "turn" else _ANSWERS.get((kind, choice))
    occasion = _OCCASIONS.get(kind, f"in answer to a “{spaced(kind)}” request")
    plainly = f"Choosing “{spaced(choice)}” {occasion}, when something else was better"
    return words or _QUESTIONS.get(kind, plainly)
