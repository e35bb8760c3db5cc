"""Running a network's layers in numpy.

Inputs, weights and each layer's results are whole numbers of a power of two, so every sum is exact,
in whatever order it is taken. That gives every machine the same figures, to the last bit.
"""

from functools import cache
from importlib.resources import files
from math import exp, fsum

import numpy as np

from .layers import WEIGHT_STEP, Array, Layer

BATCH = 256  # Positions at a time.
_RESULT_STEPS = 2.0**12  # From 0 to 1, in what a layer gives.
_PLACES = 6  # Of a chance, since machines differ in the last bit of `exp`.


@cache
def layers_in(file_name: str) -> Layer:
    scale = WEIGHT_STEP * _RESULT_STEPS  # To give whole steps of a result.
    with (files(__package__) / file_name).open("rb") as file, np.load(file) as stored:
        arrays = {name: np.ascontiguousarray(stored[name].T * scale) for name in stored}

    def layer(name: str, values: Array) -> Array:
        return np.rint(values @ arrays[f"{name}.weight"] + arrays[f"{name}.bias"]) / _RESULT_STEPS

    return layer


def softmax(logits: list[float]) -> list[float]:
    most = max(logits)
    weights = [exp(logit - most) for logit in logits]
    total = fsum(weights)
    return [round(weight / total, _PLACES) for weight in weights]
