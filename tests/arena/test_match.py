"""A match: the same fight however it is put down, picked up, taken back or driven."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from zlib import crc32

import msgspec
import pytest
import trio
import trio.testing

from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.presentation import StandingOrder
from sixgun.agents.text import prompt_for
from sixgun.arena import (
    InputError,
    Match,
    StrictFault,
    Terms,
    open_scenario,
    run_fight,
    run_fight_async,
)
from sixgun.engine import Option
from sixgun.engine.log import read_log, verify
from support.corral import scenario_of

STORED = Path(__file__).parents[1] / "stored"


def whim(request):
    """A varied answer that goes by the request alone."""
    options = [each for each in request.options if each.kind not in ("surrender", "flee")]
    return Random(crc32(repr((request.view.round, request.events, options)).encode())).choice(
        options
    )


def play_out(match, policy=whim, most=10_000):
    for _ in range(most):
        if not match.pending:
            break
        match.answer(match.pending[-1], policy(match.pending[-1]))
    return match.result


def lines_of(path):
    lines = [json.loads(line) for line in Path(path).read_text().splitlines()]
    return [{key: line[key] for key in line if key != "timestamp"} for line in lines]


def standoff(**options):
    """All three choose at once, and all are the caller's."""
    seats = list(open_scenario("three-graves").sides)
    return Match.start("three-graves", seats=seats, seed=2, log="game.jsonl", **options)


class Counting:
    """He has a memory and dice of his own, which a resumed match must bring back."""

    asked = 0

    def decide(self, request):
        self.asked += 1
        options = [each for each in request.options if each.kind != "surrender"]
        return options[(self.asked + request.rng.randrange(9)) % len(options)]


class CountingAsync(Counting):
    async def decide(self, request):
        await trio.lowlevel.checkpoint()
        return Counting.decide(self, request)


@pytest.mark.parametrize(
    ("scenario", "seats", "agents"),
    [
        ("stage-robbery", ["robbers"], {}),
        ("high-noon", ["law", "outlaws"], {}),
        ("three-graves", None, {}),
        ("arena-2v2", ["north"], {"south": Counting}),
        ("arena-1v1", ["north"], {"south": CountingAsync}),
    ],
)
def test_resumed_at_every_request_it_is_the_fight_that_run_fight_gives(scenario, seats, agents):
    with Match.start(scenario, seats=seats, seed=7, agents=agents, log="whole.jsonl") as match:
        result, people = play_out(match), match.seats
    Match.start(scenario, seats=seats, seed=7, agents=agents, log="broken.jsonl").close()
    while not read_log("broken.jsonl").is_finished:
        with Match.resume("broken.jsonl", agents=agents) as match:
            match.answer(match.pending[0], whim(match.pending[0]))
    assert lines_of("broken.jsonl") == lines_of("whole.jsonl")
    casting = {**agents, **dict.fromkeys(people, whim)}
    assert run_fight(scenario, seed=7, agents=casting, log="run.jsonl") == result
    assert lines_of("run.jsonl")[1:] == lines_of("whole.jsonl")[1:]


def test_resuming_only_adds_to_the_log_and_looking_changes_nothing():
    Match.start("stage-robbery", seed=7, log="game.jsonl").close()
    log = Path("game.jsonl")
    before, inode = log.read_bytes(), log.stat().st_ino
    Match.resume(log).close()
    assert log.read_bytes() == before
    with Match.resume(log) as match:
        result = play_out(match)
    after = log.read_bytes()
    assert (after[: len(before)], log.stat().st_ino) == (before, inode)
    with Match.resume(log) as match:
        assert (match.pending, match.result) == ([], result)
    assert log.read_bytes() == after


def test_a_stale_repeated_or_illegal_answer_is_refused_and_changes_nothing():
    with standoff() as match:
        first, second, _ = match.pending
        name = match.id_of(first)
        match.answer(match.request_by_id(name), first.default)
        saved = Path("game.jsonl").read_bytes()
        for refused in (
            lambda: match.answer(first, first.default),
            lambda: match.request_by_id(name),
            lambda: match.answer(second, Option("flee")),
            lambda: match.answer(None, first.default),
        ):
            with pytest.raises(InputError):
                refused()
        assert (len(match.pending), Path("game.jsonl").read_bytes()) == (2, saved)
        second_name = match.id_of(second)
    with pytest.raises(InputError, match="closed"):
        match.answer(second, second.default)
    with Match.resume("game.jsonl") as match:
        assert match.request_by_id(second_name).actor == second.actor
        play_out(match, lambda request: request.default, most=2)
        assert not {name, second_name} & set(map(match.id_of, match.pending))


