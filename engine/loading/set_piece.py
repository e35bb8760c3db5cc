"""Reading a scenario's objectives, props and triggers."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

import attrs

from ..model.readonly import ReadOnly
from ..model.ruleset import MAX_ROUNDS
from ..model.scenario import select
from ..model.set_piece import NO_COVER, Effects, Link, Objective, Prop, Trigger, When
from ..model.sheet import Sheet
from ..model.weapons import Weapon
from ..records import asdict, replace
from ..rules.objectives.kinds import KINDS
from ..words import find, fold, shown, unknown
from .setting import MAX_ZONES, read_blocks
from .sheets import MAX_COMBATANTS
from .table import FLAGS, TomlTable

MAX_BLOCKS = 100  # Of each of the three.
MAX_SAID = 2000
_EXAMPLES = {"rounds": "3", "zone": '"bank"', "who": '"Boss"', "prop": '"strongbox"'}
_CAUSES = ("round", "down", "enters", "taken", "seen", "gunfire", "used", "flees")
_BY_SOMEBODY = ("enters", "taken", "used")


def _without_the(name: str) -> str:
    """The narration supplies it."""
    return re.sub(r"^(the )+(?=\w)", "", name, flags=re.IGNORECASE)


@attrs.define
class SetPieceReader:
    root: TomlTable
    zones: Collection[str]
    weapons: Mapping[str, Weapon]
    sheets: Sequence[Sheet]
    _props: list[str] = attrs.Factory(list)

    def props(self) -> tuple[Prop, ...]:
        """Read these first, since the others name them."""
        return tuple(map(self._prop, read_blocks(self.root, "props", MAX_BLOCKS)))

    def triggers(self) -> tuple[Trigger, ...]:
        return tuple(map(self._trigger, self.root.tables("triggers", MAX_BLOCKS)))

    def objectives(self) -> dict[TomlTable, Objective]:
        tables = self.root.tables("objectives", MAX_BLOCKS)
        return {table: objective for table in tables if (objective := self._objective(table))}

    def _objective(self, table: TomlTable) -> Objective | None:
        table.require("side", '"law"')
        table.require("kind", '"survive"')
        side, required = self._side(table, "side"), table.flag("required")
        word = table.word("kind", KINDS, "kind of objective")
        readers: dict[str, Callable[[], Any]] = {
            "rounds": partial(table.number, "rounds", 1, MAX_ROUNDS),
            "zone": partial(table.word, "zone", self.zones, "zone"),
            "who": partial(self._people, table, "who"),
            "prop": partial(self._prop_named, table, "prop"),
        }
        kind = next((each for each in KINDS if each == word), None)
        if kind is None:
            for key in (*readers, "alive"):
                table.raw(key)
            return None
        values = {key: readers[key]() for key in KINDS[kind].keys}
        for key in values:
            table.require(key, _EXAMPLES[key])
        for key in readers.keys() - values.keys():
            owners = [name for name, other in KINDS.items() if key in other.keys]
            table.redirect([key], f"to an objective of the kind {' or '.join(owners)}")
        others = [it.name for it in self.sheets if side and it.side != side]
        if kind == "escape" and (enemies := [name for name in values["who"] if name in others]):
            table.complain(
                "who", f"{enemies[0]} is not of the side {side}, and wouldn't run for it"
            )
        alive = kind == "take_out" and table.flag("alive")
        is_whole = side and all(values.values())
        return Objective(side, kind, alive=alive, required=required, **values) if is_whole else None

    def _prop(self, table: TomlTable) -> Prop:
        table.require("name", '"strongbox"')
        name = table.owner = _without_the(table.name("name", table.place))
        if fold(name) in map(fold, self._props):
            table.complain("name", "another prop has this name; rename one")
        self._props.append(name)
        bearer = table.word("bearer", [sheet.name for sheet in self.sheets], "combatant")
        if bearer and "zone" in table:
            table.complain("bearer", "a prop lies in a zone or has a bearer; keep one of them")
        zone = table.word("zone", self.zones, "zone", "" if bearer else next(iter(self.zones)))
        table.redirect(Effects.__struct_fields__, "under use or shot")
        use, shot = (
            self._effects(table.table(key)) if key in table else None for key in ("use", "shot")
        )
        if "uses" in table and not use:
            table.complain("uses", "this counts the times that `use` works, and there is none")
        if "uses_needed" in table and not use:
            table.complain("uses_needed", "this is what `use` takes to work, and there is none")
        portable = table.flag("portable", bool(bearer))
        if bearer and not portable:
            table.complain("portable", "a prop that has a bearer is portable")
        uses, needed = (table.number(key, 1, 1000, 1) for key in ("uses", "uses_needed"))
        return Prop(name, zone, bearer, portable, use, uses, shot, needed)

    def _side(self, table: TomlTable, key: str) -> str:
        return table.word(key, {sheet.side: None for sheet in self.sheets}, "side")

    def _prop_named(self, table: TomlTable, key: str) -> str:
        name = _without_the(table.name(key))
        return name and table.as_word(key, name, self._props, "prop")

    def _trigger(self, table: TomlTable) -> Trigger:
        table.require("when", "{ round = 3 }")
        table.redirect(_CAUSES, "under when")
        when, effects = self._when(table), self._effects(table)
        if effects.blast and not effects.zone:
            effects = replace(effects, zone=when.enters)
            if not when.enters:
                table.require("zone", '"bank", for where the blast is')
        return Trigger(when=when, **asdict(effects))

    def _when(self, trigger: TomlTable) -> When:
        table = trigger.table("when")
        if "when" in trigger and sum(cause in table for cause in _CAUSES) != 1:
            table.complain("", f"give just one of {', '.join(_CAUSES)}")
        if "who" in table and not any(cause in table for cause in _BY_SOMEBODY):
            table.complain("who", "this goes with `enters`, `taken` or `used`")
        return When(
            round=table.number("round", 1, MAX_ROUNDS),
            down=self._people(table, "down"),
            enters=table.word("enters", self.zones, "zone"),
            taken=self._prop_named(table, "taken"),
            who=self._people(table, "who"),
            seen=self._people(table, "seen"),
            gunfire=self._gunfire(table),
            used=self._prop_named(table, "used"),
            flees=self._people(table, "flees"),
        )

    def _gunfire(self, table: TomlTable) -> bool | str:
        """A zone's name comes before a word for true, such as "on"."""
        written = table.raw("gunfire")
        if isinstance(written, str) and (find(written, self.zones) or fold(written) not in FLAGS):
            return table.word("gunfire", self.zones, "zone")
        if isinstance(written, list):
            table.complain("gunfire", "give true, or one zone; each further zone needs a trigger")
        elif written is not None and not table.flag("gunfire", True):
            table.complain("gunfire", "give true, or a zone; with false it would never fire")
        return written is not None

    def _effects(self, table: TomlTable) -> Effects:
        if not any(key in table for key in Effects.__struct_fields__):
            table.complain("", 'it does nothing; add an effect, such as say = "A bell rings."')
        if "win" in table and "lose" in table:
            table.complain("lose", "`win` decides the fight already; keep one of them")
        if "zone" in table and "blast" not in table:
            table.complain("zone", "this is where a `blast` goes off, and there is none")
        if len(say := table.text("say")) > MAX_SAID:
            table.complain("say", f"this is over the limit of {MAX_SAID} characters")
        written = table.table("cover", "zone")
        covers = {zone: written.optional_number(zone, 0, 2) for zone in self.zones}
        changed = {zone: cover for zone, cover in covers.items() if cover is not None}
        return Effects(
            say=say,
            cover=ReadOnly(changed) if changed else NO_COVER,
            open=self._links(table, "open"),
            close=self._links(table, "close"),
            blast=table.word("blast", self.weapons, "weapon"),
            zone=table.word("zone", self.zones, "zone"),
            bring=self._people(table, "bring"),
            rout=self._people(table, "rout"),
            win=self._side(table, "win"),
            lose=self._side(table, "lose"),
        )

    def _links(self, table: TomlTable, key: str) -> tuple[Link, ...]:
        """A pair of zones, or a list of pairs."""
        items, links = table.items(key, MAX_ZONES), []
        for pair in items if all(isinstance(it, list | tuple) for it in items) else [items]:
            ends = [table.as_word(key, each, self.zones, "zone") for each in pair[:2]]
            if len(pair) != 2 or (all(ends) and ends[0] == ends[1]):
                table.complain(
                    key, f'expected two zones, like ["bank", "street"], not {shown(pair)}'
                )
            elif all(ends):
                links.append((ends[0], ends[1]))
        return tuple(links)

    def _people(self, table: TomlTable, key: str) -> tuple[str, ...]:
        if key in table and not table.items(key, MAX_COMBATANTS):
            table.complain(key, "name a combatant, a group or a side")
        people: dict[str, None] = {}
        for who in table.names(key, MAX_COMBATANTS):
            if not (meant := select(self.sheets, who)):
                known = [
                    it for sheet in self.sheets for it in (sheet.name, sheet.side, sheet.group)
                ]
                table.complain(key, unknown("combatant or group", who, filter(None, known)))
            people |= dict.fromkeys(sheet.name for sheet in meant)
        return tuple(people)
