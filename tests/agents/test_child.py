"""Programs: the protocol, the life of a process, and each way of going wrong."""

import json
import os
import signal
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import trio
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sixgun.agents.child import command_agent
from sixgun.agents.child.stderr import MAX_RELAYED_BYTES
from sixgun.arena import run_fight, run_fight_async
from sixgun.engine import InputError
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import verify
from sixgun.engine.terms import Terms
from support.fights import NO_OPENING, events_of, only, street, street_file
from support.programs import eventually, pids, program, running

PATIENT, HASTY = Terms(deadline=60), Terms(deadline=0.2)
SEED = 7_654_321_987


@pytest.fixture(autouse=True)
def _ample_time_and_nothing_left_running(monkeypatch):
    monkeypatch.setattr("sixgun.agents.child.program.READY_SECONDS", 60)
    yield
    assert running() == []


def short(rounds=3):
    return street(NO_OPENING | {"rules.max_rounds": rounds})


def fight(agent, terms=PATIENT, rounds=3, seed=1):
    """A fight in which the law is this agent, and everybody lives to the end."""
    return events_of(short(rounds), seed, agents={"law": agent, "outlaws": "idle"}, terms=terms)


def faults(agent, terms=PATIENT, **options):
    events = fight(agent, terms, **options)
    assert events[-1].reason == "max_rounds"
    return only(events, "fault")


def heard(pid):
    return [json.loads(line) for line in Path(f"heard-{pid}").read_text("utf-8").splitlines()]


def test_what_a_program_is_sent():
    views = []

    def spy(request):
        views.append((request.actor, request.view, request.options, request.events))
        return request.default

    run_fight(short(), seed=SEED, agents={"law": "idle", "outlaws": spy})
    bot = program(at_start="open('world', 'w').write(repr((sys.argv, os.environ)))")
    run_fight(short(), seed=SEED, agents={"law": "idle", "outlaws": bot}, terms=PATIENT)
    (pid,) = pids()  # One process for the side's three seats.
    hello, start, *requests, end = heard(pid)
    assert hello == {"type": "hello", "protocol": 1}
    assert start == {"type": "start", "side": "outlaws", "seed": start["seed"], "logged": False}
    assert end == {"type": "end", "winner": None}
    assert str(SEED) not in Path(f"heard-{pid}").read_text() + Path("world").read_text()
    assert {request["deadline"] for request in requests} == {60}
    for request, (actor, view, options, events) in zip(requests, views, strict=True):
        assert request["actor"] == request["view"]["me"]["name"] == actor
        assert [each["event"] for each in request["events"]] == [each.event for each in events]
        for sent, option in zip(request["options"], options, strict=True):
            assert sent["kind"] == option.kind
            assert sent.get("chance", 0) == view.chance(option)
            assert "chance" in sent or option.kind != "attack"


def requests_to(wants):
    """All that one process is asked, over fights on both sides and in two scenarios."""
    with closing(command_agent(program(wants=wants))) as agent:
        for side, rival in (("outlaws", "law"), ("law", "outlaws")):
            run_fight(short(), seed=1, agents={side: agent, rival: "random"}, terms=PATIENT)
        run_fight("contest-strongbox", seed=1, agents={"north": agent}, terms=PATIENT)
    return [message for message in heard(pids()[-1]) if message["type"] == "request"]


def test_the_changes_add_up_to_the_whole_view():
    view, portraits = {}, {}
    wholes, changes = requests_to({}), requests_to({"view": "changes"})
    assert len(json.dumps(changes)) < len(json.dumps(wholes)) / 2
    for whole, request in zip(wholes, changes, strict=True):
        for name, changed in request["view"].pop("portraits").items():
            portraits.setdefault(name, {}).update(changed)
        view.update(request["view"])
        groups = {key: [portraits[name] for name in view[key]] for key in ("allies", "enemies")}
        assert request | {"view": view | groups | {"me": portraits[view["me"]]}} == whole


def test_a_program_can_do_without_the_view_the_events_and_the_chances():
    requests = requests_to({"view": "none", "events": False, "chances": False})
    assert {key for request in requests for key in request}.isdisjoint({"view", "events"})
    options = [option for request in requests for option in request["options"]]
    assert {"chance" in option for option in options if option["kind"] == "attack"} == {False}


