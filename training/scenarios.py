"""Scenarios made up from a seed, even and lopsided, of every kind. No bundled one is among them."""

from contextlib import suppress
from copy import deepcopy
from importlib.resources import files
from random import Random
from tomllib import loads
from typing import Any

from sixgun.engine import InputError, Scenario
from sixgun.engine.loading.scenario import parse_scenario

Table = dict[str, Any]  # As a scenario file would hold it.

SIDES = ("north", "south", "west")
PRESETS = {"frontier": 37, "farwest": 22, "wild": 19, "staircase": 22}
GANG_SIZES = {1: 240, 2: 260, 3: 280, 4: 130, 5: 60, 7: 20, 11: 7, 20: 3}
AIMS = {"": 42, "hold": 13, "carry": 12, "protect": 10, "take_out": 7, "survive": 11, "escape": 5}
PERKS = [
    it["name"]
    for it in loads((files("sixgun.scenarios") / "perks/perks.toml").read_text())["perks"]
]
QUALITIES = {-2: 1, -1: 3, 0: 7, 1: 3, 2: 2, 3: 1}
DEPTHS = {0: 3, 1: 8, 2: 9, 3: 3, 4: 1}
ARMS = {
    "revolver": 26,
    "revolver knife": 16,
    "winchester": 14,
    "winchester revolver": 4,
    "shotgun": 10,
    "shotgun revolver": 7,
    "derringer knife": 5,
    "revolver dynamite": 4,
    "sabre": 4,
    "war-axe": 4,
    "knife": 3,
    "fists": 2,
    "gatling": 1,
}


def made_up(seed: object, preset: str | None = None) -> Scenario:
    rng = Random(f"scenario/{seed}")
    while True:
        with suppress(InputError):  # Its objective can't be met, say.
            return parse_scenario(_Author(rng).document(preset) | {"name": f"made up {seed}"})


