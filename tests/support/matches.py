"""Small seeded matches between two policies."""

from sixgun.engine import Game
from sixgun.engine.loading.scenario import parse_scenario

from .brawls import play_out
from .table import row, sheet


def posses(preset):
    """Three a side, the same from both ends."""
    gang = {
        "boss": sheet(guns=4, scramble=2, fate_points=2, aspects=["Mean"], consequence_slots=1),
        "rifle": sheet(guns=4, carries=["winchester"], consequence_slots=0, blood=5, endurance=3),
        "hand": sheet(guns=2, scramble=1, stress_boxes=3, consequence_slots=0),
    }
    combatants = [
        {"name": f"{side} {name}", "side": side, "zone": side, **each}
        for side in ("north", "south")
        for name, each in gang.items()
    ]
    zones = row("north", "street", "south", north=1, south=1)
    return parse_scenario({"rules": {"preset": preset}, "zones": zones, "combatants": combatants})


def winner(scenario, seed, side, policy, rival):
    def decide(request):
        return (policy if request.view.me.side == side else rival)(request)

    return play_out(Game.start(scenario, seed), decide).winner


def score(scenario, policy, rival, pairs):
    """The policy's share of the points, with each seed played from both sides."""
    points = 0
    for seed in range(pairs):
        for side in scenario.sides:
            won_by = winner(scenario, seed, side, policy, rival)
            points += 0.5 if won_by is None else won_by == side
    return points / (2 * pairs)
