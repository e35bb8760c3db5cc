"""Objectives, props, triggers and held shots, at the far end of the protocol."""

import json
from pathlib import Path
from random import Random

import msgspec
import pytest

from sixgun.agents.child.protocol import Asked, Ready, as_line
from sixgun.agents.child.rebuild import RequestReader
from sixgun.agents.child.requests import RequestWriter
from sixgun.agents.testing import position
from sixgun.engine.game import Game
from sixgun.engine.loading.scenario import parse_scenario
from support.brawls import RULESETS, all_in, any_legal, brawl, label, play_out

SETTINGS = {
    "props": [
        {"name": "box", "zone": "wagon", "portable": True},
        {"name": "table", "zone": "wagon", "use": {"cover": {"wagon": 2}}},
        {"name": "keg", "zone": "street", "shot": {"blast": "dynamite"}},
        {"name": "bell", "zone": "street", "shot": {"say": "Clang."}},
    ],
    "objectives": [{"side": "outlaws", "kind": "carry", "prop": "box"}],
    "triggers": [{"when": {"round": 9}, "cover": {"jail": 0}}],
}


class Connection:
    def __init__(self):
        self.writer, self.reader = RequestWriter(Ready(view="changes")), RequestReader()

    def carry(self, request):
        asked = msgspec.json.decode(as_line(self.writer.message(1, request)), type=Asked)
        return self.reader.request(asked, Random(0), None)


def received(request):
    return Connection().carry(request)


def put_to(bot):
    position("test-street", "rustler", settings=SETTINGS).ask(bot)


@pytest.mark.parametrize("rules", RULESETS, ids=label)
def test_a_request_arrives_whole_and_forks_alike(rules):
    connection, rng = Connection(), Random(1)

    def compare(request):
        arrived = connection.carry(request)
        if rng.random() < 0.7:  # Changes pile up while a bot reads no view.
            assert all_in(arrived) == all_in(request)
        return any_legal(request)

    for seed in range(4):
        play_out(
            Game.start(parse_scenario(brawl(Random(seed), rules | {"max_rounds": 4})), seed),
            compare,
        )


def test_effects_arrive_read_only():
    views = []
    put_to(lambda request: views.append(received(request).view) or request.default)
    (view,) = views
    for effects in (view.props[1].use, view.props[2].shot, view.triggers[0]):
        with pytest.raises(TypeError, match="read-only"):
            effects.cover["jail"] = 1


def test_only_a_blast_that_catches_somebody_is_quoted():
    sent = []

    def bot(request):
        sent.extend(json.loads(as_line(RequestWriter(Ready()).message(1, request)))["options"])
        return request.default

    put_to(bot)
    new = [option for option in sent if "prop" in option or option["kind"] == "watch"]
    assert {option["kind"] for option in new} == {"watch", "take", "use", "shoot_at"}
    assert [option["prop"] for option in new if "chance" in option] == ["keg"]


def test_a_bot_in_its_own_process_finds_the_way_to_win_by_forking():
    Path("planner.py").write_text(
        """
from random import Random

def decide(request):
    for option in request.options:
        future = request.fork(Random(1))
        future.answer([option])
        while future.pending and future.round < 3:
            future.answer([flee_or_wait(each) for each in future.pending])
        if future.winner == request.view.me.side:
            return option
    return request.default

def flee_or_wait(request):
    return next((it for it in request.options if it.kind == "flee"), request.default)
"""
    )
    spot = position("test-street", "rustler", settings=SETTINGS, after={"law": "reload"})
    assert spot.ask("planner.py", deadline=60).does("take box")
