import asyncio
import signal
import time
from pathlib import Path

import pytest
import trio
import trio.testing

from sixgun.agents.baselines import at_random
from sixgun.agents.gunslinger import gunslinger
from sixgun.agents.lineup import line_up
from sixgun.arena import run_fight, run_fight_async
from sixgun.engine import Option, StrictFault
from sixgun.engine.agent import Agent, PolicyAgent
from sixgun.engine.drivers import run_in_bulk, run_with_actors
from sixgun.engine.encounter import Encounter
from sixgun.engine.errors import Stopped
from sixgun.engine.player import Player
from sixgun.engine.terms import Terms
from support.fights import NO_OPENING, events_of, only, street

BOT_THAT_WAITS_FOR_THE_LOOP = """\
import atexit, os, time

def wait_for_the_loop(stage):
    path = os.path.join(FOLDER, stage)
    open(path, "w").close()
    while not os.path.exists(path + ".seen"):
        time.sleep(0.005)
    open(path + ".done", "w").close()

wait_for_the_loop("loading")
atexit.register(wait_for_the_loop, "exiting")

def decide(request):
    return request.default
"""


def thinking_for(seconds, policy=gunslinger):
    async def decide(request):
        await trio.sleep(seconds)
        return policy(request)

    return decide


async def fight(scenario, agents, seed=1, **terms):
    events = []
    await run_fight_async(
        scenario, seed=seed, agents=agents, terms=Terms(**terms), listeners=[events.append]
    )
    return events


def choices_of(events, actor):
    return [event.choice for event in only(events, "decided") if event.actor == actor]


async def test_each_combatant_is_a_task_of_its_own():
    tasks = {}

    def spy(request):
        tasks.setdefault(request.actor, set()).add(trio.lowlevel.current_task().name)
        return request.default

    await fight(street({"rules.max_rounds": 2}), {"law": spy, "outlaws": spy})
    assert tasks == {name: {name} for name in ("Ada", "Bart", "Hand 1", "Hand 2")}


async def test_an_answer_just_inside_the_deadline_counts(autojump_clock):
    events = await fight(street(), {"law": thinking_for(4.9)})
    assert not only(events, "fault")
    assert choices_of(events, "Ada") == choices_of(await fight(street(), {}), "Ada")


async def test_a_late_agent_gets_the_default_and_a_fault(autojump_clock):
    events = await fight(street(), {"law": thinking_for(5.1)})
    idle = choices_of(await fight(street(), {"law": "idle"}), "Ada")
    assert choices_of(events, "Ada") == idle
    faults = [(fault.actor, fault.cause) for fault in only(events, "fault")]
    assert faults == [("Ada", "timeout")] * len(idle)


async def test_a_deadline_of_zero_is_no_deadline(autojump_clock):
    assert not only(await fight(street(), {"law": thinking_for(10_000)}, deadline=0), "fault")


async def test_simultaneous_requests_share_one_deadline(autojump_clock):
    asked_at = []

    async def slow(request):
        asked_at.append(trio.current_time())
        await trio.sleep_forever()

    await fight(street({"rules.max_rounds": 1}), {"Ada": slow, "Bart": slow}, deadline=2)
    assert asked_at[:4] == [0, 0, 2, 2]


async def test_answers_stay_sealed_until_all_are_in(autojump_clock):
    async def first_look(bart_calls):
        seen = []

        async def ada(request):
            await trio.sleep(1)  # Bart has long since answered.
            seen.append((request.events, request.view))
            return request.default

        def bart(request):
            return request.options[0] if bart_calls else request.default

        await fight(street({"rules.max_rounds": 1}), {"Ada": ada, "Bart": bart})
        return seen[0]

    assert await first_look(True) == await first_look(False)


async def test_a_late_answer_is_never_taken_for_the_next_request(autojump_clock):
    late_once = iter([True])

    async def stubborn(request):
        if next(late_once, False):
            with trio.CancelScope(shield=True):
                await trio.sleep(7)
            return request.options[0]
        return request.default

    events = await fight(street(), {"law": stubborn})
    assert [fault.cause for fault in only(events, "fault")] == ["timeout"]
    assert choices_of(events, "Ada") == choices_of(await fight(street(), {"law": "idle"}), "Ada")


