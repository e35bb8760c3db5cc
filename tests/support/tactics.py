"""Trying a few rules on the test street, which runs jail (cover 2), street, wagon (1, an exit).

The Sheriff is in the street and the Deputy in the jail. The Rustler, at the wagon, declares last.
"""

from sixgun.agents.tactics import tactics_from_text
from sixgun.agents.testing import position

BUSHWHACKER = """\
name = "Bushwhacker"
fallback = "gunslinger"        # answers whatever is not covered
keep_scramble = 1              # never wind yourself
turn = [
  { name = "bolt",   if = ["allies = 0", "vigour < 50%"], do = "flee" },
  { name = "reload", if = "ammo = 0", do = "reload" },
  { name = "runner", do = "attack", target = "moving", buy = ["steady"] },
  { name = "duck",   if = "cover = 0", do = "move", toward = "cover" },
  { name = "shoot",  if = "chance >= 30%", do = "attack", target = ["most hurt", "nearest"] },
]
[answers]                      # openings, invocations, consequences, jokers
challenge = "refuse"
[[test]]                       # `sixgun check` runs these
scenario = "main-street"
set = { "rustler.start.ammo.revolver" = 0 }
expect = { rustler = "reload" }
"""
LAW_RELOADS = {"law": "reload"}  # Which neither guards nor exposes them.


def scrambling(scramble):
    """Settings under which the Rustler has this much Scramble, and is the first to act."""
    return {
        "rules.preset": "wild",
        "law.start.scramble": 1,
        "law.stats.speed": 0,
        "rustler.start.scramble": scramble,
    }


def tactics(*rules, more="", fallback="idle"):
    turn = "".join(f"{{ {rule} }},\n" for rule in rules)
    return tactics_from_text("test.toml", f'fallback = "{fallback}"\nturn = [\n{turn}]\n{more}')


def street(settings=None, who="rustler", **options):
    return position("test-street", who, settings=settings, **options)
