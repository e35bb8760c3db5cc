"""Reading the combatants together: their names, sides and groups, and their part in the opening."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import attrs

from ..model.field import Zone, survey
from ..model.ruleset import Rules
from ..model.scenario import Opening
from ..model.sheet import WAITING, Pointing, Sheet
from ..model.weapons import Weapon
from ..rules.deck import JOKERS_IN_DECK
from ..rules.mechanics import traits_of
from ..rules.openings import OPENINGS
from ..rules.openings.showdown import allows_showdown
from ..words import fold
from .setting import read_blocks
from .sheets import MAX_COMBATANTS, multiply, read_sheet
from .table import MAX_NAME_LENGTH, TomlTable

CheckAgent = Callable[[str], str | None]  # Says what is wrong with an `agent`, if anything is.


class _TakenName(NamedTuple):
    """A name that is taken, by a combatant or a counted block."""

    name: str
    block: TomlTable


@attrs.define
class Cast:
    """The sheets, by name, and the block that each was read from."""

    root: TomlTable
    rules: Rules
    zones: tuple[Zone, ...]
    weapons: Mapping[str, Weapon]
    sheets: dict[str, Sheet] = attrs.Factory(dict)
    blocks: dict[str, TomlTable] = attrs.Factory(dict)
    # These go by `fold`. A side or a group keeps its first spelling.
    _names: dict[str, _TakenName] = attrs.Factory(dict)
    _sides: dict[str, str] = attrs.Factory(dict)
    _groups: dict[str, str] = attrs.Factory(dict)

    def read(self, check_agent: CheckAgent | None) -> None:
        zones = [zone.name for zone in self.zones]
        for table in read_blocks(self.root, "combatants", MAX_COMBATANTS):
            sheet = read_sheet(table, zones, self.weapons)
            table.raw("pointing")  # Read with the opening, when everybody is known.
            if check_agent and (problem := check_agent(sheet.agent)):
                table.complain("agent", problem)
            count = table.number("count", 1, MAX_COMBATANTS, 1)
            if len(self.sheets) + count > MAX_COMBATANTS:
                table.complain("", f"this makes more combatants than the limit of {MAX_COMBATANTS}")
                self.root.problems.stop()
            self._add(table, sheet, count)
        self._check_sides()
        self._check_sheets()

    def _add(self, table: TomlTable, sheet: Sheet, count: int) -> None:
        members = multiply(sheet, count)
        if len(members[-1].name) > MAX_NAME_LENGTH:
            table.complain("name", f"with its number, this is over {MAX_NAME_LENGTH} characters")
        for name in dict.fromkeys([sheet.name, *(member.name for member in members)]):
            if twin := self._names.get(fold(name)):
                table.complain("name", f"{name!r} and {twin.name!r} are the same name; rename one")
                break
            self._names[fold(name)] = _TakenName(name, table)
        for member in members:
            side = self._sides.setdefault(fold(member.side), member.side)
            group = member.group and self._groups.setdefault(fold(member.group), member.group)
            self.sheets.setdefault(member.name, attrs.evolve(member, side=side, group=group))
            self.blocks.setdefault(member.name, table)

    def _check_sides(self) -> None:
        sides = self._sides.values()
        if len(sides) < 2 and "" not in sides:
            self.root.complain("combatants", "a fight needs [[combatants]] on at least two sides")
        for side in sides:
            twin = self._names.get(fold(side))
            if twin and not self._is_whole_side(twin, side):
                message = f"a side and a combatant are both called {side!r}; rename one"
                twin.block.complain("name", message)

    def _is_whole_side(self, claim: _TakenName, side: str) -> bool:
        """Whether this names a counted block that is all of the side, so that either will do."""
        blocks = [self.blocks[name] for name, sheet in self.sheets.items() if sheet.side == side]
        return claim.name not in self.sheets and set(blocks) == {claim.block}

    def _check_sheets(self) -> None:
        group_sides: dict[str, str] = {}
        for name, sheet in self.sheets.items():
            table = self.blocks[name]
            if sheet.group and group_sides.setdefault(sheet.group, sheet.side) != sheet.side:
                table.complain("group", f"the group {sheet.group!r} is on another side")
            if sheet.goal and not any(zone.exit for zone in self.zones):
                table.complain("goal", "there is no way to escape; give a zone exit = true")
        jokers = sum(sheet.stats.jokers for sheet in self.sheets.values())
        traits = traits_of(self.rules)
        if (traits.deals_cards or traits.jokers) and jokers > JOKERS_IN_DECK:
            message = f"the sheets hold {jokers} jokers, and the deck has only {JOKERS_IN_DECK}"
            self.root.complain("combatants", message)

    def keep_waiting(self, brought: Collection[str]) -> None:
        """One whom an effect brings waits offstage for it, unless he arrives later anyway."""
        for name in brought:
            if self.sheets[name].arrives == 1:
                self.sheets[name] = attrs.evolve(self.sheets[name], arrives=WAITING)
        if brought and len({it.side for it in self.sheets.values() if it.arrives != WAITING}) < 2:
            self.root.complain("combatants", "two sides need somebody whom no effect has to bring")

    def read_opening(self) -> Opening | None:
        table = self.root.table("opening")
        if "opening" in self.root:
            table.require("kind", '"showdown"')
        kind = table.word("kind", [*OPENINGS, "none"], "opening")
        between = table.words("between", self.sheets, "combatant", MAX_COMBATANTS)
        if kind == "none" or (not kind and "opening" in self.root):
            return None
        for name, block in self.blocks.items():
            if "pointing" in block and kind == "standoff":
                self._read_pointing(self.sheets[name], block.table("pointing"))
            elif "pointing" in block:
                block.complain("pointing", 'this needs [opening] kind = "standoff"')
        if kind == "standoff":
            self._check_standoff(table)
        elif kind and len(between) == len(table.items("between")):
            self._check_duellists(table, kind, [self.sheets[name] for name in between])
        return Opening(kind, tuple(between)) if kind else None

    def _check_standoff(self, table: TomlTable) -> None:
        if table.items("between"):
            table.complain("between", "everybody on the field is in a standoff; leave this empty")
        if len({sheet.side for sheet in self.sheets.values() if sheet.arrives == 1}) < 2:
            table.complain("", "a standoff needs two sides on the field from the start")

    def _check_duellists(self, table: TomlTable, kind: str, duellists: list[Sheet]) -> None:
        if kind == "showdown" and not allows_showdown(self.rules):
            table.complain(
                "kind",
                f'a showdown needs harm = "stress", not "{self.rules.harm}"; '
                "change the opening (--set opening.kind=duel, or =none) or the rules",
            )
        if len(duellists) != 2 or duellists[0].side == duellists[1].side:
            table.complain("between", f"a {kind} needs two enemies' names, the challenger first")
        for sheet in duellists:
            if sheet.arrives > 1:
                table.complain("between", f"{sheet.name} arrives later, so can't be in the {kind}")
            if kind == "duel" and not self._loaded_guns(sheet):
                table.complain("between", f"{sheet.name} needs a loaded gun for a duel")

    def _loaded_guns(self, sheet: Sheet) -> dict[Weapon, int]:
        guns = [self.weapons[name] for name in sheet.weapons if self.weapons[name].is_gun]
        rounds = {gun: sheet.start.ammo.get(gun.name, gun.ammo) for gun in guns}
        return {gun: left for gun, left in rounds.items() if left}

    def _read_pointing(self, sheet: Sheet, table: TomlTable) -> None:
        table.require("target", '"rustler"')
        target = self.sheets.get(table.word("target", self.sheets, "combatant"))
        wanted = table.word("weapon", sheet.weapons, "weapon")
        shots = table.number("shots", 1, 20, 1)
        if target is None:
            return
        hidden = target.unseen and target.zone != sheet.zone
        if target.side == sheet.side or hidden or max(sheet.arrives, target.arrives) > 1:
            table.complain("target", f"{target.name} is not an enemy in sight at the start")
            return
        distance = survey(self.zones).ranges[sheet.zone].get(target.zone, 0)
        guns = {
            gun: min(gun.rof, rounds)
            for gun, rounds in self._loaded_guns(sheet).items()
            if gun.reaches(distance) and wanted in ("", gun.name)
        }
        gun = next((gun for gun, most in guns.items() if shots <= most), None)
        if not guns:
            table.complain("", f"he has no loaded gun that reaches {target.name}")
        elif gun is None:
            table.complain("shots", f"he can fire {max(guns.values())} at most")
        else:
            pointing = Pointing(target.name, gun.name, shots)
            self.sheets[sheet.name] = attrs.evolve(sheet, pointing=pointing)