async def test_a_synchronous_overrun_is_late_and_makes_nobody_else_late(autojump_clock):
    def hog(request):
        autojump_clock.jump(60)
        return request.options[0]

    for seed in range(10):  # Either task may be run first.
        events = await fight(street(), {"Ada": hog, "Bart": thinking_for(4)}, seed)
        assert {(each.actor, each.cause) for each in only(events, "fault")} == {("Ada", "timeout")}


async def test_a_blocking_agent_makes_nobody_late_in_another_fight(autojump_clock):
    async def hog(request):
        await trio.sleep(1)
        autojump_clock.jump(60)
        return request.default

    logs = {}

    async def play(name, agent):
        logs[name] = await fight(street(), {"Ada": agent})

    async with trio.open_nursery() as nursery:
        nursery.start_soon(play, "hog", hog)
        nursery.start_soon(play, "patient", thinking_for(4))
    assert only(logs["hog"], "fault")
    assert not only(logs["patient"], "fault")


@pytest.mark.parametrize("waits", [False, True])
def test_a_function_that_overruns_is_late_and_the_callers_alarm_is_left_alone(waits):
    rings = []

    def dawdle(request):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        time.sleep(0.3)
        return request.options[0]

    async def dawdle_later(request):
        return dawdle(request)

    agents = {"law": dawdle_later if waits else dawdle, "outlaws": "idle"}
    before = signal.signal(signal.SIGALRM, lambda *_: rings.append("the caller's"))
    try:
        events = events_of(street(), agents=agents, terms=Terms(deadline=0.05, max_faults=1))
    finally:
        signal.signal(signal.SIGALRM, before)
    assert [(each.actor, each.cause) for each in only(events, "fault")] == [("Ada", "timeout")]
    assert rings == ["the caller's"]


def test_a_failure_of_our_own_code_is_nobodys_fault():
    def out_of_memory(request):
        raise MemoryError

    with pytest.raises(MemoryError):
        run_fight(street(), agents={"law": PolicyAgent("ours", out_of_memory, trusted=True)})


def crash(request):
    raise ValueError("out of beans")


async def exit_in_a_nursery(request):
    async with trio.open_nursery():
        exit(4)


def cancel_as_asyncio_does(request):
    raise asyncio.CancelledError


@pytest.mark.parametrize(
    ("agent", "cause", "detail"),
    [
        (crash, "crash", "ValueError: out of beans"),
        (lambda request: exit(3), "crash", "SystemExit: 3"),
        (exit_in_a_nursery, "crash", "SystemExit: 4"),
        (cancel_as_asyncio_does, "crash", "CancelledError"),
        (lambda request: None, "illegal", "answered None"),
        (lambda request: 0, "illegal", "answered 0"),
        (lambda request: Option("attack", target="Nobody"), "illegal", "Nobody"),
    ],
)
def test_a_faulty_agent_gets_the_default_and_the_fight_goes_on(agent, cause, detail):
    events = events_of(street(), agents={"law": agent})
    fault = only(events, "fault")[0]
    assert (fault.actor, fault.cause) == ("Ada", cause)
    assert detail in fault.detail
    idle = events_of(street(), agents={"law": "idle"})
    assert only(events, "attack") == only(idle, "attack")
    assert events[-1].faults == len(only(events, "fault"))


def test_a_seat_surrenders_at_its_nth_fault():
    result = run_fight(street(), seed=1, agents={"law": crash}, terms=Terms(max_faults=3))
    assert (result.winner, result.faults) == ("outlaws", 3)
    assert result.combatants["Ada"].status == "surrendered"


def test_a_forfeited_seat_is_asked_nothing_more():
    events = events_of(street(), agents={"Bart": crash}, terms=Terms(max_faults=1))
    assert len(only(events, "fault")) == 1
    assert events[-1].combatants["Bart"].status == "surrendered"
    assert only(events, "attack")


def test_strict_stops_at_the_first_fault_with_its_traceback():
    with pytest.raises(StrictFault, match=r"(?s)Ada.*in crash.*out of beans"):
        run_fight(street(), seed=1, agents={"law": crash}, terms=Terms(strict=True))


