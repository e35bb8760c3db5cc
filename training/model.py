"""The network in PyTorch, and its export to the weights that ship."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from sixgun.agents.judge.encoding import Encoding, EncodingBatch
from sixgun.agents.judge.layers import WEIGHT_STEP, WIDTHS, forward

NEVER = -1e9  # The logit of what can't be chosen.


class Assessed(NamedTuple):
    """Each has a row for an encoding; the last two have a column for each of its options."""

    outcomes: Tensor  # Logits: won, drawn, lost.
    log_chances: Tensor
    gains: Tensor


class Model(nn.Module):
    def __init__(self, example: Encoding) -> None:
        super().__init__()
        self.layers = nn.ModuleDict({name: nn.LazyLinear(width) for name, width in WIDTHS.items()})
        # Fights against a weaker side go better than the judge should say, so they have their own.
        self.outcome_against_teacher = nn.LazyLinear(WIDTHS["outcome"])
        self([example], torch.tensor([False]))

    def forward(self, encodings: list[Encoding], against_teacher: Tensor) -> Assessed:
        batch = EncodingBatch(encodings)
        outputs = forward(batch, lambda name, values: self.layers[name](values), torch)
        uneven = self.outcome_against_teacher(outputs.trunk)
        outcomes = torch.where(against_teacher[:, None], uneven, outputs.outcomes)

        counts = np.array([len(each.options) for each in encodings])
        is_option = torch.from_numpy(np.arange(counts.max()) < counts[:, None])
        logits = torch.full(is_option.shape, NEVER).masked_scatter(is_option, outputs.preferences)
        gains = torch.zeros(is_option.shape).masked_scatter(is_option, outputs.gains)
        may_surrender = [each.options[-1].kind == "surrender" for each in encodings]
        is_surrender = np.arange(counts.max()) == np.where(may_surrender, counts - 1, -1)[:, None]
        logits = logits.masked_fill(torch.from_numpy(is_surrender), NEVER)
        return Assessed(outcomes, logits.log_softmax(1), gains)

    def load(self, path: Path) -> None:
        with np.load(path) as stored:
            values = {name: torch.tensor(stored[name]) * WEIGHT_STEP for name in stored}
        self.layers.load_state_dict(values)
        self.outcome_against_teacher.load_state_dict(self.layers["outcome"].state_dict())


def export(layers: nn.ModuleDict, path: Path) -> None:
    steps = {name: value / WEIGHT_STEP for name, value in layers.state_dict().items()}
    arrays = {name: value.round().to(torch.int16).numpy() for name, value in steps.items()}
    np.savez_compressed(path, allow_pickle=False, **arrays)