class _Author:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.sides = SIDES if self.happens(0.12) else SIDES[:2]
        self.is_mirror = self.happens(0.25)
        self.has_perks = self.happens(0.3)
        self.lanes: dict[str, list[str]] = {}  # Each side's zones, from its front to its rear.
        self.zones = self._ground()
        self.gangs = self._gangs()

    def happens(self, chance: float) -> bool:
        return self.rng.random() < chance

    def pick(self, weights: dict[Any, int]) -> Any:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def document(self, preset: str | None) -> Table:
        rules = self._rules(preset)
        document: Table = {"rules": rules, "zones": self.zones, "props": [], "triggers": []}
        document["objectives"] = self._objectives(document)
        self._dress_the_set(document)
        document["combatants"] = [sheet for gang in self.gangs.values() for sheet in gang]
        if self.happens(0.1) and len(self.sides) == 2:
            kind = self.rng.choice(("standoff", "duel", "showdown"))
            leaders = [gang[0]["name"] for gang in self.gangs.values()]
            document["opening"] = {"kind": kind} | (
                {} if kind == "standoff" else {"between": leaders}
            )
        return document

    def _rules(self, preset: str | None) -> Table:
        rules: Table = {"preset": preset or self.pick(PRESETS)}
        rules["max_rounds"] = self.pick({3: 1, 5: 1, 10: 3, 20: 5, 30: 6, 50: 4})
        if not preset and self.happens(0.08):
            rules["initiative"] = self.rng.choice(("alertness", "scramble", "cards"))
            rules["flow"] = self.rng.choice(("turns", "interrupts"))
        if not preset and self.happens(0.05):
            rules |= {"watch": False, "swing": False}
        return rules

    def _zone(self, name: str, links: list[str]) -> Table:
        zone = {"name": name, "cover": self.rng.choice((0, 0, 0, 1, 1, 2)), "links": links}
        return zone | ({"aspects": ["Rough going"]} if self.happens(0.15) else {})

    def _ground(self) -> list[Table]:
        zones = [self._zone("middle", [])]
        has_flank = self.happens(0.2)
        fields = None
        for side in self.sides:
            if fields is None or not self.is_mirror:
                fields = [self._zone("", []) for _ in range(self.pick(DEPTHS))]
            lane = ["middle"]
            for depth, field in enumerate(fields):
                zones.append(field | {"name": f"{side} {depth}", "links": [lane[-1]]})
                lane.append(f"{side} {depth}")
            self.lanes[side] = lane[1:] or lane
        fronts = sorted({lane[0] for lane in self.lanes.values()})
        if has_flank:
            zones.append(self._zone("flank", fronts))
        elif len(fronts) == 2 and "middle" not in fronts and self.happens(0.2):
            next(zone for zone in zones if zone["name"] == fronts[0])["links"].append(fronts[1])
        return zones

    def _gangs(self) -> dict[str, list[Table]]:
        size, gangs = self.pick(GANG_SIZES), {}
        sheets = [self._sheet(rank) for rank in range(size)]
        for side in self.sides:
            if not self.is_mirror:
                more = self.pick({-2: 2, -1: 3, 0: 6, 1: 3, 2: 2, 4: 1}) * (1 + size // 8)
                number = max(size + more, 1)
                quality = (size - number) * 2 // (size + 1) + self.pick(QUALITIES)
                sheets = [self._sheet(rank, quality) for rank in range(number)]
            lane = self.lanes[side]
            gangs[side] = [
                sheet
                | {"name": f"{side}-{rank}", "side": side, "zone": lane[sheet["zone"] % len(lane)]}
                for rank, sheet in enumerate(deepcopy(sheets))
            ]
        return gangs

    def _sheet(self, rank: int, quality: int = 0) -> Table:
        rng = self.rng
        is_named = self.happens(0.75 if rank == 0 else 0.35)
        skills = {"guns": rng.randint(2, 4) + quality, "weapons": rng.randint(1, 4) + quality}
        for skill in ("athletics", "alertness", "fists", "intimidation", "resolve", "stealth"):
            skills[skill] = self.pick({0: 5, 1: 6, 2: 4, 3: 2 if is_named else 1})
        skills["athletics"] += self.pick({0: 3, quality // 2: 1, 2: 1} if is_named else {0: 1})
        skills["endurance"] = self.pick({0: 8, 1: 2, 3: 1})
        stats = {
            "scramble": rng.randint(0, 3) + self.pick({-1: 1, 0: 17, 3: 2}),
            "speed": rng.randint(4, 7),
            "fate_points": rng.randint(0, 3) + self.happens(0.1) if is_named else 0,
            "stress_boxes": rng.randint(3, 5) if is_named else rng.randint(1, 5),
            "consequence_slots": self.pick({1: 3, 2: 2, 3: 2}) if is_named else rng.randint(0, 1),
            "blood": rng.randint(6, 14) if is_named else rng.randint(3, 10),
            "endurance": rng.randint(4, 8) if is_named else rng.randint(1, 6),
            "armour": self.pick({0: 46, 1: 3, 3: 1}),
        }
        aspects = ["Hard to kill", "Mean streak", "Old grudge"][: rng.randint(1, 3) * is_named]
        sheet = {"weapons": self.pick(ARMS).split(), "skills": skills, "stats": stats}
        sheet |= {"aspects": aspects, "zone": rng.choice((0, 0, 0, 1, 1, 1, 2, 2, 3))}
        if self.has_perks and self.happens(0.7 if is_named else 0.25):
            sheet["perks"] = rng.sample(PERKS, self.pick({1: 4, 2: 3, 3: 2, 5: 1}))
        if rank and self.happens(0.1):
            sheet["arrives"] = rng.randint(2, 5)
        return sheet | ({"unseen": True} if self.happens(0.03) else {})

    def _objectives(self, document: Table) -> list[Table]:
        aim, rng = self.pick(AIMS), self.rng
        ours, theirs = rng.sample(self.sides, 2)
        sides = self.sides if self.is_mirror or self.happens(0.4) else (ours,)
        site = "middle" if len(sides) > 1 else rng.choice(["middle", *self.lanes[theirs]])
        objectives: list[Table] = []
        if aim == "hold":
            rounds = rng.randint(1, 4)
            objectives = [{"side": it, "kind": aim, "zone": site, "rounds": rounds} for it in sides]
        elif aim == "carry":
            document["props"].append({"name": "loot", "zone": site, "portable": True})
            objectives = [{"side": side, "kind": aim, "prop": "loot"} for side in sides]
        elif aim == "protect":
            objectives = [{"side": side, "kind": aim, "who": f"{side}-0"} for side in sides]
        elif aim == "take_out":
            objectives = [
                {"side": ours, "kind": aim, "who": f"{theirs}-0", "alive": self.happens(0.3)}
            ]
        elif aim == "escape":
            self.gangs[theirs][0]["goal"] = "escape"
        if aim == "survive" or (aim and len(sides) == 1 and self.happens(0.3)):
            objectives.append({"side": theirs, "kind": "survive", "rounds": rng.randint(1, 8)})
        if aim in ("carry", "escape") or self.happens(0.1):
            for side in (ours,) if aim == "escape" else self.sides:
                next(it for it in self.zones if it["name"] == self.lanes[side][-1])["exit"] = True
        return objectives

    def _dress_the_set(self, document: Table) -> None:
        """Props and triggers, in the middle or alike at each side's end."""
        for _ in range(
            self.pick({0: 6, 1: 2, 2: 2, 3: 1}) if document["objectives"] else self.happens(0.25)
        ):
            kind, depth = (
                self.rng.choice(("keg", "wall", "bell", "fire", "rout")),
                self.rng.randrange(3),
            )
            sides = self.sides if self.is_mirror else self.rng.sample(self.sides, 1)
            in_middle, round_ = (
                kind in ("keg", "wall") and self.happens(0.5),
                self.rng.randint(2, 6),
            )
            for side in sides[:1] if in_middle else sides:
                lane, gang = self.lanes[side], self.gangs[side]
                zone = "middle" if in_middle else lane[depth % len(lane)]
                prop = {"name": f"{kind} {len(document['props'])}", "zone": zone}
                if kind == "keg":
                    document["props"].append(prop | {"shot": {"blast": "dynamite"}})
                elif kind == "wall":
                    document["props"].append(prop | {"use": {"cover": {zone: 2}}})
                elif kind == "bell" and len(gang) > 1:
                    called = [sheet["name"] for sheet in gang[max(len(gang) - 2, 1) :]]
                    document["props"].append(prop | {"use": {"bring": called}})
                elif kind == "fire":
                    effects = (
                        {"blast": "dynamite", "zone": zone} if round_ % 2 else {"cover": {zone: 0}}
                    )
                    document["triggers"].append({"when": {"round": round_}, **effects})
                elif kind == "rout" and len(gang) > 2:
                    routed = [sheet["name"] for sheet in gang[1 + depth :] or gang[1:]]
                    document["triggers"].append({"when": {"down": gang[0]["name"]}, "rout": routed})
