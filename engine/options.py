"""Options: the answers that a question allows."""

import msgspec

from .model.sheet import Severity
from .option_kinds import OptionKind


class Option(
    msgspec.Struct,
    frozen=True,
    omit_defaults=True,
    repr_omit_defaults=True,
    gc=False,
    cache_hash=True,
):
    """One legal answer. Its `kind` says which fields it has; the others are empty."""

    kind: OptionKind
    target: str = ""
    zone: str = ""
    ally: str = ""
    weapon: str = ""
    shots: int = 0
    trick: str = ""
    aspect: str = ""
    effect: str = ""
    free: bool | None = None
    consequences: tuple[Severity, ...] | None = None
    how: str = ""
    pool: str = ""
    step: str = ""
    skill: str = ""
    on: str = ""
    tags: int | None = None
    fate: int | None = None
    prop: str = ""

    @property
    def subject(self) -> str:
        """The combatant, zone or prop that it is about, if any."""
        return self.target or self.ally or self.zone or self.prop

    def arms(self, noun: str = "shots") -> str:
        """Its weapon in words, with the number of shots if there are several."""
        return f"{self.weapon}, {self.shots} {noun}" if self.shots > 1 else self.weapon


def position_of(choice: object, options: tuple[Option, ...]) -> int | None:
    """Where it is among these. It is nearly always the very object, which is quick to look for."""
    for index, option in enumerate(options):
        if option is choice:
            return index
    return options.index(choice) if type(choice) is Option and choice in options else None


DEFEND = Option("defend")
FLEE = Option("flee")
STEADY = Option("steady")
EXTRA_SHOT = Option("extra_shot")
PASS = Option("pass")
PLAY = Option("play")
SHOOT = Option("shoot")
