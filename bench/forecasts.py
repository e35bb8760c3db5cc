"""How well the table's forecasts match what then happens: `python bench/forecasts.py FIGHTS`.

Each bundled scenario is fought with its own agents. The player takes the tactician's choice, or one
time in three any action at all. The forecast of that action is set against the real fight, from
then until his next turn. Only in each scenario's first fight is the whole menu forecast, and timed.
"""

import sys
from bisect import bisect
from random import Random
from statistics import fmean, median, quantiles
from time import process_time
from zlib import crc32

import attrs

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.lineup import line_up
from sixgun.agents.presentation.forecast import FULL_EFFORT, Forecast, Forecaster, Foreknowledge
from sixgun.agents.tactician import tactician
from sixgun.arena import open_scenario
from sixgun.engine import Option, Request, Scenario, events
from sixgun.engine.agent import Lineup, PolicyAgent
from sixgun.engine.drivers import run_in_bulk
from sixgun.engine.encounter import Encounter
from sixgun.engine.knowledge import as_seen_by
from sixgun.engine.loading.files import bundled
from sixgun.engine.narration.ambush import Ambush
from sixgun.engine.records import replace
from sixgun.engine.rules.actions import EXTRAS

BANDS = (0.025, 0.15, 0.35, 0.65)


@attrs.define
class Turn:
    forecast: Forecast
    seconds: float | None
    attacks: int = 0
    hurt: bool = False
    fell: bool = False
    allies: list[str] = attrs.Factory(list)  # Those who stood as he chose.
    harmed: set[str] = attrs.Factory(set)  # These two are of anybody, until he falls.
    fallen: set[str] = attrs.Factory(set)


class Sitter:
    def __init__(self, name: str, side: str, lineup: Lineup, rng: Random) -> None:
        self.name, self.side, self.lineup, self.rng = name, side, lineup, rng
        self.ambush = Ambush([side])
        self.heard: list[events.Event] = []
        self.turns: list[Turn] = []
        self.open: Turn | None = None
        self.is_timed = False

    def decide(self, request: Request) -> Option:
        if request.kind != "turn":
            return gunslinger(request)
        self.open = None
        actions = [it for it in request.options if it.kind not in (*EXTRAS, "surrender", "flee")]
        choice = self.rng.choice(actions) if self.rng.random() < 1 / 3 else tactician(request)
        if choice.kind not in EXTRAS:
            started = process_time()
            known = Foreknowledge(self.lineup, self.heard, self.ambush.lurking_in(request.view))
            options = [it for it in request.options if self.is_timed or it.kind == choice.kind]
            effort = FULL_EFFORT * len(options) // len(request.options)
            asked = replace(request, options=tuple(options))
            forecast = Forecaster(asked, known, effort).of_options()[choice]
            self.open = Turn(forecast, process_time() - started if self.is_timed else None)
            self.open.allies = [ally.name for ally in request.view.allies if ally.standing]
            self.turns.append(self.open)
        return choice

    def hear(self, event: events.Event) -> None:
        if known := as_seen_by(self.side, event):
            self.ambush.follow(known)
            self.heard.append(known)
        if self.open is None or self.open.fell:
            return
        match event:
            case events.Attack() | events.Intimidated() if event.target == self.name:
                self.open.attacks += 1
            case events.Stress() | events.Consequence() | events.Wounded():
                self.open.harmed.add(event.actor)
            case events.TakenOut():
                self.open.harmed.add(event.actor)
                self.open.fallen.add(event.actor)
        self.open.hurt, self.open.fell = (
            self.name in self.open.harmed,
            self.name in self.open.fallen,
        )


def turns_in(scenario: Scenario, number: int) -> list[Turn]:
    seed = crc32(f"{scenario.name}/{number}".encode())  # Or all would be dealt the same dice.
    sheet = scenario.players[0]
    with line_up(scenario) as lineup:
        others = {name: agent for name, agent in lineup.items() if name != sheet.name}
        sitter = Sitter(sheet.name, sheet.side, others, Random(seed))
        sitter.is_timed = number == 0
        seats = {**lineup, sheet.name: PolicyAgent("sitter", sitter.decide, trusted=True)}
        run_in_bulk(Encounter(scenario, seed, seats, listeners=[sitter.hear]))
    return sitter.turns


def report(title: str, pairs: list[tuple[float, bool]]) -> None:
    print(f"{title}: turns, forecast, happened")
    for band in range(len(BANDS) + 1):
        if within := [pair for pair in pairs if bisect(BANDS, pair[0]) == band]:
            said, seen = (fmean(column) for column in zip(*within, strict=True))
            print(f"  {len(within):5} {said:6.1%} {seen:6.1%}")


def main(fights: int) -> None:
    scenarios = [open_scenario(name) for name in bundled()]
    turns = [turn for it in scenarios for at in range(fights) for turn in turns_in(it, at)]
    report("You fall", [(it.forecast.fell / it.forecast.runs, it.fell) for it in turns])
    report("You're hurt", [(it.forecast.hurt / it.forecast.runs, it.hurt) for it in turns])
    allies = [(turn, ally, turn.forecast) for turn in turns for ally in turn.allies]
    report(
        "An ally falls",
        [(it.allies_fell[ally] / it.runs, ally in turn.fallen) for turn, ally, it in allies],
    )
    report(
        "An ally is hurt",
        [(it.allies_hurt[ally] / it.runs, ally in turn.harmed) for turn, ally, it in allies],
    )
    said = fmean(it.forecast.attacks.total() / it.forecast.runs for it in turns)
    print(f"Attacks a turn: forecast {said:.2f}, happened {fmean(it.attacks for it in turns):.2f}")
    runs = [it.forecast.runs for it in turns if it.seconds and not it.forecast.is_safe]
    print(f"Runs: least {min(runs)}, median {median(runs):.0f}")
    seconds = [it.seconds for it in turns if it.seconds]
    slow = quantiles(seconds, n=20)[-1]
    print(f"Seconds a prompt: median {median(seconds):.2f}, 95th percentile {slow:.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
