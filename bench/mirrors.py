"""Even scenarios made afresh from a seed: half a field and one gang, and their reflection."""

from random import Random
from typing import Any

from sixgun.engine import Scenario
from sixgun.engine.loading.scenario import parse_scenario

SIDES = ("north", "south")
GANG_SIZES = (1, 1, 2, 3, 3, 4)
ARMS = (
    ["revolver"],
    ["revolver"],
    ["revolver", "knife"],
    ["winchester"],
    ["shotgun", "revolver"],
    ["revolver", "dynamite"],
    ["sabre"],
)


def mirror(seed: int, preset: str) -> Scenario:
    rng = Random(f"mirror/{seed}")
    covers = [rng.choice((0, 0, 1, 1, 2)) for _ in range(rng.randint(1, 2))]
    crossings = [rng.choice((0, 0, 1)) for _ in range(rng.randint(0, 2))]
    gang = [_sheet(rng) for _ in range(rng.choice(GANG_SIZES))]
    posts = [rng.randrange(len(covers)) for _ in gang]
    combatants = [
        {"name": f"{side} {letter}", "side": side, "zone": f"{side} {post}", **sheet}
        for side in SIDES
        for letter, sheet, post in zip("ABCD", gang, posts, strict=False)
    ]
    zones = _zones(covers, crossings)
    document = {"name": f"mirror {seed}", "zones": zones, "combatants": combatants}
    return parse_scenario(document | {"rules": {"preset": preset}})


def _zones(covers: list[int], crossings: list[int]) -> list[dict[str, Any]]:
    """Each side has a line of zones, from its front at 0. The fronts meet, or share crossings."""
    fronts = [f"{side} 0" for side in SIDES]
    zones = [
        {"name": f"crossing {number}", "cover": cover, "links": fronts}
        for number, cover in enumerate(crossings)
    ]
    for side, other_front in zip(SIDES, reversed(fronts), strict=True):
        ahead = "crossing 0" if crossings else other_front
        for depth, cover in enumerate(covers):
            zones.append({"name": f"{side} {depth}", "cover": cover, "links": [ahead]})
            ahead = f"{side} {depth}"
    return zones


def _sheet(rng: Random) -> dict[str, Any]:
    skills = {"guns": rng.randint(2, 4), "weapons": rng.randint(2, 4)}
    for skill in ("athletics", "alertness", "fists", "intimidation", "resolve", "stealth"):
        skills[skill] = rng.randint(0, 2)
    stats = {
        "scramble": rng.randint(0, 3),
        "speed": rng.randint(4, 6),
        "fate_points": rng.randint(0, 3),
        "stress_boxes": rng.randint(3, 5),
        "consequence_slots": rng.randint(0, 3),
        "blood": rng.randint(6, 12),
        "endurance": rng.randint(3, 6),
    }
    aspects = ["Hard to kill", "Mean streak"][: rng.randint(1, 2)]
    return {"weapons": rng.choice(ARMS), "skills": skills, "stats": stats, "aspects": aspects}
