"""The outcome network, which guesses who wins between experts, for playouts that are cut off."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from sixgun.engine import View

from .arithmetic import BATCH, layers_in, softmax
from .features.sides import Sides, encode_sides
from .layers import SidesBatch, as_numbers, forward_outcomes


def guessed_chances(views: Sequence[View]) -> list[dict[str, float]]:
    """For each view, the chance of each side that is still in the fight."""
    found = []
    for start in range(0, len(views), BATCH):
        positions = [encode_sides(view) for view in views[start : start + BATCH]]
        wins, draws = forward_outcomes(batch_of(positions), layers_in("outcomes.npz"), np)
        logits = iter(wins.tolist())
        for position, draw in zip(positions, draws.tolist(), strict=True):
            chances = softmax([*islice(logits, len(position.names)), draw])
            found.append(dict(zip(position.names, chances, strict=False)))
    return found


def batch_of(positions: Sequence[Sides]) -> SidesBatch:
    headcounts = np.array([count for each in positions for count in each.headcounts])
    return SidesBatch(
        as_numbers(b"".join([each.people for each in positions]), int(headcounts.sum())),
        as_numbers(b"".join([each.rows for each in positions]), len(headcounts)),
        headcounts,
        np.array([len(each.names) for each in positions]),
    )