def test_a_second_writer_is_refused_even_after_the_file_is_replaced():
    with standoff() as match:
        for change in (lambda: play_out(match, most=3), match.undo):
            change()
            with pytest.raises(InputError, match="being written"):
                Match.resume("game.jsonl")
            with pytest.raises(InputError, match="being written"):
                standoff()
    with pytest.raises(InputError, match="saved game"):
        standoff()
    Match.resume("game.jsonl").close()


def test_undo_takes_back_one_decision_and_keeps_the_old_log():
    with Match.start(
        "arena-2v2", seats=["north"], seed=1, agents={"south": Counting}, log="a.jsonl"
    ) as match:
        assert not match.can_undo
        with pytest.raises(InputError, match="nothing to undo"):
            match.undo()
        play_out(match, most=3)
        earlier, old = lines_of("a.jsonl"), match.pending[0]
        play_out(match, most=1)
        later = lines_of("a.jsonl")
        match.undo()
        assert (lines_of("a.jsonl"), lines_of("a.undone-1.jsonl")) == (earlier, later)
        with pytest.raises(InputError, match="not pending"):
            match.answer(old, old.default)
        play_out(match, most=1)
        assert lines_of("a.jsonl") == later
        result = play_out(match)
        match.undo()
        assert match.result is None
        assert play_out(match) == result


def test_undo_takes_back_a_sealed_answer_first():
    with standoff() as match:
        play_out(match, most=2)
        match.undo()
        assert len(match.pending) == 2
    assert len(read_log("game.jsonl").sealed) == 1


def test_an_order_is_kept_and_a_bad_one_is_refused():
    with Match.start("high-noon", seed=3, log="game.jsonl") as match:
        assert StandingOrder("attack", "Lefty") in match.orders_on_offer("Deputy Wren")
        for who, order in [
            ("Lefty", StandingOrder("hold")),
            ("Deputy Wren", StandingOrder("dance")),
            ("Marshal Reed", StandingOrder("hold")),
            ("Deputy Wren", StandingOrder("attack", "Nobody")),
        ]:
            with pytest.raises(InputError):
                match.order(who, order)
        match.order("law", StandingOrder("hold", "corral"))
    with Match.resume("game.jsonl") as match:
        orders = {
            who: [it.order for it in match.board(who).figures if it.order]
            for who in ("law", "outlaws", None)
        }
        assert orders == {"law": ["hold corral"], "outlaws": [], None: []}
        play_out(match, lambda request: request.default)
        assert any(it.event == "moved" and it.actor == "Deputy Wren" for it in match.events)


def test_an_order_before_the_first_turn_holds_from_the_start_and_a_later_one_does_not():
    def with_scramble(name, side, scramble):
        return {"name": name, "side": side, "start": {"scramble": scramble}}

    cast = [with_scramble("Ada", "law", 9), with_scramble("Bo", "law", 1)]
    cast += [with_scramble("Cal", "gang", 2) | {"stats": {"stress_boxes": 10}}]
    scenario = scenario_of(*cast, zones=[{"name": "street"}, {"name": "barn"}])

    def bos_turns(match):
        return [
            it.action.kind for it in match.events if it.event == "declared" and it.actor == "Bo"
        ]

    with Match.start(scenario, seats=["Ada"], seed=1) as match:
        assert bos_turns(match) == ["attack"]
        match.order("Bo", StandingOrder("hold", "barn"))
        assert bos_turns(match) == ["move"]
        match.answer(match.pending[0], match.pending[0].default)
        before = bos_turns(match)
        match.order("Bo", StandingOrder("attack", "Cal"))
        assert bos_turns(match) == before


@pytest.mark.parametrize("side", ["law", "gang"])
@pytest.mark.parametrize("had_a_turn", [True, False])
def test_a_seat_that_is_given_back_loses_no_answer_and_takes_back_nothing_that_a_foe_heard(
    side, had_a_turn
):
    scrambles = {"Ada": ("law", 9), "Bo": (side, 1), "Cal": (side, 2), "Dob": ("gang", 12)}
    cast = [{"name": it, "side": a, "start": {"scramble": b}} for it, (a, b) in scrambles.items()]
    with Match.start(scenario_of(*cast), seats=["Ada", "Bo", "Cal"], seed=1) as match:
        if had_a_turn:
            match.answer(match.pending[0], match.pending[0].default)
        for change in (match.hand_over, match.take_over):
            heard = match.events[1:]
            change("Cal")
            change("Bo")
        asked = [request.actor for request in match.pending]
        if side == "gang":
            assert (asked, match.events[1:]) == (["Ada"], heard)
        else:
            assert asked == ["Cal" if had_a_turn else "Bo"]


