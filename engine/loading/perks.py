"""Reading a sheet's perks: each is a table, or the name of a bundled one."""

from functools import cache

from ..model.sheet import PERK_ROLLS, SKILLS, Perk
from ..rules.actions import ACTIONS
from ..rules.blow import CIRCUMSTANCES
from ..rules.perks import OCCASIONS, OF_A_BLOW, WITH_NO_FOE
from ..rules.perks.gains import AGAINST_A_FOE, COUNTED, GAINS, ROLLED, SPARED
from ..words import listed
from .files import bundled, parse_toml, read_text
from .table import Problems, TomlTable

MAX_PERKS = 20


@cache
def bundled_perks() -> dict[str, Perk]:
    path = bundled("perks")["perks"]
    root = TomlTable(parse_toml(read_text(path), str(path)), Problems(str(path)))
    perks = {perk.name: perk for perk in map(_read_perk, root.tables("perks"))}
    root.problems.check()
    return perks


def read_perks(table: TomlTable, key: str = "perks", most: int = MAX_PERKS) -> tuple[Perk, ...]:
    perks = []
    for index, value in enumerate(table.items(key, most)):
        if not isinstance(value, str):
            perks.append(_read_perk(table.as_table(f"{key}[{index}]", value)))
        elif name := table.as_word(f"{key}[{index}]", value, bundled_perks(), "perk"):
            perks.append(bundled_perks()[name])
    return tuple(perks)


def _read_perk(table: TomlTable) -> Perk:
    table.require("name", '"Hair trigger"')
    grantable = [kind for kind, action in ACTIONS.items() if action.granted_as]
    perk = Perk(
        name=table.name("name"),
        roll=table.word("roll", PERK_ROLLS, "roll") or None,
        bonus=table.number("bonus", -20, 20),
        use=table.word("use", SKILLS, "skill") or None,
        when=table.word("when", CIRCUMSTANCES, "circumstance") or None,
        on=table.word("on", OCCASIONS, "occasion") or None,
        gain=table.word("gain", GAINS, "gain") or None,
        who=table.word("who", ["friends"], "gainer") or None,
        grants=table.word("grants", grantable, "action that a perk can grant") or None,
    )
    if "on" in table or "gain" in table:
        _check_gain(table, perk)
    elif "grants" not in table or perk.bonus or perk.use or perk.when:
        _check_roll(table, perk)
    if perk.who and "gain" not in table:
        table.complain("who", "this says who has the `gain`, and there is none")
    return perk


def _check_roll(table: TomlTable, perk: Perk) -> None:
    table.require("roll", '"initiative"')
    if "bonus" not in table and "use" not in table:
        table.complain("", "a perk needs a bonus, a skill to use, or both")
    if perk.when and (perk.use or perk.roll not in (None, "attack", "defence")):
        table.complain("when", "this goes with a bonus on attack or defence, and no skill to use")


def _check_gain(table: TomlTable, perk: Perk) -> None:
    table.require("on", '"take_out"')
    table.require("gain", '"spin"')
    if perk.roll or perk.use:
        table.complain("", "a perk helps a roll or brings a gain; make two of this one")
    if perk.when and perk.on and perk.on not in OF_A_BLOW:
        table.complain("when", f"this is about a blow, so goes with {listed(OF_A_BLOW)}")
    if perk.gain in COUNTED and perk.bonus < 1:
        table.complain("bonus", f"say how much {perk.gain} he gains, as in bonus = 2")
    if perk.gain and perk.bonus and perk.gain not in COUNTED + ROLLED:
        table.complain("bonus", f"the gain {perk.gain!r} has no size; remove this")
    if perk.on == SPARED and (perk.who or perk.gain not in (None, "shot")):
        table.complain("gain", 'one who is down can only fire; give gain = "shot", and no `who`')
    if perk.gain in AGAINST_A_FOE and perk.on in WITH_NO_FOE:
        table.complain("gain", f"{perk.gain!r} is done to a foe, and {perk.on!r} has none")
