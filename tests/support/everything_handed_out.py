"""Prints a digest of all that agents are handed and all that they choose, for comparing builds."""

import hashlib
import sys

import msgspec

from sixgun.agents.lineup import line_up
from sixgun.arena import open_scenario
from sixgun.engine import Game
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter

FIGHTS = {
    "high-noon": "search:8",
    "quick-draw": "tactician",
    "barrow-gate": "gunslinger",
    "the-bank": "tactician",
    "contest-hill": "gunslinger",
    "stage-robbery": "expert",
    "contest-strongbox": "search:4",
    "dry-gulch": "bushwhacker",
}


def everything_in(name, agent):
    scenario, events = open_scenario(name), []
    with line_up(scenario, dict.fromkeys(scenario.sides, agent)) as lineup:
        for seed in range(3):
            run_in_bulk(Encounter(scenario, seed, lineup, listeners=[events.append]))
    yield events
    game = Game.start(scenario, 1)
    while game.pending:
        for request in game.pending:
            view = request.view
            yield view, request.options, [view.odds(option) for option in request.options]
            yield repr(request.options), repr(view.me), repr(view.situation)
        game.answer([request.rng.choice(request.options[:-1]) for request in game.pending])


def digests():
    encoded = {
        name: msgspec.json.encode(list(everything_in(name, FIGHTS[name]))) for name in FIGHTS
    }
    return {name: hashlib.sha256(text).hexdigest() for name, text in encoded.items()}


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(digests()))
