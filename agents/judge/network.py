"""Running the network.

Inputs, weights and each layer's results are whole numbers of a power of two, so every sum is exact,
in whatever order it is taken. That gives every machine the same figures, to the last bit.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, fsum

import msgspec
import numpy as np

from sixgun.engine import Option, Request, View

from .crowds import allowing_for_a_crowd
from .encoding import Encoding, EncodingBatch, encode
from .features.fight import strengths_by_side
from .layers import WEIGHT_STEP, WIDTHS, Array, forward

_RESULT_STEPS = 2.0**12  # From 0 to 1, in what a layer gives.
_PLACES = 6  # Of a chance, since machines differ in the last bit of `exp`.
_BATCH = 256


class OptionRating(msgspec.Struct, frozen=True):
    """One option, with the `share` of the time that the network would choose it.

    `gain` is the chance of winning that it adds. It means something only against another's.
    """

    option: Option
    share: float
    gain: float


class Opinion(msgspec.Struct, frozen=True):
    """Each side's `chances` of winning, and the options' `ratings`, the most liked first.

    In a crowd, options about all but the nearest and the most important people are not rated.
    """

    chances: dict[str, float]
    ratings: list[OptionRating]

    def score_of(self, side: str) -> float:
        """Its chance of winning, plus half the chance of a draw."""
        return score_from(self.chances, side)


def score_from(chances: dict[str, float], side: str) -> float:
    return chances[side] + (1 - fsum(chances.values())) / 2


def win_chances(view: View) -> dict[str, float]:
    """Each side's chance of winning, if all play well from here. What is left is that of a draw."""
    return opinions([(view, ())])[0].chances


def opinion_of(request: Request) -> Opinion:
    """The chances at this request, and a rating for each of its options."""
    return opinions([(request.view, request.options)])[0]


def opinions(questions: Sequence[tuple[View, tuple[Option, ...]]]) -> list[Opinion]:
    """Many at once cost much less each."""
    found = []
    for start in range(0, len(questions), _BATCH):
        batch = questions[start : start + _BATCH]
        encodings = [encode(view, options) for view, options in batch]
        outputs = forward(EncodingBatch(encodings), _layer, np)
        preferences, gains = iter(outputs.preferences.tolist()), iter(outputs.gains.tolist())
        for (view, _), encoding, outcome in zip(
            batch, encodings, outputs.outcomes.tolist(), strict=True
        ):
            logits = [next(preferences) for _ in encoding.options]
            ratings = _ratings(encoding, logits, [next(gains) for _ in logits])
            found.append(Opinion(_chances(view, outcome), ratings))
    return found


def _ratings(encoding: Encoding, logits: list[float], gains: list[float]) -> list[OptionRating]:
    if not logits:
        return []
    if encoding.options[-1].kind == "surrender":  # It was trained never to.
        logits[-1] = min(logits) - 100
    ratings = list(map(OptionRating, encoding.options, _softmax(logits), gains))
    return [ratings[at] for at in sorted(range(len(logits)), key=logits.__getitem__, reverse=True)]


def _chances(view: View, outcome: list[float]) -> dict[str, float]:
    """The network gives the chance of losing, which other sides share by their strength."""
    won, _, lost = _softmax(allowing_for_a_crowd(view, outcome))
    strengths = strengths_by_side(view, list(view.enemies))
    total = fsum(strengths.values())
    shares = {side: it / total if total else 1 / len(strengths) for side, it in strengths.items()}
    return {view.me.side: won} | {side: round(lost * it, _PLACES) for side, it in shares.items()}


def _softmax(logits: list[float]) -> list[float]:
    most = max(logits)
    weights = [exp(logit - most) for logit in logits]
    total = fsum(weights)
    return [round(weight / total, _PLACES) for weight in weights]


def _layer(name: str, values: Array) -> Array:
    weight, bias = _weights()[name]
    return np.rint(values @ weight + bias) / _RESULT_STEPS


@cache
def _weights() -> dict[str, tuple[Array, Array]]:
    """Scaled to give whole steps of a result."""
    scale = WEIGHT_STEP * _RESULT_STEPS
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {
            name: (
                np.ascontiguousarray(stored[f"{name}.weight"].T * scale),
                stored[f"{name}.bias"] * scale,
            )
            for name in WIDTHS
        }
