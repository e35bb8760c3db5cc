"""Tuning the numbers that a Python bot declares, by a survey and then CMA-ES.

Its code never runs here.
"""

import io
import tokenize
from collections.abc import Mapping, Sequence
from math import ceil, floor, log, log10
from operator import itemgetter
from random import Random
from statistics import fmean

import attrs
import numpy
from cmaes import CMA

from sixgun.agents.bot_files.source import PythonSource
from sixgun.agents.numbers.declarations import EXAMPLE, Declaration, declarations_in
from sixgun.agents.numbers.references import with_numbers
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.words import find, unknown

from ..running.specs import AgentSpec, Code
from .climbing import Evidence
from .subject import Tell, Variant
from .trials import SEARCH_SHARE, Trials

Numbers = Mapping[str, float]

_SURVEY_SHARE = 0.2  # Of the budget.
_SURVEYED_PLACES = (0.0, 1.0, 0.5, 0.25, 0.75)  # In each number's range, the most telling first.
_SURVEYED_AT_ONCE = 6
_SCATTERED = 2  # For each place, the points with every number at random.
_CLEAR = 2.0  # Standard errors.
_GENERATIONS = 12
_FIRST_SPREAD = 0.3  # Of each number's range.
_FEWEST_SEEDS, _MOST_SEEDS = 12, 1500
_WORTH_STARTING = 120  # Seeds. With fewer, most of the time goes on starting the bot's processes.
_EVOLVING_SHARE = 0.8 * SEARCH_SHARE  # The rest of the search chooses among the finalists.
_FINALISTS = 4  # The best of each of the last generations.