@pytest.mark.parametrize("stop", [KeyboardInterrupt, Stopped])
def test_an_interruption_comes_out_bare_and_ends_the_log(stop):
    def leave(request):
        raise stop

    events = []
    with pytest.raises(stop):
        run_fight(street(), seed=1, agents={"Hand": leave}, listeners=[events.append])
    assert (events[-1].event, events[-1].reason) == ("encounter_ended", "interrupted")


async def test_cancelling_a_fight_leaves_no_task_behind(autojump_clock):
    scenario, events = street(), []
    # Loaded first, since this clock would jump while a thread did it.
    with line_up(scenario, {"law": thinking_for(2)}) as agents, trio.move_on_after(3) as scope:
        await run_fight_async(scenario, agents=agents, listeners=[events.append])
    assert scope.cancelled_caught
    assert only(events, "decided")
    assert events[-1].reason == "interrupted"
    assert not {"Ada", "Bart"} & set(task_names(trio.lowlevel.current_root_task()))


async def test_a_failure_while_the_fight_is_being_cancelled_is_not_lost(autojump_clock):
    async def fail_to_tidy_up(request):
        try:
            await trio.sleep_forever()
        finally:
            with trio.CancelScope(shield=True):
                await trio.sleep(1)
            raise OSError("ours")

    scenario = street(NO_OPENING)
    ours = PolicyAgent("ours", fail_to_tidy_up, trusted=True)
    with (
        line_up(scenario, dict.fromkeys(scenario.sides, ours)) as agents,
        pytest.raises(OSError, match="ours"),
        trio.move_on_after(3),
    ):
        await run_fight_async(scenario, seed=1, agents=agents)


async def test_the_loop_runs_while_a_bot_loads_and_while_it_exits():
    Path("bot.py").write_text(f"FOLDER = {str(Path.cwd())!r}\n" + BOT_THAT_WAITS_FOR_THE_LOOP)

    async def answer(*stages):
        for stage in stages:
            while not Path(stage).exists():
                await trio.sleep(0.005)
            Path(f"{stage}.seen").touch()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(answer, "loading", "exiting")
        result = await run_fight_async(street(), agents={"law": "bot.py"}, terms=Terms(deadline=60))
        nursery.cancel_scope.cancel()
    assert result.faults == 0
    assert Path("loading.done").exists()
    assert Path("exiting.done").exists()


def task_names(task):
    yield task.name
    for nursery in task.child_nurseries:
        for child in nursery.child_tasks:
            yield from task_names(child)


async def test_many_fights_side_by_side_are_the_fights_that_they_are_alone(autojump_clock):
    scenario, together = street(), {}
    agents = {"law": thinking_for(1, at_random), "outlaws": thinking_for(0.3, at_random)}

    async def play(seed):
        together[seed] = await fight(scenario, agents, seed)

    async with trio.open_nursery() as nursery:
        for seed in range(8):
            nursery.start_soon(play, seed)
    for seed, events in together.items():
        alone = await fight(scenario, {"law": "random", "outlaws": "random"}, seed)
        assert events[1:] == alone[1:]


async def test_seats_that_share_a_resource_are_asked_in_turn_each_on_its_own_clock(autojump_clock):
    asked = []

    class Keyboard(Agent):
        def sit(self, place):
            async def decide(request):
                asked.append((request.actor, trio.current_time()))
                await trio.sleep(4)
                return request.default

            return Player(decide, waits=True, resource=self)

    keyboard = Keyboard("keyboard")
    events = await fight(street({"rules.max_rounds": 1}), {"Ada": keyboard, "Bart": keyboard})
    assert asked[:4] == [("Ada", 0), ("Bart", 4), ("Ada", 8), ("Bart", 12)]
    assert not only(events, "fault")


@pytest.mark.parametrize("preset", ["frontier", "farwest", "wild", "staircase"])
def test_the_bulk_loop_and_the_arbiter_give_the_same_events(preset):
    def erratic(request):
        return None if request.rng.random() < 0.1 else at_random(request)

    scenario = street({"rules.preset": preset, **NO_OPENING})
    with line_up(scenario, {"law": erratic}) as lineup:
        for seed in range(5):
            bulk, actors = [], []
            run_in_bulk(Encounter(scenario, seed, lineup, listeners=[bulk.append]))
            run_with_actors(Encounter(scenario, seed, lineup, listeners=[actors.append]))
            assert bulk == actors
            assert run_in_bulk(Encounter(scenario, seed, lineup)) == bulk[-1]
