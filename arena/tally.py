"""Counting fights. Tallies add up to the same odds however the seeds were split among them."""

from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

from sixgun.engine import Result, Scenario
from sixgun.engine.agent import Agent
from sixgun.engine.model.set_piece import Objective
from sixgun.engine.model.sheet import SEVERITIES
from sixgun.engine.rules.objectives.kinds import aim_of

from .odds import CombatantOdds, FightEnding, ObjectiveOdds, Odds, Rounds, SideOdds
from .running.batch import Session
from .running.specs import Seating
from .statistics.intervals import percentile, share_interval

Finish = tuple[str | None, str]  # The winner and the reason.
Casualties = tuple[str, int]  # A side, and how many of it were taken out.
Fate = tuple[str, str, str | None, tuple[str, ...]]  # Name, status, how, consequences.
Rule = tuple[str, str]  # A tactics file, and a rule of it.


@attrs.define
class Tally:
    decisions: int = 0
    finishes: Counter[Finish] = attrs.Factory(Counter)
    casualties: Counter[Casualties] = attrs.Factory(Counter)
    wipes: Counter[str] = attrs.Factory(Counter)
    rounds: Counter[int] = attrs.Factory(Counter)
    fates: Counter[Fate] = attrs.Factory(Counter)
    statuses: Counter[tuple[int, str]] = attrs.Factory(Counter)  # By objective.
    hits: Counter[str] = attrs.Factory(Counter)
    faults: Counter[str] = attrs.Factory(Counter)
    fired: Counter[Rule] = attrs.Factory(Counter)
    first_seeds: dict[Finish | Casualties | str, int] = attrs.Factory(dict)

    def count(self, results: list[Result], sides: tuple[str, ...]) -> None:
        """Add some fights, in the order of their seeds. Counters are quickest fed whole lists."""
        seeds = [result.seed for result in results]
        everybody = [each for result in results for each in result.combatants.items()]
        self.decisions += sum([result.decisions for result in results])
        self.rounds.update([result.rounds for result in results])
        self.fates.update([(name, he.status, he.how, he.consequences) for name, he in everybody])
        for (name, hits), times in Counter([(name, he.hits) for name, he in everybody]).items():
            self.hits[name] += hits * times

        self.statuses.update([each for result in results for each in enumerate(result.objectives)])

        finishes = [(result.winner, result.reason) for result in results]
        self.finishes.update(finishes)
        self._note_firsts(finishes, seeds)
        fallen = [
            [he.side for he in result.combatants.values() if he.status == "taken_out"]
            for result in results
        ]
        for side in sides:
            casualties = [(side, each.count(side)) for each in fallen]
            self.casualties.update(casualties)
            self._note_firsts(casualties, seeds)

        for result, down in zip(results, fallen, strict=True):
            for side in _wiped_out(result, down):
                self.wipes[side] += 1
                self.first_seeds.setdefault(f"wipe:{side}", result.seed)

        for result in results:
            if result.faults:
                self.first_seeds.setdefault("fault", result.seed)
                self.faults.update({name: he.faults for name, he in result.combatants.items()})

    def _note_firsts(self, outcomes: Sequence[Finish | Casualties], seeds: list[int]) -> None:
        for outcome in set(outcomes).difference(self.first_seeds):
            self.first_seeds[outcome] = seeds[outcomes.index(outcome)]

    def add(self, later: "Tally") -> None:
        self.decisions += later.decisions
        self.finishes.update(later.finishes)
        self.casualties.update(later.casualties)
        self.wipes.update(later.wipes)
        self.rounds.update(later.rounds)
        self.fates.update(later.fates)
        self.statuses.update(later.statuses)
        self.hits.update(later.hits)
        self.faults.update(later.faults)
        self.fired.update(later.fired)
        self.first_seeds = later.first_seeds | self.first_seeds

    def odds(self, scenario: Scenario, seating: Seating, seed: int) -> Odds:
        fights = self.finishes.total()
        endings = self._endings(scenario)
        wins = {
            side: sum(ending.fights for ending in endings if ending.winner == side)
            for side in scenario.sides
        }
        draws = fights - sum(wins.values())
        sides = {side: self._side(scenario, side) for side in scenario.sides}
        combatants = self._combatants(scenario, seating)
        fired: dict[str, dict[str, int]] = {}
        for (agent, rule), times in self.fired.items():
            fired.setdefault(agent, {})[rule] = times
        return Odds(
            scenario=scenario.name,
            seed=seed,
            fights=fights,
            wins=wins,
            draws=draws,
            intervals={side: share_interval(won, fights) for side, won in wins.items()},
            draw_interval=share_interval(draws, fights),
            decisions=self.decisions,
            faults=self.faults.total(),
            taken_out={name: each.taken_out for name, each in combatants.items()},
            sides=sides,
            combatants=combatants,
            rounds=self._rounds(),
            endings=endings,
            objectives=[self._objective(*each) for each in enumerate(scenario.objectives)],
            fired=fired,
            examples=self._examples(endings, scenario.sides),
        )

    def _endings(self, scenario: Scenario) -> list[FightEnding]:
        order = [*scenario.sides, None]
        endings = [
            FightEnding(winner, reason, fights, self.first_seeds[winner, reason])
            for (winner, reason), fights in self.finishes.items()
        ]
        return sorted(endings, key=lambda ending: (order.index(ending.winner), ending.seed))

    def _objective(self, index: int, objective: Objective) -> ObjectiveOdds:
        met, failed, still_open = (self.statuses[index, it] for it in ("met", "failed", "open"))
        return ObjectiveOdds(objective.side, aim_of(objective), met, failed, still_open)

    def _side(self, scenario: Scenario, side: str) -> SideOdds:
        size = sum(sheet.side == side for sheet in scenario.combatants)
        casualties = [(side, down) for down in range(size + 1)]
        wipes, fights = self.wipes[side], self.finishes.total()
        return SideOdds(
            down=[self.casualties[each] for each in casualties],
            down_seeds=[self.first_seeds.get(each) for each in casualties],
            wipes=wipes,
            wipe_chance=wipes / fights,
            wipe_interval=share_interval(wipes, fights),
        )

    def _combatants(self, scenario: Scenario, seating: Seating) -> dict[str, CombatantOdds]:
        outcomes: Counter[tuple[str, str | None]] = Counter()
        for (name, status, how, consequences), times in self.fates.items():
            for what in (
                status,
                how if status in ("taken_out", "standing") else None,
                *consequences,
            ):
                outcomes[name, what] += times
        return {
            sheet.name: CombatantOdds(
                side=sheet.side,
                agent=seating[sheet.name].reference,
                taken_out=outcomes[sheet.name, "taken_out"],
                killed=outcomes[sheet.name, "killed"],
                fled=outcomes[sheet.name, "fled"],
                surrendered=outcomes[sheet.name, "surrendered"],
                offstage=outcomes[sheet.name, "offstage"],
                consequences={each: outcomes[sheet.name, each] for each in SEVERITIES},
                hits=self.hits[sheet.name],
                faults=self.faults[sheet.name],
            )
            for sheet in scenario.combatants
        }

    def _rounds(self) -> Rounds:
        counts = self.rounds
        p10, p50, p90, p99 = (percentile(counts, percent) for percent in (10, 50, 90, 99))
        mean = sum(rounds * times for rounds, times in counts.items()) / counts.total()
        histogram = dict(sorted(counts.items()))
        return Rounds(min(counts), p10, p50, p90, p99, max(counts), mean, histogram)

    def _examples(self, endings: list[FightEnding], sides: Iterable[str]) -> dict[str, int]:
        examples: dict[str, int] = {}
        for ending in endings:
            examples.setdefault(f"win:{ending.winner}" if ending.winner else "draw", ending.seed)
        for side in sides:
            if self.wipes[side]:
                examples[f"wipe:{side}"] = self.first_seeds[f"wipe:{side}"]
        if self.faults:
            examples["fault"] = self.first_seeds["fault"]
        return examples


def _wiped_out(result: Result, fallen_sides: list[str]) -> set[str]:
    """One who was never brought on doesn't save his side from it."""
    spared = [
        he.side
        for he in result.combatants.values()
        if he.status != "taken_out" and he.how != "offstage"
    ]
    return set(fallen_sides).difference(spared)


def tally_batch(session: Session) -> tuple[Tally, list[str | None]]:
    """A batch's tally, and the winner of each of its fights."""
    tally = Tally()
    with session.seated() as agents:
        tally.fired.subtract(_fired(agents))  # An agent made by the caller has a past.
        results = [session.fight(seed) for seed in session.batch.seeds]
        tally.fired.update(_fired(agents))
    tally.count(results, session.batch.scenario.sides)
    return tally, [result.winner for result in results]


def _fired(agents: Iterable[Agent]) -> Counter[Rule]:
    fired: Counter[Rule] = Counter()
    for agent in agents:
        for rule, times in getattr(agent, "fired", {}).items():
            fired[agent.name, rule] += times
    return fired
