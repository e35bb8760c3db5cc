"""The network's shape, written once for numpy, which plays, and for PyTorch, which trains."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .encoding import EncodingBatch
from .features.row import STEPS, ZERO

Array = Any  # numpy's or PyTorch's.
Layer = Callable[[str, Array], Array]  # Applies the weights of this name.

WEIGHT_STEP = 2.0**-11  # Weights are stored as whole numbers of these.
WIDTHS = {
    "person": 64,
    "person_2": 64,
    "trunk": 128,
    "trunk_2": 128,
    "outcome": 3,  # Won, drawn, lost.
    "choice": 64,
    "choice_subject": 64,
    "choice_context": 64,
    "choice_2": 48,
    "verdict": 2,  # How much it is liked, and what it gains.
}


class Outputs(NamedTuple):
    trunk: Array
    outcomes: Array  # Logits, a row for each encoding.
    preferences: Array  # A logit for each choice.
    gains: (
        Array  # For each choice, the chance of winning that it adds to a figure of the row's own.
    )


def as_numbers(levels: bytes, rows: int) -> Array:
    flat = (np.frombuffer(levels, np.uint8).astype(np.float32) - ZERO) / STEPS
    return flat.reshape(rows, -1)


def forward(batch: EncodingBatch, layer: Layer, xp: Any) -> Outputs:
    """`xp` is the array library's module."""

    def inputs(levels: bytes, rows: int) -> Array:
        return xp.asarray(as_numbers(levels, rows))

    def rows_of(table: Array, rows: list[int]) -> Array:
        return table[xp.asarray(np.array(rows))]

    def relu(values: Array) -> Array:
        return values.clip(min=0)

    people = relu(layer("person_2", relu(layer("person", inputs(batch.people, batch.headcount)))))
    people = xp.concatenate([0 * people[:1], people])
    allies = rows_of(people, batch.allies).reshape(batch.size, -1, people.shape[1])
    enemies = rows_of(people, batch.enemies).reshape(batch.size, -1, people.shape[1])
    pooled = [rows_of(people, batch.selves), allies.sum(1), enemies.sum(1), xp.amax(enemies, 1)]
    everything = xp.concatenate([inputs(batch.fights, batch.size), *pooled], 1)
    trunk = relu(layer("trunk_2", relu(layer("trunk", everything))))
    outcomes = layer("outcome", trunk)
    if not batch.owners:
        return Outputs(trunk, outcomes, outcomes[:0, 0], outcomes[:0, 0])

    choices = layer("choice", inputs(batch.choices, len(batch.owners)))
    choices = choices + rows_of(layer("choice_subject", people), batch.subjects)
    choices = choices + rows_of(layer("choice_context", trunk), batch.owners)
    verdicts = layer("verdict", relu(layer("choice_2", relu(choices))))
    return Outputs(trunk, outcomes, verdicts[:, 0], verdicts[:, 1])
