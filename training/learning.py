"""From finished fights to gradients: imitation at first, and then PPO."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .fights import Record, Step
from .model import Model
from .stages import Stage

WORTH = torch.tensor([1.0, 0.25, 0.0])  # A draw pays little, or it would learn to stall.
CLIP = 0.2
GAIN_WEIGHT = 12.0
OUTCOME_WEIGHT = 1.5


class Examples(NamedTuple):
    steps: list[Step]
    surprises: Tensor  # For each, how the outcome differed from what was foreseen, luck aside.


def examples_from(records: list[Record], trace: float) -> Examples:
    steps = [step for record in records for step in record.steps]
    foreseen = np.array([step.outcome for step in steps])
    after = [it for each in records for it in [*(s.outcome for s in each.steps[1:]), each.outcome]]
    changes = np.array(after) - foreseen
    changes -= _share_of_luck(records, steps, changes)
    end = len(steps)
    for record in reversed(records):
        start = end - len(record.steps)
        for at in range(end - 2, start - 1, -1):
            changes[at] += trace * changes[at + 1]
        end = start
    return Examples(steps, torch.tensor(changes, dtype=torch.float32))


def _share_of_luck(records: list[Record], steps: list[Step], changes: np.ndarray) -> np.ndarray:
    """By least squares. A roll counts for more in a close fight between few."""
    later = [it for each in records for it in [*(s.luck_so_far for s in each.steps[1:]), each.luck]]
    luck = np.array(later) - [step.luck_so_far for step in steps]
    won = np.array([step.outcome[0] for step in steps])
    people = np.array([step.people for step in steps])
    felt = luck * (won * (1 - won)) ** 0.75 / np.sqrt(people)
    return np.outer(felt * (felt @ changes[:, 0]) / (felt @ felt), [1.0, 0.0, -1.0])


def loss_of(
    model: Model, steps: list[Step], surprises: Tensor, stage: Stage, curiosity: float
) -> Tensor:
    uneven = torch.tensor([step.against_teacher for step in steps])
    assessed = model([step.encoding for step in steps], uneven)
    targets = torch.tensor([step.outcome for step in steps]) + surprises
    loss: Tensor = -OUTCOME_WEIGHT * (targets * assessed.outcomes.log_softmax(1)).sum(1).mean()

    choices, advantages = torch.tensor([[step.choice] for step in steps]), surprises @ WORTH
    gains = assessed.gains.gather(1, choices)[:, 0]
    loss = loss + GAIN_WEIGHT * (gains - advantages).square().mean()

    log_chances = assessed.log_chances
    loss = loss + curiosity * (log_chances.exp() * log_chances).sum(1).mean()
    if stage.imitates:
        lessons = torch.tensor([-1 if step.lesson is None else step.lesson for step in steps])
        return loss + torch.nn.functional.nll_loss(log_chances, lessons, ignore_index=-1)

    is_own = torch.tensor([step.log_chance is not None for step in steps])
    before = torch.tensor([step.log_chance or 0.0 for step in steps])
    ratios = (log_chances.gather(1, choices)[:, 0] - before)[is_own].exp()
    advantages = advantages * torch.tensor([step.people for step in steps]) ** stage.team_weight
    advantages = advantages[is_own] / advantages[is_own].std()
    clipped = ratios.clamp(1 - CLIP, 1 + CLIP)
    return loss - torch.minimum(ratios * advantages, clipped * advantages).mean()