def test_each_seat_is_told_only_what_it_may_know():
    ada = {"name": "Ada", "side": "law"}
    bart = {"name": "Bart", "side": "gang", "zone": "loft", "unseen": True}
    zones = [{"name": "street"}, {"name": "loft", "cover": 1}]
    scenario = scenario_of(ada, bart, rules={"preset": "wild"}, zones=zones)
    with Match.start(scenario, seats=["law", "gang"], seed=1) as match:
        for who, knows in (("Bart", True), ("gang", True), ("Ada", False), (None, False)):
            told = [each.text for each in match.story(who) if "Bart" in each.text]
            figures = [each.name for each in match.board(who).figures]
            assert (bool(told), "Bart" in figures) == (knows, knows)
            assert ("Bart" in prompt_for(match.briefing(match.pending[0]).shown)) == (
                match.pending[0].actor == "Bart"
            )
        assert [(each.name, each.relation) for each in match.board().figures] == [("Ada", None)]


@pytest.mark.parametrize("scenario", ["high-noon", "the-bank", "wolves"])
def test_what_a_seat_is_shown_is_plain_data_and_agrees_with_its_request(scenario):
    with Match.start(scenario, seed=5) as match:
        while match.pending:
            briefing = match.briefing(request := match.pending[0])
            assert match.board(request.actor) == briefing.board
            assert not any(deed.is_after_me for it in match.board().figures for deed in it.deeds)
            sent = json.loads(msgspec.json.encode([briefing.board, briefing.menu]))
            assert len(sent[1]["choices"]) == len(request.options)
            match.answer(request, whim(request))
        assert match.story(request.actor)[-1].text in ("You win.", "You lose.")


def test_code_is_never_brought_back_by_a_log():
    Match.start("arena-1v1", seats=["north"], agents={"south": Counting}, log="a.jsonl").close()
    with pytest.raises(InputError, match=r"Counting played .*agents="):
        Match.resume("a.jsonl")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"seats": "law"}, "a list of sides"),
        ({"seats": ["lwa"]}, "did you mean"),
        ({"seats": ["law"], "agents": {"law": "idle"}}, "both fill"),
    ],
)
def test_bad_arguments_leave_no_log(arguments, problem):
    with pytest.raises(InputError, match=problem):
        Match.start("high-noon", log="a.jsonl", **arguments)
    assert not Path("a.jsonl").exists()


def test_a_log_cut_anywhere_in_its_last_step_resumes_with_every_whole_answer():
    with Match.start("arena-1v1", seats=["north"], seed=4, log="whole.jsonl") as match:
        result = play_out(match)
    content = Path("whole.jsonl").read_bytes()
    for cut in Random(1).sample(range(content.index(b"\n"), len(content)), 12):
        Path("cut.jsonl").write_bytes(content[:cut])
        with Match.resume("cut.jsonl") as match:
            assert play_out(match) == result
        assert lines_of("cut.jsonl") == lines_of("whole.jsonl")


KILLED = """
import os, signal, sys
from sixgun.arena import Match, open_scenario

scenario = open_scenario("three-graves")

def play(moment):
    def kill_at_the_moment(frame, event, function):
        nonlocal moment
        if event.startswith("c_") and function.__name__ in ("flush", "replace", "fsync"):
            moment -= 1
            if moment < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    with Match.start(scenario, seats=list(scenario.sides), seed=2, log=f"{moment}.jsonl") as match:
        accepted = os.open(f"{moment}.accepted", os.O_CREAT | os.O_WRONLY)
        sys.setprofile(kill_at_the_moment)
        for _ in range(4):
            match.answer(match.pending[-1], match.pending[-1].default)
            os.write(accepted, b"+")
        match.undo()

for moment in range(36):
    if not os.fork():
        play(moment)
        os._exit(0)
    print(os.wait()[1])
"""


