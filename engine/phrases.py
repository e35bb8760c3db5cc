"""Options in plain words, for prompts, explanations and reports."""

from .options import Option
from .rules.actions import ACTIONS
from .words import counted, spaced

_PLAIN = {"play": "play the joker", "bank": "bank the joker"}


def describe(option: Option) -> str:
    """An option as an order, such as "attack Rustler (revolver, 2 shots)"."""
    if action := ACTIONS.get(option.kind):
        return action.describe(option)
    match option.kind:
        case "point":
            return f"point at {option.target} ({option.arms()})"
        case "invoke":
            price = "free tag" if option.free else "fate point"
            return f'invoke "{option.aspect}" for a {option.effect} ({price})'
        case "absorb":
            return f"take {' + '.join(option.consequences or ()) or 'no consequence'}"
        case "finish":
            return spaced(option.how)
        case "drain":
            return f"drain {option.pool}"
        case "call":
            return f"call for the {option.step}"
        case "stare":
            return f"stare with {option.skill}"
        case "place":
            return f"place it on {'yourself' if option.on == 'self' else 'the foe'}"
        case "fire":
            tags, fate = counted(option.tags or 0, "tag"), counted(option.fate or 0, "fate point")
            return f"fire, staking {tags} and {fate}"
    # An action that is registered elsewhere may have a subject.
    return _PLAIN.get(option.kind) or f"{spaced(option.kind)} {option.subject}".strip()
