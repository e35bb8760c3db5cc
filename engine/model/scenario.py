"""A scenario: everything about a fight but its seed and its answers."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs

from ..errors import InputError
from ..words import fold, unknown
from .field import Zone
from .ruleset import Rules
from .set_piece import Objective, Prop, Trigger
from .sheet import Sheet
from .weapons import Weapon


@attrs.frozen
class Opening:
    kind: str
    between: tuple[str, ...] = ()  # The challenger first.


@attrs.frozen
class Script:
    """The first rolls and cards, fixed in advance."""

    cards: tuple[str, ...] = ()
    d6: tuple[int, ...] = ()
    d3: tuple[int, ...] = ()
    fudge: tuple[int, ...] = ()


@attrs.frozen(kw_only=True, cache_hash=True)
class Scenario:
    """A fight's rules, ground and combatants, checked and immutable. `open_scenario` loads one."""

    name: str
    description: str = ""
    rules: Rules
    opening: Opening | None = None
    zones: tuple[Zone, ...]
    weapons: Mapping[str, Weapon] = attrs.field(hash=False)  # Those that are carried, or blast.
    combatants: tuple[Sheet, ...] = attrs.field(hash=False)
    objectives: tuple[Objective, ...] = ()
    props: tuple[Prop, ...] = attrs.field(default=(), hash=False)
    triggers: tuple[Trigger, ...] = attrs.field(default=(), hash=False)
    script: Script = Script()
    folder: Path = attrs.field(default=Path(), eq=False)  # Where its relative paths start.

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(sheet.side for sheet in self.combatants))

    @property
    def players(self) -> tuple[Sheet, ...]:
        """The seats that `sixgun play` gives to people."""
        return tuple(sheet for sheet in self.combatants if sheet.player) or self.combatants[:1]

    def select(self, who: str) -> tuple[Sheet, ...]:
        """Those meant by the name of a combatant, a counted block, a side or a group.

        Raises `InputError` if it is nobody's.
        """
        if meant := select(self.combatants, who):
            return meant
        names = [*self.sides, *(sheet.name for sheet in self.combatants)]
        raise InputError(f"{self.name}: {unknown('side or combatant', who, names)}")


def select(sheets: Sequence[Sheet], who: str) -> tuple[Sheet, ...]:
    wanted = fold(who)
    numbered = re.compile(rf"{re.escape(wanted)}_\d+")
    return tuple(
        [sheet for sheet in sheets if fold(sheet.name) == wanted]
        or [sheet for sheet in sheets if fold(sheet.side) == wanted]
        or [sheet for sheet in sheets if numbered.fullmatch(fold(sheet.name))]
        or [sheet for sheet in sheets if sheet.group and fold(sheet.group) == wanted]
    )
