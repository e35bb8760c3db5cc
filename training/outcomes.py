"""Train the outcome network on fights between experts, and write it into the source tree."""

import gc
import time
from collections.abc import Iterator
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from torch import Tensor, nn

from sixgun.agents.expert import favourite
from sixgun.agents.expert.fixed_answers import fixed_answer
from sixgun.agents.judge.features.sides import Sides, encode_sides
from sixgun.agents.judge.layers import OUTCOME_WIDTHS, SidesBatch, forward_outcomes
from sixgun.agents.judge.outcomes import batch_of
from sixgun.agents.judge.ratings import ratings_of_all
from sixgun.engine import Game, Option, Request

from .model import NEVER, export
from .scenarios import SIDES, made_up

WEIGHTS = Path(__file__).parents[1] / "agents" / "judge" / "outcomes.npz"
SCENARIOS_A_BATCH, FIGHTS_A_SCENARIO = 64, 3
MOST_ROUNDS_KEPT = 12  # Of one fight, so that stalemates don't crowd out the rest.
TRACE = 0.5  # λ: how far the result, and not the network's opinion a round later, is believed.
DRAW = len(SIDES)  # Its column, after one for each side.


class Batch(NamedTuple):
    """The position at the start of each round, fight after fight."""

    positions: list[Sides]
    lengths: list[int]
    results: list[int]  # Each fight's column.


def fought(seed: str) -> Batch:
    scenarios = [made_up(f"outcomes/{seed}/{number}") for number in range(SCENARIOS_A_BATCH)]
    dice = np.random.default_rng(list(seed.encode()))
    games = [
        Game.start(scenario, int(dice.integers(2**48)))
        for scenario in scenarios
        for _ in range(FIGHTS_A_SCENARIO)
    ]
    rounds: dict[Game, dict[int, Sides]] = {game: {} for game in games}
    while under_way := [game for game in games if game.pending]:
        answers = _experts_answers([request for game in under_way for request in game.pending])
        for game in under_way:
            if game.round not in rounds[game]:
                rounds[game][game.round] = encode_sides(game.pending[0].view)
            game.play_on([next(answers) for _ in game.pending])
    batch = Batch([], [], [])
    for game, positions in rounds.items():
        kept = list(positions.values())[:: len(positions) // MOST_ROUNDS_KEPT + 1]
        batch.positions.extend(kept)
        batch.lengths.append(len(kept))
        batch.results.append(SIDES.index(game.winner) if game.winner else DRAW)
    return batch


def _experts_answers(requests: list[Request]) -> Iterator[Option]:
    all_ratings = ratings_of_all([(request.view, request.options) for request in requests])
    for request, ratings in zip(requests, all_ratings, strict=True):
        fixed = fixed_answer(request)
        yield fixed[0] if fixed else favourite(request, ratings)


class Model(nn.Module):
    def __init__(self, example: Batch) -> None:
        super().__init__()
        widths = OUTCOME_WIDTHS.items()
        self.layers = nn.ModuleDict({name: nn.LazyLinear(width) for name, width in widths})
        self(example.positions)

    def forward(self, positions: list[Sides]) -> Tensor:
        """Each position's log chances, with a column for each side and one for a draw."""
        batch: SidesBatch = batch_of(positions)
        wins, draws = forward_outcomes(batch, lambda name, it: self.layers[name](it), torch)
        rows = torch.from_numpy(np.repeat(np.arange(len(positions)), batch.sidecounts))
        columns = torch.tensor([SIDES.index(side) for it in positions for side in it.names])
        logits = torch.full((len(positions), DRAW), NEVER).index_put((rows, columns), wins)
        return torch.cat([logits, draws[:, None]], 1).log_softmax(1)


def _targets(batch: Batch, foreseen: Tensor, trace: float) -> Tensor:
    chances, results = foreseen.detach().exp().numpy(), np.eye(DRAW + 1, dtype=np.float32)
    targets, end = np.empty_like(chances), 0
    for length, result in zip(batch.lengths, batch.results, strict=True):
        start, end, target = end, end + length, results[result]
        for at in reversed(range(start, end)):
            targets[at] = target
            target = trace * target + (1 - trace) * chances[at]
    return torch.from_numpy(targets)


def _loss(model: Model, batch: Batch, trace: float) -> Tensor:
    foreseen: Tensor = model(batch.positions)
    # A side that is out may yet be brought back, which the network has no way to say.
    return -(_targets(batch, foreseen, trace) * foreseen.clamp(min=-20)).sum(1).mean()


def learn(batches: list[Batch], passes: int, out: Path) -> None:
    held_out, batches = batches[: len(batches) // 50 + 1], batches[len(batches) // 50 + 1 :]
    model = Model(batches[0])
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, passes * len(batches), pct_start=0.05, final_div_factor=30
    )
    for number in range(1, passes + 1):
        for at in torch.randperm(len(batches)).tolist():
            optimiser.zero_grad()
            torch.autograd.backward(_loss(model, batches[at], TRACE))
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            loss = np.mean([float(_loss(model, batch, trace=1.0)) for batch in held_out])
        click.echo(f"pass {number} of {passes}: a log loss of {loss:.4f} on fights held out")
    export(model.layers, out)


@click.command(help=__doc__)
@click.option("--fights", default=76_800, show_default=True)
@click.option("--passes", default=5, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--out", default=WEIGHTS, type=click.Path(path_type=Path))
def main(fights: int, passes: int, seed: int, out: Path) -> None:
    gc.set_threshold(100_000)
    started, number = time.monotonic(), fights // (SCENARIOS_A_BATCH * FIGHTS_A_SCENARIO)
    with Pool() as pool:
        batches = pool.map(fought, [f"{seed}/{each}" for each in range(number)], chunksize=1)
    click.echo(f"{fights:,} fights took {time.monotonic() - started:.0f} s")
    torch.manual_seed(seed)
    learn(batches, passes, out)


if __name__ == "__main__":
    main()
