import attrs
import click

from sixgun.agents.built_ins import BUILT_INS
from sixgun.engine.loading.files import bundled, parse_toml, read_text
from sixgun.engine.loading.perks import bundled_perks
from sixgun.engine.loading.scenario import load_scenario
from sixgun.engine.model.ruleset import PRESETS
from sixgun.engine.model.weapons import WEAPONS, Weapon
from sixgun.engine.rules.perks.wording import effect_of
from sixgun.engine.words import spaced

from ..charts import say_table
from ..flags import json_flag
from ..output import say, say_json


@attrs.frozen
class Listing:
    name: str
    summary: str


@click.command("list")
@json_flag
def command(as_json: bool) -> None:
    """List the bundled scenarios, trails, agents, presets, weapons and perks."""
    sections = {
        "scenarios": [_scenario(name) for name in bundled()],
        "trails": _files("trails"),
        "agents": [Listing(name, each.summary) for name, each in BUILT_INS.items()]
        + _files("tactics"),
        "presets": [
            Listing(name, f"{rules.initiative}, {rules.flow}, {rules.harm}")
            for name, rules in PRESETS.items()
        ],
        "weapons": [Listing(name, _weapon(weapon)) for name, weapon in WEAPONS.items()],
        "perks": [Listing(name, effect_of(perk)) for name, perk in bundled_perks().items()],
    }
    if as_json:
        say_json(sections)
        return
    for section, entries in sections.items():
        say(section.title())
        say_table([[entry.name, entry.summary] for entry in entries], "<<")
        say()


def _scenario(name: str) -> Listing:
    scenario = load_scenario(bundled()[name])
    sides = [sheet.side for sheet in scenario.combatants]
    odds = "v".join(str(sides.count(side)) for side in scenario.sides)
    opening = f", {scenario.opening.kind}" if scenario.opening else ""
    kinds = dict.fromkeys(spaced(objective.kind) for objective in scenario.objectives)
    about = f"; {', '.join(kinds)}" if kinds else ""
    return Listing(name, f"{scenario.name}: {odds}, {scenario.rules.preset}{opening}{about}")


def _files(subfolder: str) -> list[Listing]:
    entries = []
    for name, path in bundled(subfolder).items():
        document = parse_toml(read_text(path), name)
        description = " ".join(document.get("description", "").split())
        entries.append(Listing(name, description.split(". ")[0].rstrip(".") or document["name"]))
    return entries


def _weapon(weapon: Weapon) -> str:
    facts = [weapon.skill, f"damage {weapon.bonus:+}"]
    if weapon.ammo:
        modifiers = " ".join(f"{modifier:+}" for modifier in weapon.range)
        facts += [f"range {modifiers}", f"rof {weapon.rof}", f"ammo {weapon.ammo}"]
    return ", ".join(facts)