def test_a_kill_at_any_write_loses_no_answer_that_was_accepted():
    done = subprocess.run(
        [sys.executable, "-c", KILLED], capture_output=True, text=True, check=True
    )
    assert set(done.stdout.split()) == {"9", "0"}, done.stderr
    for moment in range(36):
        log, accepted = read_log(f"{moment}.jsonl"), Path(f"{moment}.accepted").stat().st_size
        kept = len(log.sealed) + sum(event.event == "decided" for event in log.events)
        assert kept in ((accepted, accepted + 1) if accepted < 4 else (4, 3))  # Then the undo.
        with Match.resume(log.path) as match:
            assert len(match.pending) == 3 - kept % 3


def test_a_failure_to_write_stops_the_match_and_leaves_the_log_whole(monkeypatch):
    def no_room(descriptor):
        raise OSError(28, "No space left on device")

    with standoff() as match:
        play_out(match, most=2)
        before = Path("game.jsonl").read_bytes()
        monkeypatch.setattr(os, "fsync", no_room)
        with pytest.raises(InputError, match="No space"):
            play_out(match, most=1)
        with pytest.raises(InputError, match="resume it"):
            match.undo()
    assert os.listdir() == ["game.jsonl"]
    assert Path("game.jsonl").read_bytes() == before


def test_a_strict_fault_stops_it_and_it_resumes_with_a_mended_bot():
    with (
        pytest.raises(StrictFault),
        Match.start(
            "arena-1v1",
            seats=["north"],
            seed=1,
            agents={"south": lambda request: None},
            terms=Terms(strict=True),
            log="a.jsonl",
        ) as match,
    ):
        play_out(match)
    with Match.resume("a.jsonl", agents={"south": "gunslinger"}) as match:
        assert play_out(match).faults == 0
    verify(read_log("a.jsonl"))


def test_unfinished_logs_of_released_versions_resume():
    logs = [
        it
        for it in map(read_log, sorted(STORED.rglob("*.jsonl")))
        if "human" in it.header.agents.values()
    ]
    logs = [log for log in logs if not log.is_finished]
    assert logs
    for log in logs:
        shutil.copyfile(log.path, "old.jsonl")
        with Match.resume("old.jsonl") as match:
            assert play_out(match, gunslinger)
        verify(read_log("old.jsonl"))


async def test_in_trio_tasks_answer_side_by_side_while_an_agent_thinks(autojump_clock):
    async def slow(request):
        await trio.sleep(2)
        return whim(request)

    async def seat(match, name):
        while not match.result:
            mine = [each for each in match.pending if each.actor == name]
            await (match.answer_async(mine[0], whim(mine[0])) if mine else trio.sleep(0.1))

    first, second, third = (each.name for each in open_scenario("three-graves").combatants)
    heard = []
    with Match.start(
        "three-graves",
        seats=[first, second],
        seed=2,
        agents={third: slow},
        listeners=[heard.append],
        play_on=False,
    ) as match:
        with pytest.raises(InputError, match="answer_async"):
            match.answer(match.pending[0], match.pending[0].default)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(seat, match, first)
            nursery.start_soon(seat, match, second)
    expected = []
    casting = dict.fromkeys((first, second, third), whim)
    await run_fight_async("three-graves", seed=2, agents=casting, listeners=[expected.append])
    assert heard[1:] == expected[1:]


async def test_a_cancelled_answer_stands_and_the_agents_go_on_later(autojump_clock):
    async def slow(request):
        await trio.sleep(2)
        return request.default

    with Match.start("high-noon", seed=1, agents={"outlaws": slow}, play_on=False) as match:
        await match.play_on_async()
        request = match.pending[0]
        with trio.move_on_after(1) as scope:
            await match.answer_async(request, request.options[0])
        assert scope.cancelled_caught
        assert match.pending == []
        await match.play_on_async()
        assert match.pending[0].kind == "staredown"


async def test_a_forecast_leaves_the_loop_free():
    with Match.start("arena-2v2", seats=["north"], seed=1) as match:
        briefing, ticks = match.briefing(match.pending[0]), 0

        async def tick():
            nonlocal ticks
            while True:
                await trio.sleep(0.001)
                ticks += 1

        async with trio.open_nursery() as nursery:
            nursery.start_soon(tick)
            menu = await briefing.forecast_async()
            nursery.cancel_scope.cancel()
    assert ticks > 1
    assert 0 <= menu.choices[0].risk.chance_to_fall <= 1
