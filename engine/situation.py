"""What a question is about, beyond its options."""

import msgspec


class Situation(msgspec.Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    """What a question is about. Each kind of request fills in what applies to it."""

    opponent: str = ""
    role: str = ""  # In `invoke`: attack, defence or initiative.
    act: str = ""  # In `invoke`: a weapon, a trick, or "intimidate".
    dice: int | None = None  # In `invoke`: what a reroll would replace.
    margin: int | None = None
    stress: int | None = None
    track: str = ""
    weapon: str = ""  # In an opening: what he would fire,
    shots: int = 0  # how many bullets,
    edge: int = 0  # and the bonus on them.
    excess: int | None = None  # In `duel`: what he may still spend.
    beat: int | None = None
    step: str = ""  # In a showdown, its step; or "challenge", before a duel.


class Unfired(msgspec.Struct, frozen=True, gc=False):
    """The rest of an attack: a bullet or a blow for each of the `edges`, which are its bonuses."""

    actor: str
    target: str
    weapon: str
    manner: str
    edges: tuple[int, ...]


NOTHING_SPECIAL = Situation()