def test_a_ready_that_asks_for_what_there_is_not_is_told_what_there_is():
    fault, *_ = faults(program(wants={"view": "deltas"}))
    assert fault.cause == "illegal"
    assert "deltas" in fault.detail
    assert '"changes"' in fault.detail


def test_a_process_serves_many_fights_and_its_seed_follows_the_fights():
    with closing(command_agent(program())) as agent:
        for seed in (1, 2, 1):
            assert faults(agent, seed=seed) == []
    (pid,) = pids()
    ids = [message["id"] for message in heard(pid) if message["type"] == "request"]
    assert len(ids) == len(set(ids)) > 3
    first, second, third = [message["seed"] for message in heard(pid) if "seed" in message]
    assert first == third != second


def test_closing_an_agent_gives_it_fresh_processes():
    with closing(command_agent(program())) as agent:
        fight(agent)
        agent.close()
        assert running() == []
        assert faults(agent) == []
    assert len(pids()) == 2


async def test_each_side_of_each_fight_side_by_side_has_a_process_to_itself():
    scenario, results = short(), []

    async def play(agent):
        agents = {"law": agent, "outlaws": agent}
        results.append(await run_fight_async(scenario, seed=1, agents=agents, terms=PATIENT))

    with closing(command_agent(program())) as agent:
        async with trio.open_nursery() as nursery:
            for _ in range(2):
                nursery.start_soon(play, agent)
    assert [result.faults for result in results] == [0, 0]
    for pid in pids():
        side = None
        for message in heard(pid):
            if message["type"] == "start":
                assert side is None
                side = message["side"]
            elif message["type"] == "request":
                assert message["view"]["me"]["side"] == side
            elif message["type"] == "end":
                side = None


@pytest.mark.parametrize(
    ("why", "notes"), [("'sí'", ("sí",)), ("['a', 2]", ("a", "2")), ("None", ())]
)
def test_why_goes_into_the_log(why, notes):
    events = fight(program(f"send(id=id, choice=default, why={why}); continue"))
    assert {each.notes for each in only(events, "decided") if each.actor == "Ada"} == {notes}


@pytest.mark.parametrize(
    "code",
    [
        {"at_start": "print('Starting up...'); print('{}')"},
        {"at_start": "sys.stdout.reconfigure(encoding='utf-8-sig', newline='\\r\\n')"},
        {"when_asked": "print(); print('  ')"},
        {"when_asked": "send(id=id, choice=default, mood='calm')"},
        {"when_asked": "send(id=id, choice=default, why='x' * 900_000); continue"},
        {"when_asked": "send(id=float(id), choice=float(default)); continue"},
        {"when_asked": "send(id=id, choice=default, why='ha \\ud83d', fault=None); continue"},
    ],
    ids=[
        "banner",
        "bom and crlf",
        "blank lines",
        "answers twice",
        "long reason",
        "6.0",
        "half an emoji",
    ],
)
def test_harmless_habits_are_no_faults(code):
    assert faults(program(**code)) == []


def test_a_second_answer_is_not_taken_for_the_next_request():
    bot = program("send(id=id, choice=default); default = len(message['options']) - 1")
    assert fight(bot)[-1] == fight("idle")[-1]


@pytest.mark.parametrize(
    ("slip", "detail"),
    [
        ("print('howdy')", "it sent 'howdy'"),
        ("os.write(1, b'\\xff\\xfe\\x1b[2J\\n')", "print anything else to standard error"),
        ("print('[' * 100_000)", "it sent '[[["),
        ("print('x' * 20_000_000)", "longer than the limit of 1 MB"),
        ("send(id=id + 50, choice=0); continue", "the id 51, and the request's is 1"),
        ("send(id=str(id), choice=0); continue", "got `str`"),
        ("send(id=id); continue", "its choice is missing"),
        ("send(id=id, choice=-1); continue", "its choice is -1"),
        ("send(id=id, choice=len(message['options'])); continue", "must be an index"),
        ("send(id=id, choice=0.5); continue", "its choice is 0.5"),
        ("send(id=id, choice=True); continue", "its choice is true"),
    ],
)
def test_one_bad_line_is_one_illegal_answer(slip, detail):
    (fault,) = faults(program(f"if asked == 1: {slip}"))
    assert fault.cause == "illegal"
    assert detail in fault.detail


