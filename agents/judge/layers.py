"""The two networks' shapes, written once for numpy, which plays, and for PyTorch, which trains."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .encoding import EncodingBatch
from .features.row import STEPS, ZERO

Array = Any  # numpy's or PyTorch's.
Layer = Callable[[str, Array], Array]  # Applies the weights of this name.

WEIGHT_STEP = 2.0**-11  # Weights are stored as whole numbers of these.
_POOLING_STEPS = 2.0**12
WIDTHS = {
    "person": 64,
    "person_2": 64,
    "trunk": 128,
    "trunk_2": 128,
    "outcome": 3,  # Won, drawn, lost. Only training reads it.
    "choice": 64,
    "choice_subject": 64,
    "choice_context": 64,
    "choice_2": 48,
    "verdict": 2,  # How much it is liked, and what it gains.
}


OUTCOME_WIDTHS = {
    "person": 64,
    "person_2": 48,
    "side": 96,
    "side_2": 64,
    "rivalry": 96,
    "rivalry_2": 48,
    "verdict": 2,  # A logit for its win, and its part of the logit for a draw.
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


def relu(values: Array) -> Array:
    return values.clip(min=0)


def forward(batch: EncodingBatch, layer: Layer, xp: Any) -> Outputs:
    """`xp` is the array library's module."""

    def inputs(levels: bytes, rows: int) -> Array:
        return xp.asarray(as_numbers(levels, rows))

    def rows_of(table: Array, rows: list[int]) -> Array:
        return table[xp.asarray(np.array(rows))]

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


class SidesBatch(NamedTuple):
    """Positions laid end to end, each as the sides that are still in it."""

    people: Array  # A row each, side by side.
    sides: Array
    headcounts: Array  # For each side.
    sidecounts: Array  # For each position.


def forward_outcomes(batch: SidesBatch, layer: Layer, xp: Any) -> tuple[Array, Array]:
    """The logit of each side's win, and of each position's draw. No side is treated apart."""

    def sums(rows: Array, counts: Array) -> Array:
        totals = xp.concatenate([0 * rows[:1], rows.cumsum(0)])
        ends = counts.cumsum()
        return totals[xp.asarray(ends)] - totals[xp.asarray(ends - counts)]

    def scaled(rows: Array, factors: Array) -> Array:
        steps = np.rint(factors * _POOLING_STEPS).astype(np.float32)
        return rows * xp.asarray(steps[:, None] / _POOLING_STEPS)

    people = relu(layer("person_2", relu(layer("person", xp.asarray(batch.people)))))
    gangs, heads = sums(people, batch.headcounts), batch.headcounts
    pooled = [scaled(gangs, 1 / heads), scaled(gangs, np.minimum(2 / heads, 1 / 4))]
    sides = relu(layer("side", xp.concatenate([xp.asarray(batch.sides), *pooled], 1)))
    sides = relu(layer("side_2", sides))
    positions = xp.asarray(np.repeat(np.arange(len(batch.sidecounts)), batch.sidecounts))
    rivals = sums(sides, batch.sidecounts)[positions] - sides
    rivalry = relu(layer("rivalry", xp.concatenate([sides, rivals], 1)))
    verdicts = layer("verdict", relu(layer("rivalry_2", rivalry)))
    return verdicts[:, 0], sums(verdicts[:, 1], batch.sidecounts)