class BotSubject:
    fallback: str | None = None

    def __init__(self, source: PythonSource, pins: Sequence[str]) -> None:
        self.name, self.path, self._source = source.reference, source.file, source
        with file_errors(source.where):
            self._content = self.path.read_bytes()
        self._declared = declarations_in(self._content, source.where)
        if not self._declared:
            raise InputError(f"{source.where}: it declares no numbers to tune, as {EXAMPLE} would")
        for pin in pins:
            if not find(pin, self._declared):
                problem = unknown("number", pin, self._declared)
                raise InputError(f"{source.where}: can't pin: {problem}")
        self._free = [each for each in self._declared.values() if not find(each.name, pins)]
        if not self._free:
            raise InputError(f"{source.where}: every number is pinned, so there is nothing to tune")
        self._first = {name: each.value for name, each in self._declared.items()}
        self._first |= source.numbers
        spec = AgentSpec(source.reference, code=Code(source))
        self.original = Variant(spec, [], self._with_values(self._first))

    def search(self, trials: Trials, rng: Random, tell: Tell) -> Variant:
        finds = self._survey(trials, rng)
        start = dict(self._first)
        for found in finds:
            start |= found
        surveyed = [self._first | finds[-1], start] if finds else []
        finalists: list[Numbers] = [self._first]
        for numbers in [*surveyed, *self._evolve(start, trials, rng)]:
            if numbers not in finalists:
                finalists.append(numbers)
        if len(finalists) == 1:
            return self.original
        seeds = min(trials.seeds_until(SEARCH_SHARE) // len(finalists), 2 * _MOST_SEEDS)
        scores = self._scores(trials, finalists, seeds)
        best = finalists[scores.index(max(scores))]
        changes = [
            f"{name}: {self._first[name]} -> {value}"
            for name, value in best.items()
            if value != self._first[name]
        ]
        return Variant(self._spec(best), changes, self._with_values(best))

    def _survey(self, trials: Trials, rng: Random) -> list[dict[str, float]]:
        """Changes from all over the ranges that clearly gain, the best of them last.

        CMA-ES follows a slope, and near the values as written there may be none.
        """
        waiting = self._changes_to_survey(rng)
        plays = len(waiting) + ceil(len(waiting) / _SURVEYED_AT_ONCE)  # With the original's.
        seeds = min(max(trials.seeds_until(_SURVEY_SHARE) // plays, _FEWEST_SEEDS), _MOST_SEEDS)
        finds: list[tuple[float, dict[str, float]]] = []
        while waiting:
            count = min(trials.seeds_until(_SURVEY_SHARE) // seeds - 1, _SURVEYED_AT_ONCE)
            if count < 1:
                break
            changes, waiting = waiting[:count], waiting[count:]
            specs = [self._spec(self._first | change) for change in changes]
            before, *showings = trials.play([self.original.spec, *specs], seeds)
            for change, showing in zip(changes, showings, strict=True):
                evidence = Evidence()
                evidence.add(showing.gains_over(before))
                finds.append((evidence.at_least(_CLEAR), change))
        return [change for gain, change in sorted(finds, key=itemgetter(0)) if gain > 0]

    def _changes_to_survey(self, rng: Random) -> list[dict[str, float]]:
        """Each number alone and, since some matter only together, all of them at once."""
        changes = []
        for place in _SURVEYED_PLACES:
            changes += [{each.name: _value_at(each, place)} for each in self._free]
            changes += [
                {each.name: _value_at(each, rng.random()) for each in self._free}
                for _ in range(_SCATTERED)
            ]
        distinct: list[dict[str, float]] = []
        for change in changes:
            if change not in distinct and self._first | change != self._first:
                distinct.append(change)
        return distinct

    def _evolve(self, numbers: Numbers, trials: Trials, rng: Random) -> list[Numbers]:
        """Where the optimiser's mean ended, and the best of its last generations."""
        start = [_place_of(each, numbers[each.name]) for each in self._free]
        population = 6 + floor(3 * log(len(start)))  # Two more than is usual, for the noise.
        optimiser = CMA(
            mean=numpy.array(start),
            sigma=_FIRST_SPREAD,
            bounds=numpy.array([[0.0, 1.0]] * len(start)),
            seed=rng.getrandbits(32),
            population_size=population,
        )
        winners: list[Numbers] = []
        for generations_left in range(_GENERATIONS, 0, -1):
            each_may_have = trials.seeds_until(_EVOLVING_SHARE) // population
            if each_may_have < (_FEWEST_SEEDS if winners else len(trials.legs)):
                break
            fewest = max(min(each_may_have // 2, _WORTH_STARTING), _FEWEST_SEEDS)
            seeds = min(max(each_may_have // generations_left, fewest), each_may_have, _MOST_SEEDS)
            points = [optimiser.ask() for _ in range(population)]
            variants = [self._numbers_at(point.tolist()) for point in points]
            scores = self._scores(trials, variants, seeds)
            optimiser.tell([(point, -score) for point, score in zip(points, scores, strict=True)])
            winners.append(variants[scores.index(max(scores))])
        mean = [self._numbers_at(optimiser.mean.tolist())] if winners else []
        return [*mean, *winners[-_FINALISTS:]]

    def _scores(self, trials: Trials, variants: Sequence[Numbers], seeds: int) -> list[float]:
        """Variants that rounding has made the same are played once."""
        specs = [self._spec(numbers) for numbers in variants]
        distinct = {spec.reference: spec for spec in specs}
        showings = dict(zip(distinct, trials.play([*distinct.values()], seeds), strict=True))
        return [fmean(showings[spec.reference].scores) for spec in specs]

    def _numbers_at(self, point: Sequence[float]) -> Numbers:
        places = zip(self._free, point, strict=True)
        return self._first | {each.name: _value_at(each, place) for each, place in places}

    def _spec(self, numbers: Numbers) -> AgentSpec:
        reference = with_numbers(self._source.reference, numbers)
        source = attrs.evolve(self._source, reference=reference, numbers=numbers)
        return AgentSpec(reference, code=Code(source))

    def _with_values(self, numbers: Numbers) -> bytes:
        """The bot's file, with nothing changed but these values."""
        encoding, _ = tokenize.detect_encoding(io.BytesIO(self._content).readline)
        lines = self._content.decode(encoding).encode().splitlines(keepends=True)
        for each in reversed(self._declared.values()):  # So that no edit moves the next.
            if numbers[each.name] != each.value:
                node = each.written
                first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
                before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
                lines[first : last + 1] = [before + repr(numbers[each.name]).encode() + after]
        return b"".join(lines).decode().encode(encoding)


def _place_of(number: Declaration, value: float) -> float:
    """From 0 to 1. Each whole number has an equal stretch of that."""
    if number.is_whole:
        return (value - number.low + 0.5) / (number.high - number.low + 1)
    return (value - number.low) / (number.high - number.low)


def _value_at(number: Declaration, place: float) -> float:
    span = number.high - number.low
    if number.is_whole:
        return min(max(number.low + floor(place * (span + 1)), number.low), number.high)
    value = round(number.low + place * span, 3 - floor(log10(span)))
    return float(min(max(value, number.low), number.high))
