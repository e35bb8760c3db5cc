"""The choice network, which rates a request's options. `expert` takes its favourite."""

from collections.abc import Sequence

import msgspec
import numpy as np

from sixgun.engine import Option, Request, View

from .arithmetic import BATCH, layers_in, softmax
from .encoding import Encoding, EncodingBatch, encode
from .layers import forward


class OptionRating(msgspec.Struct, frozen=True):
    """One option, with the `share` of the time that the network would choose it.

    `gain` is its guess at what the option adds. It means something only against another's.
    """

    option: Option
    share: float
    gain: float


def ratings_of(request: Request) -> list[OptionRating]:
    """The most liked comes first."""
    return ratings_of_all([(request.view, request.options)])[0]


def ratings_of_all(
    questions: Sequence[tuple[View, tuple[Option, ...]]],
) -> list[list[OptionRating]]:
    """Many at once cost much less each."""
    found = []
    for start in range(0, len(questions), BATCH):
        encodings = [encode(view, options) for view, options in questions[start : start + BATCH]]
        outputs = forward(EncodingBatch(encodings), layers_in("weights.npz"), np)
        preferences, gains = iter(outputs.preferences.tolist()), iter(outputs.gains.tolist())
        for encoding in encodings:
            logits = [next(preferences) for _ in encoding.options]
            found.append(_ratings(encoding, logits, [next(gains) for _ in logits]))
    return found


def _ratings(encoding: Encoding, logits: list[float], gains: list[float]) -> list[OptionRating]:
    if not logits:
        return []
    if encoding.options[-1].kind == "surrender":  # It was trained never to.
        logits[-1] = min(logits) - 100
    ratings = list(map(OptionRating, encoding.options, softmax(logits), gains))
    return [ratings[at] for at in sorted(range(len(logits)), key=logits.__getitem__, reverse=True)]
