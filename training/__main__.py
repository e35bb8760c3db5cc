"""Train the judge from nothing, on two cores, and write its weights into the source tree."""

import gc
import os
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import click
import torch
import torch.distributed as distributed

from sixgun.agents.judge.encoding import encode
from sixgun.engine import Game

from .fights import Fights, Record
from .learning import examples_from, loss_of
from .model import Model
from .scenarios import made_up

WEIGHTS = Path(__file__).parents[1] / "agents" / "judge" / "weights.npz"
PROCESSES = 2
STEPS_A_ROUND = 4096  # In each process.
PASSES = 2  # Over each round's steps.
LESSON_SHARE = 0.07  # Of all the rounds.
ROUNDS_A_REPORT = 25
# Each goes in a straight line from its first value to its second.
LESSON_RATE, PRACTICE_RATE = (2e-3, 7e-4), (7e-4, 3e-5)
CURIOSITY = (0.03, 0.004)


def _between(ends: tuple[float, float], progress: float) -> float:
    return ends[0] + (ends[1] - ends[0]) * progress


def _train(rank: int, rounds: int, seed: int, out: Path, meeting_place: str) -> None:
    torch.set_num_threads(1)
    gc.set_threshold(100_000)
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo")
    distributed.init_process_group("gloo", f"file://{meeting_place}", None, PROCESSES, rank)
    torch.manual_seed(seed)  # Both begin with the same weights.
    request = Game.start(made_up(seed), seed).pending[0]
    model = Model(encode(request.view, request.options))
    torch.manual_seed(seed + rank + 1)
    optimiser = torch.optim.Adam(model.parameters())
    fights, report = Fights(model, f"{seed}/{rank}"), _Report()
    lessons = round(LESSON_SHARE * rounds)
    for number in range(rounds):
        is_lesson = number < lessons
        progress = number / lessons if is_lesson else (number - lessons) / (rounds - lessons)
        rate = _between(LESSON_RATE if is_lesson else PRACTICE_RATE, progress)
        optimiser.param_groups[0]["lr"] = rate
        records = fights.play(STEPS_A_ROUND, is_lesson)
        _learn(model, optimiser, records, is_lesson, progress)
        report.add(records)
        if rank == 0 and ((number + 1) % ROUNDS_A_REPORT == 0 or number + 1 == rounds):
            click.echo(f"round {number + 1} of {rounds}: {report.take()}")
            model.export(out)


def _learn(
    model: Model,
    optimiser: torch.optim.Optimizer,
    records: list[Record],
    is_lesson: bool,
    progress: float,
) -> None:
    steps, surprises = examples_from(records)
    curiosity = 0.0 if is_lesson else _between(CURIOSITY, progress)
    passes = [torch.randperm(len(steps)) for _ in range(PASSES)]
    for batch in torch.cat(passes).tensor_split(PASSES * (24 if is_lesson else 6)):
        optimiser.zero_grad()
        loss = loss_of(model, [steps[at] for at in batch.tolist()], surprises[batch], curiosity)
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
@click.option("--rounds", default=1000, show_default=True, help="Each is about 8,000 decisions.")
@click.option("--seed", default=0, show_default=True)
@click.option("--out", default=WEIGHTS, type=click.Path(path_type=Path))
def main(rounds: int, seed: int, out: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        arguments = (rounds, seed, out, f"{folder}/processes")
        torch.multiprocessing.start_processes(_train, arguments, PROCESSES, start_method="fork")


if __name__ == "__main__":
    main()
