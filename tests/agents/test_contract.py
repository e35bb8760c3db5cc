"""Every kind of agent gives a legal answer to every kind of request."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from sixgun.agents.built_ins import BUILT_INS
from sixgun.agents.catalogue import load_agent
from sixgun.agents.child import hosted_agent
from sixgun.agents.testing import every_kind_of_request
from sixgun.engine.loading.files import bundled
from sixgun.engine.option_kinds import RequestKind
from sixgun.engine.terms import Terms
from support.fights import events_of, only, street
from support.programs import EXAMPLES, python_command

KINDS = list(get_args(RequestKind))
BOTS = """
import trio

def plain(request):
    request.note(request.view.me.name)
    return request.options[0]

async def waiting(request):
    await trio.sleep(0)
    return plain(request)

class Plain:
    def decide(self, request):
        return plain(request)

class Waiting:
    async def decide(self, request):
        return await waiting(request)
"""
PYTHON_BOTS = [f"bots.py:{name}" for name in ("plain", "waiting", "Plain", "Waiting")]
PYTHON_BOTS += ["contract_bots:Plain", str(EXAMPLES / "bot.py")]
PROGRAMS = [
    python_command(EXAMPLES / "program.py"),
    pytest.param(
        f"cmd:node '{EXAMPLES / 'program.js'}'",
        marks=pytest.mark.skipif(not shutil.which("node"), reason="node is not on the PATH"),
    ),
]
IN_PROCESS = [*sorted(BUILT_INS.keys() - {"human", "search"}), "search:8", *bundled("tactics")]


def short_name(reference):
    return reference.rpartition("/")[2]


def keeps_the_contract(agent):
    with closing(agent):
        decisions = list(every_kind_of_request(agent, deadline=60))
    assert [decision.kind for decision in decisions] == KINDS
    for decision in decisions:
        assert decision.fault is None
        assert decision.choice in decision.options
        assert decision.notes


@pytest.fixture(autouse=True)
def _bots(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for name in ("bots.py", "contract_bots.py"):
        Path(name).write_text(BOTS)


@pytest.mark.parametrize("reference", [*IN_PROCESS, *PYTHON_BOTS, *PROGRAMS], ids=short_name)
def test_an_agent(reference):
    keeps_the_contract(load_agent(reference))


@pytest.mark.parametrize("reference", PYTHON_BOTS, ids=short_name)
def test_a_hosted_bot(reference):
    keeps_the_contract(hosted_agent(reference))


def test_a_person_on_piped_input():
    code = """if True:
        import json
        from sixgun.agents.testing import every_kind_of_request
        answers = [
            (each.kind, each.fault, each.options.index(each.choice) + 1, each.notes)
            for each in every_kind_of_request("human")
        ]
        open("answers.json", "w").write(json.dumps(answers))
    """
    lines = "2\n" * len(KINDS)
    subprocess.run([sys.executable, "-c", code], input=lines, text=True, check=True, timeout=120)
    answers = json.loads(Path("answers.json").read_text())
    assert [(kind, fault) for kind, fault, _, _ in answers] == [(kind, None) for kind in KINDS]
    # A question that makes no difference is answered for him, with a note to say so.
    typed = [number for _, _, number, notes in answers if not notes]
    assert set(typed) == {2}
    assert len(typed) > len(KINDS) / 2


@pytest.mark.parametrize("program", PROGRAMS, ids=short_name)
def test_the_examples_all_play_the_same_fight(program):
    def choices(agent):
        agents = {"law": agent, "outlaws": agent}
        events = events_of(street(), agents=agents, terms=Terms(deadline=60, strict=True))
        return [(each.actor, each.choice) for each in only(events, "decided")]

    assert choices(program) == choices(str(EXAMPLES / "bot.py"))
