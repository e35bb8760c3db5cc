"""A roll's modifier is the sum of its parts, and the rule that adds a part names it."""

from ..events import Parts, Roll


def part(name: str, amount: int) -> Parts:
    """One part, or none if the amount is 0. Parts are joined with `+`."""
    return ((name, amount),) if amount else ()


def total_of(parts: Parts) -> int:
    total = 0
    for _, amount in parts:
        total += amount
    return total


def negated(parts: Parts) -> Parts:
    return tuple([(name, -amount) for name, amount in parts])


def raised(parts: Parts, name: str, amount: int) -> Parts:
    """The parts with this amount added to the last, if that has this name, or else after it."""
    if parts and parts[-1][0] == name:
        return parts[:-1] + part(name, parts[-1][1] + amount)
    return parts + part(name, amount)


def roll_of(actor: str, skill: str, dice: int, rank: int, parts: Parts) -> Roll:
    modifier = total_of(parts)
    return Roll(actor, skill, dice, rank, modifier, dice + rank + modifier, parts)