def test_a_late_answer_is_never_taken_for_a_later_request():
    bot = program("""
        if asked == 1:
            continue
        send(id=1, choice=len(message["options"]) - 1)
    """)
    events = fight(bot, Terms(deadline=1))
    assert {fault.cause for fault in only(events, "fault")} == {"timeout"}
    assert not only(events, "surrendered")


def test_a_hung_program_times_out_and_is_replaced_for_the_next_fight():
    bot = program(
        "while len(open('pids').readlines()) == 1: time.sleep(1000)",
        at_start="signal.signal(signal.SIGTERM, signal.SIG_IGN); print('hmm', file=sys.stderr)",
    )
    with closing(command_agent(bot)) as agent:
        found = faults(agent, HASTY)
        assert {fault.cause for fault in found} == {"timeout"}
        assert found[-1].detail.endswith("hmm")
        assert faults(agent) == []
        assert running() == pids()[1:]


def test_a_program_that_never_reads_cannot_block_the_fight():
    found = faults(program(when_ready="time.sleep(1000)"), Terms(deadline=0.01), rounds=30)
    assert {fault.cause for fault in found} == {"timeout"}
    assert "not reading its standard input" in found[-1].detail


def test_a_request_larger_than_a_pipe_gets_through():
    crowd = street(NO_OPENING | {"hand.count": 90, "rules.max_rounds": 1})
    agents = {"law": program(), "outlaws": "idle"}
    assert run_fight(crowd, seed=1, agents=agents, terms=PATIENT).faults == 0
    assert max(len(json.dumps(message)) for message in heard(pids()[0])) > 80_000


@pytest.mark.parametrize(
    ("flood", "cause"),
    [("b'junk\\n' * 999", "illegal"), ("b'x' * 99_999", "illegal"), ("b'\\n' * 999", "timeout")],
)
def test_a_flood_on_standard_output(flood, cause):
    found = faults(program(f"while True: os.write(1, {flood})"), Terms(deadline=0.5), rounds=2)
    assert found[-1].cause == cause


def test_a_flood_on_standard_error_is_passed_on_as_text_up_to_a_limit(capsys):
    assert faults(program("os.write(2, b'\\x1b[2J\\xff' + b'.' * 2_000_000)")) == []
    shown = capsys.readouterr().err
    assert shown.startswith("\\x1b[2J\\xff...")
    assert shown.endswith("the rest is not shown\n")
    assert len(shown) < MAX_RELAYED_BYTES + 1000


def test_standard_error_can_be_kept_whole():
    kept = []
    bot = program(at_start="os.write(2, b'.' * 500_000)", at_end="os.write(2, b'bye')")
    with closing(command_agent(bot, on_stderr=kept.append)) as agent:
        fight(agent)
    assert b"".join(kept) == b"." * 500_000 + b"bye"


@pytest.mark.parametrize(
    ("death", "detail"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("sys.exit(3)", "exited with status 3"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "killed by signal 9"),
        ("own_up(subprocess.Popen(['sleep', '1000']).pid); os._exit(0)", "exited with status 0"),
        ("os.close(1); time.sleep(1000)", "its output ended"),
    ],
)
def test_one_that_dies_is_restarted_for_the_next_fight(death, detail):
    bot = program(f"if asked == 2 and not os.path.exists('died'): open('died', 'w'); {death}")
    with closing(command_agent(bot)) as agent:
        events = fight(agent)
        asked = [each for each in only(events, "decided") if each.actor == "Ada"]
        found = only(events, "fault")
        assert [fault.cause for fault in found] == ["crash"] * (len(asked) - 1)
        assert detail in found[0].detail
        assert faults(agent) == []


def test_one_that_cannot_start_says_why():
    found = faults(program(at_start="sys.exit('no weights')"))
    assert {fault.cause for fault in found} == {"crash"}
    assert "before it said ready" in found[0].detail
    assert found[0].detail.endswith("no weights")
    assert len(pids()) == 1


