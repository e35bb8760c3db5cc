"""The judge's encoding as arrays of one shape, for learned policies of one's own."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sixgun.engine import Game, Option, Request
from sixgun.engine.loading.scenario import load_scenario

from .encoding import MOST_OPTIONS, NOBODY, encode, options_encoded
from .features.choices import Choices, put_identity
from .features.fight import put_fight
from .features.people import put_person
from .features.reading import MOST_ALLIES, MOST_ENEMIES, Reading
from .features.row import Row
from .features.zones import put_zone
from .layers import as_numbers

Observation = dict[str, NDArray[Any]]
PEOPLE = 1 + MOST_ALLIES + MOST_ENEMIES


def observe(request: Request) -> Observation:
    """Any request in any scenario, as arrays whose shapes never change.

    `fight` is one row. `people` has the seat, then five rows for allies and six for enemies.
    `options` has a row for each of `observed_options`, and `action_mask` a 1. `subjects` has the
    row of the person whom each is about, or -1. Unused rows are zeros.
    """
    encoding, seen = encode(request.view, request.options), blank_observation()
    allies, enemies, options = encoding.allies, encoding.enemies, len(encoding.options)
    rows = [*range(1 + allies), *range(1 + MOST_ALLIES, 1 + MOST_ALLIES + enemies)]
    seen["fight"][:] = as_numbers(encoding.fight, 1)
    seen["people"][rows] = as_numbers(encoding.people, len(rows))
    seen["options"][:options] = as_numbers(encoding.choices, options)
    seen["subjects"][:options] = [NOBODY if it == NOBODY else rows[it] for it in encoding.subjects]
    seen["action_mask"][:options] = 1
    return seen


def observed_options(request: Request) -> tuple[Option, ...]:
    """The option for each action. They are the request's own, in order, except in a crowd."""
    return options_encoded(Reading(request.view), request.options)


def blank_observation() -> Observation:
    widths = {part: len(labels) for part, labels in observation_labels().items()}
    return {
        "fight": np.zeros(widths["fight"], np.float32),
        "people": np.zeros((PEOPLE, widths["people"]), np.float32),
        "options": np.zeros((MOST_OPTIONS, widths["options"]), np.float32),
        "subjects": np.full(MOST_OPTIONS, NOBODY, np.int8),
        "action_mask": np.zeros(MOST_OPTIONS, np.int8),
    }


@cache
def observation_labels() -> dict[str, tuple[str, ...]]:
    """The name of each column of an observation's `fight`, `people` and `options`."""
    request = Game.start(load_scenario("arena-1v1"), seed=0).pending[0]
    reading, option = Reading(request.view), request.default
    fight: list[str] = []
    people: list[str] = []
    options: list[str] = []
    put_fight(Row(fight), reading)
    put_person(Row(people), reading, reading.me)
    put_identity(Row(options), option)
    put_zone(Row(options), reading, reading.here)
    Choices(reading, request.options).put_effects(Row(options), option)
    return {"fight": tuple(fight), "people": tuple(people), "options": tuple(options)}
