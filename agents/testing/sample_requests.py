"""One real request of every kind, for trying an agent on."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import attrs

from sixgun.engine.log.rerun import Step, fast_forward
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.terms import Terms

from .directed_fight import DirectedFight, only
from .logged_decisions import Decision
from .positions import KINDS, Orders, Position, position

_TRAINEE = "Marshal"
_YARD = """
name = "Drill"
zones = [
  { name = "porch", cover = 1, aspects = ["Deep shadow"] },
  { name = "street" },
  { name = "corral", cover = 1, exit = true },
]

[[combatants]]
name = "Marshal"
side = "law"
zone = "porch"
weapons = ["revolver", "knife"]
skills = { guns = 3, alertness = 2, intimidation = 1 }
stats = { scramble = 3, fate_points = 2 }
aspects = ["Never backs down"]
start = { ammo = { revolver = 4 } }

[[combatants]]
name = "Deputy"
side = "law"
zone = "street"

[[combatants]]
name = "Rustler"
side = "outlaws"
zone = "street"
skills = { guns = 3 }
stats = { stress_boxes = 2, consequence_slots = 0 }
"""


@attrs.frozen
class _Sample:
    """How the yard is changed to bring on a request, and what must be done before it."""

    settings: dict[str, object] = attrs.Factory(dict)
    after: Orders = attrs.Factory(dict)
    round: int | None = None


def _opening(kind: str, *between: str) -> dict[str, object]:
    return {"opening": {"kind": kind, "between": list(between)} if between else {"kind": kind}}


_SHOWDOWN = _opening("showdown", _TRAINEE, "Rustler")
_DUEL = _opening("duel", "Rustler", _TRAINEE)
_STANDOFF = _opening("standoff")
_HAS_THE_DROP = _STANDOFF | {"marshal.pointing.target": "Rustler"}
_SET_PIECE: dict[str, object] = {
    "props": [
        {"name": "strongbox", "zone": "porch", "portable": True},
        {"name": "bench", "zone": "porch", "use": {"cover": {"porch": 2}}},
        {"name": "keg", "zone": "street", "shot": {"blast": "dynamite"}},
    ],
    "objectives": [
        {"side": "law", "kind": "carry", "prop": "strongbox"},
        {"side": "outlaws", "kind": "hold", "zone": "street", "rounds": 3},
    ],
    "triggers": [{"when": {"round": 3}, "close": ["street", "corral"]}],
}
_INTO_ROUND_TWO: Orders = {
    _TRAINEE: "defend",
    "Deputy": "watch corral",
    "Rustler": ["defend", "attack Deputy"],
}
_SAMPLES: dict[RequestKind, _Sample] = {
    "turn": _Sample(_SET_PIECE, _INTO_ROUND_TWO, round=2),
    "invoke": _Sample(),
    "absorb": _Sample({"rustler.skills.guns": 6}, {"Rustler": "attack Marshal"}),
    "finish": _Sample(),
    "winded": _Sample({"marshal.start.scramble": 0}),
    "joker": _Sample({"rules.preset": "staircase", "script.cards": ["joker"]}),
    "many": _Sample({"rules.preset": "staircase", "marshal.stats.jokers": 1}),
    "standoff": _Sample(_HAS_THE_DROP),
    "react": _Sample(_HAS_THE_DROP, {_TRAINEE: "wait", "Rustler": "point"}),
    "return_fire": _Sample(
        _STANDOFF | {"rustler.pointing.target": _TRAINEE}, after={"Rustler": "shoot"}
    ),
    "challenge": _Sample(_DUEL),
    "duel": _Sample(_DUEL),
    "call": _Sample(_SHOWDOWN),
    "staredown": _Sample(_SHOWDOWN, {"Rustler": "call"}),
    "clock": _Sample(_SHOWDOWN),
    "shot": _Sample(_SHOWDOWN),
}


@cache
def _set_up(kind: RequestKind) -> Position:
    sample = _SAMPLES[kind]
    return position(
        _YARD, _TRAINEE, kind=kind, settings=sample.settings, after=sample.after, round=sample.round
    )


def every_kind_of_request(
    agent: object, *, deadline: float | None = None, deadline_once_late: float | None = None
) -> Iterator[Decision]:
    """Put one request of each kind to an agent, each in a fight of its own, and give its answers.

    A fault is reported in its decision. After a timeout, `deadline_once_late` applies, if given.
    Raises `InputError` if the agent can't be loaded.
    """
    agent = str(agent) if isinstance(agent, Path) else agent
    with only(_set_up("turn").scenario, {_TRAINEE: agent}) as lineup:
        for kind in KINDS:
            sample = _set_up(kind)
            fight = DirectedFight(sample.scenario, sample.seed, lineup, Terms(deadline=deadline))
            fast_forward(fight.encounter, sample.history)
            decision = _next_decision(fight)
            if decision.fault and decision.fault.cause == "timeout":
                deadline = deadline_once_late or deadline
            yield decision


def _next_decision(fight: DirectedFight) -> Decision:
    heard = []

    def listen(step: Step) -> None:
        actors = [request.actor for request in step.requests]
        heard.append(Decision.at(step, actors.index(_TRAINEE)))

    fight.run(listen)
    return heard[0]
