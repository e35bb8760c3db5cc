"""Street fights of any size, written afresh from a seed."""

from pathlib import Path
from random import Random

ARMS = ('"revolver"', '"winchester"', '["shotgun", "revolver"]', '["revolver", "knife"]')
COVER = (1, 0, 0, 1)


def write_crowd(folder: Path, a_side: int, seed: int, preset: str = "frontier") -> Path:
    rng = Random(seed)
    blocks = [f'name = "{a_side}v{a_side}"\nrules.preset = "{preset}"']
    blocks += [f'[[zones]]\nname = "z{n}"\ncover = {cover}' for n, cover in enumerate(COVER)]
    for side, zones in (("north", (0, 1)), ("south", (2, 3))):
        blocks += [
            f'[[combatants]]\nname = "{side} {number}"\nside = "{side}"\n'
            f'zone = "z{rng.choice(zones)}"\nweapons = {rng.choice(ARMS)}\n'
            f"skills = {{ guns = {rng.randint(2, 4)}, athletics = {rng.randint(0, 2)} }}\n"
            f"stats = {{ scramble = {rng.randint(0, 3)}, fate_points = {rng.randint(0, 1)}, "
            f"consequence_slots = {rng.randint(0, 2)} }}\n"
            'aspects = "Hard to kill"'
            for number in range(1, a_side + 1)
        ]
    path = folder / f"{preset}-{a_side}.toml"
    path.write_text("\n\n".join(blocks) + "\n")
    return path
