"""A habit in words, for an author who may not know what the requests and options are called."""

from sixgun.engine.words import spaced

from ...reviews.habits import Habit

_CHOICES = {
    ("turn", "attack"): "Attacking",
    ("turn", "defend"): "Defending",
    ("turn", "move"): "Moving",
    ("invoke", "invoke"): "Invoking an aspect",
    ("invoke", "pass"): "Not invoking an aspect",
    ("absorb", "absorb"): "Taking a hit",
    ("finish", "finish"): "Finishing a beaten enemy",
    ("winded", "drain"): "Draining a pool when winded",
    ("joker", "play"): "Playing a joker",
    ("joker", "bank"): "Keeping a joker",
    ("challenge", "accept"): "Accepting a challenge",
    ("challenge", "refuse"): "Refusing a challenge",
    ("return_fire", "pass"): "Not returning fire",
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
        return f"Following the rule “{habit.rule}”"
    if habit.example.after_fault:
        return "Taking the default choice, after a fault"
    kind, choice = habit.example.kind, habit.example.plan[-1].kind
    occasion = _OCCASIONS.get(kind, f"in answer to a “{spaced(kind)}” request")
    words = _CHOICES.get((kind, choice), f"Choosing “{spaced(choice)}” {occasion}")
    return f"{words}, where the tactician would do otherwise"
