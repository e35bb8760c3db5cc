"""Train the choice network on two cores, and write its weights into the source tree."""

import gc
import os
import tempfile
import time
from collections import defaultdict
from math import ceil
from pathlib import Path
from statistics import fmean

import click
import torch
import torch.distributed as distributed

from sixgun.agents.judge.encoding import encode
from sixgun.engine import Game

from .fights import Fights, Record
from .learning import examples_from, loss_of
from .model import Model, export
from .scenarios import made_up
from .stages import STAGES, Stage, along

WEIGHTS = Path(__file__).parents[1] / "agents" / "judge" / "weights.npz"
PROCESSES = 2
STEPS_A_ROUND = 4096  # In each process.
PASSES = 2  # Over each round's steps.
ROUNDS_A_REPORT = 25


def _train(rank: int, names: list[str], scale: float, seed: int, out: Path, meeting: str) -> None:
    torch.set_num_threads(1)
    gc.set_threshold(100_000)
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
    distributed.init_process_group("gloo", f"file://{meeting}", None, PROCESSES, rank)
    torch.manual_seed(seed)  # Both begin with the same weights.
    request = Game.start(made_up(seed), seed).pending[0]
    model = Model(encode(request.view, request.options))
    if not STAGES[names[0]].imitates:
        model.load(out)
    torch.manual_seed(seed + rank + 1)
    optimiser = torch.optim.Adam(model.parameters())
    for name in names:
        stage, report = STAGES[name], _Report()
        fights, rounds = Fights(model, stage, f"{seed}/{name}/{rank}"), ceil(scale * stage.rounds)
        for number in range(1, rounds + 1):
            records = fights.play(STEPS_A_ROUND)
            _learn(model, optimiser, records, stage, number / rounds)
            report.add(records)
            if rank == 0 and (number % ROUNDS_A_REPORT == 0 or number == rounds):
                click.echo(f"{name}, round {number} of {rounds}: {report.take()}")
                export(model.layers, out)


def _learn(
    model: Model,
    optimiser: torch.optim.Optimizer,
    records: list[Record],
    stage: Stage,
    progress: float,
) -> None:
    optimiser.param_groups[0]["lr"] = along(stage.rate, progress)
    steps, surprises = examples_from(records, stage.trace)
    passes = [torch.randperm(len(steps)) for _ in range(PASSES)]
    for batch in torch.cat(passes).tensor_split(PASSES * (24 if stage.imitates else 6)):
        optimiser.zero_grad()
        picked = [steps[at] for at in batch.tolist()]
        loss = loss_of(model, picked, surprises[batch], stage, along(stage.curiosity, progress))
        torch.autograd.backward(loss)
        _average_gradients(model)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()


def _average_gradients(model: Model) -> None:
    gradients = [each.grad for each in model.parameters() if each.grad is not None]
    together = torch.cat([each.flatten() for each in gradients]) / PROCESSES
    distributed.all_reduce(together)
    for each, mean in zip(gradients, together.split([it.numel() for it in gradients]), strict=True):
        each.copy_(mean.view_as(each))


class _Report:
    """Its scores against the tactician since the last report, wild guesses and all."""

    def __init__(self) -> None:
        self._scores: dict[str, list[float]] = defaultdict(list)
        self._started = time.monotonic()

    def add(self, records: list[Record]) -> None:
        for steps, (won, drawn, _), _, scenario in records:
            if steps[0].against_teacher and len(scenario.sides) == 2:
                group = "objectives" if scenario.objectives else scenario.rules.preset
                self._scores[group].append(won + drawn / 2)

    def take(self) -> str:
        scores = [f"{group} {fmean(each):.0%}" for group, each in sorted(self._scores.items())]
        self._scores.clear()
        return ", ".join([f"{time.monotonic() - self._started:.0f} s", *scores])


@click.command(help=__doc__)
@click.option(
    "--start",
    type=click.Choice(list(STAGES)),
    default="lessons",
    help="A later stage carries on from the weights in --out.",
)
@click.option("--scale", default=1.0, show_default=True, help="Multiplies each stage's rounds.")
@click.option("--seed", default=0, show_default=True)
@click.option("--out", default=WEIGHTS, type=click.Path(path_type=Path))
def main(start: str, scale: float, seed: int, out: Path) -> None:
    names = list(STAGES)[list(STAGES).index(start) :]
    with tempfile.TemporaryDirectory() as folder:
        arguments = (names, scale, seed, out, f"{folder}/processes")
        torch.multiprocessing.start_processes(_train, arguments, PROCESSES, start_method="fork")


if __name__ == "__main__":
    main()