def test_a_script_with_a_bad_first_line_says_so():
    Path("bot.sh").write_bytes(b"#!/bin/sh\r\n")
    os.chmod("bot.sh", 0o755)
    assert "check its #! line" in faults("cmd:./bot.sh")[0].detail


def test_one_that_never_says_ready_costs_one_wait(monkeypatch):
    monkeypatch.setattr("sixgun.agents.child.program.READY_SECONDS", 0.5)
    printed = []
    with closing(
        command_agent("cmd:sh -c 'echo up >&2; sleep 1000'", on_stderr=printed.append)
    ) as agent:
        found = faults(agent) + faults(agent)
    assert {fault.cause for fault in found} == {"timeout"}
    assert '{"type": "ready"}' in found[-1].detail
    assert printed == [b"up\n"]


def test_starting_is_off_the_requests_clock():
    assert faults(program(at_start="time.sleep(2.2)"), Terms(deadline=2), rounds=1) == []


LITTER = """
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    own_up(subprocess.Popen(["sleep", "1000"]).pid)
    own_up(subprocess.Popen(["sleep", "1000"], start_new_session=sys.platform == "linux").pid)
"""


def test_one_that_will_not_leave_is_killed_with_its_children():
    assert faults(program(at_start=LITTER, at_end="time.sleep(1000)")) == []
    assert len(pids()) == 3
    assert running() == []


@pytest.mark.parametrize(
    ("number", "statuses"),
    [(signal.SIGINT, [130]), (signal.SIGTERM, [-15, 130, 143]), (signal.SIGKILL, [-9])],
)
def test_nothing_outlives_the_command(sixgun, number, statuses):
    bot = program("open('asked', 'w'); time.sleep(1000)", at_start=LITTER)
    argv = [*sixgun.argv, "run", street_file(), "--agent", f"law={bot}", "--deadline", "0"]
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
        eventually(Path("asked").exists)
        command.send_signal(number)
        assert b"Traceback" not in command.communicate(timeout=60)[1]
    assert command.returncode in statuses
    assert len(pids()) == 3
    eventually(lambda: not running())


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("cmd:no-such-program-anywhere", "there is no such command"),
        ("cmd: ", "expected a command"),
        ("cmd:python 'bot.py", "no closing quotation"),
        ("cmd:./street.toml", "not executable"),
    ],
)
def test_a_command_that_cannot_run_is_bad_input(reference, message):
    street_file()
    with pytest.raises(InputError, match=message):
        command_agent(reference)


def test_it_runs_in_the_folder_given():
    bot = program()
    Path("elsewhere").mkdir()
    Path("odd program.py").rename("elsewhere/odd program.py")
    with closing(command_agent(bot, cwd="elsewhere")) as agent:
        assert faults(agent) == []
    assert Path("elsewhere/pids").exists()


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("cause"), inner),
    max_leaves=3,
)
_REPLIES = st.fixed_dictionaries(
    {"id": st.just("ID") | _VALUES},
    optional={"choice": st.integers(-1, 3) | _VALUES, "why": _VALUES, "fault": _VALUES},
)
_LINES = st.binary(max_size=20) | (_REPLIES | _VALUES).map(lambda each: json.dumps(each).encode())
_MIMIC = """
    lines = json.load(open("lines"))
    line = bytes.fromhex(lines[asked % len(lines)]).replace(b'"ID"', b"%d" % id)
    os.write(1, line + b"\\n")
"""


def test_no_reply_can_break_a_fight_or_its_log():

    @settings(suppress_health_check=[HealthCheck.too_slow], max_examples=40)
    @given(st.lists(_LINES, min_size=1, max_size=6))
    def check(lines):
        Path("lines.new").write_text(json.dumps([line.hex() for line in lines]))
        Path("lines.new").replace("lines")
        agents = {"law": agent, "outlaws": "idle"}
        run_fight(scenario, seed=1, agents=agents, terms=PATIENT, log="fight.jsonl")
        log = read_log(Path("fight.jsonl"))
        assert {fault.cause for fault in only(log.events, "fault")} <= {"illegal"}
        assert log.is_finished
        assert not verify(log)

    scenario = short(6)
    with closing(command_agent(program(_MIMIC))) as agent:
        check()
