"""Options in plain words, for prompts, explanations and reports."""

from .options import Option

_PLAIN = {
    "defend": "full defence",
    "bandage": "bandage the bleeding",
    "steady": "steady the hand",
    "extra_shot": "add an extra shot",
    "back_down": "back down",
    "play": "play the joker",
    "bank": "bank the joker",
}
_TRICKS = {"aim": "aim at", "rattle": "rattle", "trip": "trip"}


def describe(option: Option) -> str:
    """An option as an order, such as "attack Rustler (revolver, 2 shots)"."""
    match option.kind:
        case "attack":
            return f"attack {option.target} ({_arms(option, 'shots')})"
        case "point":
            return f"point at {option.target} ({_arms(option, 'shots')})"
        case "throw":
            return f"throw into {option.zone} ({_arms(option, 'sticks')})"
        case "spray":
            return f"spray {option.zone} ({option.weapon})"
        case "cover":
            return f"cover {option.ally} ({option.weapon})"
        case "move" | "step" | "sneak":
            return f"{option.kind} to {option.zone}"
        case "reload" | "quick_reload":
            return f"{spaced(option.kind)} {option.weapon}"
        case "intimidate":
            return f"intimidate {option.target}"
        case "maneuver":
            return f"{_TRICKS.get(option.trick, option.trick)} {option.target}"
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
    return _PLAIN.get(option.kind, option.kind)


def _arms(option: Option, plural: str) -> str:
    return f"{option.weapon}, {option.shots} {plural}" if option.shots > 1 else option.weapon


def spaced(identifier: str) -> str:
    return identifier.replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number:,} {noun}s"
