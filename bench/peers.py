"""Measure peer game engines in decisions per second, to set beside sixgun's figures.

A decision is one uniformly random choice by a player among its legal options; chance
events are not decisions. Install the peers with `pip install -r peers.txt`.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

SLICES = 3
BATCH = 1000  # Decisions between clock readings, enough to hide the clock's own cost.
PELITA_TEAM = "from pelita.player import random_player as move\nTEAM_NAME = 'random'\n"

# Yields batches to time, each returning its decision count. The rest is untimed set-up.
Batches = Generator[Callable[[], int], None, None]


def openspiel_play(name: str) -> Batches:
    import open_spiel.python.games.kuhn_poker  # noqa: F401 (registers the game)
    import pyspiel

    game = pyspiel.load_game(name)
    players, chance = range(game.num_players()), int(pyspiel.PlayerId.CHANCE)

    def decide(state: Any, player: int) -> Any:
        state.observation_tensor(player)
        return random.choice(state.legal_actions(player))

    def play() -> int:
        decisions = 0
        while decisions < BATCH:
            state = game.new_initial_state()
            while not state.is_terminal():
                player = state.current_player()
                if player >= 0:
                    state.apply_action(decide(state, player))
                    decisions += 1
                elif player == chance:  # Outcomes are equally likely in both games.
                    state.apply_action(random.choice(state.chance_outcomes())[0])
                else:
                    state.apply_actions([decide(state, each) for each in players])
                    decisions += len(players)
        return decisions

    while True:
        yield play


def pettingzoo_play() -> Batches:
    import pettingzoo

    env = pettingzoo.make("aec", "classic/rps-v2")
    actions = range(env.action_space(env.possible_agents[0]).n)

    def play() -> int:
        decisions = 0
        while decisions < BATCH:
            env.reset()
            for _agent in env.agent_iter():
                _observation, _reward, terminated, truncated, _info = env.last()
                finished = terminated or truncated
                env.step(None if finished else random.choice(actions))
                decisions += not finished
        return decisions

    while True:
        yield play


def catanatron_play() -> Batches:
    from catanatron import Color, Game, RandomPlayer

    def play(game: Any) -> int:
        game.play()
        return len(game.state.actions)

    while True:
        yield partial(play, Game([RandomPlayer(color) for color in Color]))


def pelita_play(*, in_process: bool) -> Batches:
    from pelita.game import play_turn, setup_game
    from pelita.maze_generator import generate_maze
    from pelita.player import random_player

    state: dict[str, Any]

    def play(turns: int) -> int:
        nonlocal state
        played = 0
        while played < turns and not state["gameover"]:
            state = play_turn(state, raise_bot_exceptions=True)
            played += 1
        return played

    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "random_team.py")
        module.write_text(PELITA_TEAM)
        # Given a path, pelita runs the team in a child process over a loopback socket.
        teams = [random_player if in_process else str(module)] * 2
        while True:
            state = setup_game(teams, layout_dict=generate_maze(), print_result=False)
            if state["gameover"]:
                raise RuntimeError(f"pelita did not start: {state['fatal_errors']}")
            try:
                yield partial(play, len(state["bots"]) * state["max_rounds"] - 1)
            finally:
                play(1)  # Untimed: the last turn waits for the children to exit.


def trio_round_trips() -> Batches:
    import trio

    async def echo(requests: Any, replies: Any) -> None:
        async for request in requests:
            replies.send_nowait(request)

    async def ask(count: int) -> int:
        send_request, requests = trio.open_memory_channel[None](1)
        send_reply, replies = trio.open_memory_channel[None](1)
        async with trio.open_nursery() as nursery, send_request:
            nursery.start_soon(echo, requests, send_reply)
            for _ in range(count):
                with trio.move_on_after(1):
                    send_request.send_nowait(None)
                    await replies.receive()
        return count

    while True:
        yield partial(trio.run, ask, 5 * BATCH)


class Peer(NamedTuple):
    package: str
    batches: Callable[[], Batches]
    work: str
    clock: Callable[[], float] = time.process_time


PEERS = {
    "openspiel-cpp": Peer(
        "open_spiel",
        partial(openspiel_play, "laser_tag"),
        "C++ laser_tag from Python, reading observation tensor and legal actions",
    ),
    "openspiel-python": Peer(
        "open_spiel",
        partial(openspiel_play, "python_kuhn_poker"),
        "python_kuhn_poker with deals, reading observation tensor and legal actions",
    ),
    "pettingzoo": Peer("pettingzoo", pettingzoo_play, "classic rps through the wrapped AEC API"),
    "catanatron": Peer("catanatron", catanatron_play, "four-player Catan, forced moves included"),
    "pelita": Peer("pelita", partial(pelita_play, in_process=True), "maze turns, bots in process"),
    "pelita-subprocess": Peer(
        "pelita",
        partial(pelita_play, in_process=False),
        "maze turns, each team in a child process, wall time without start and exit",
        time.perf_counter,
    ),
    "trio-floor": Peer(
        "trio", trio_round_trips, "empty request and reply under a deadline, no game"
    ),
}


def measure(peer: Peer, seconds: float) -> dict[str, float | str]:
    """Report the peer's best rate over SLICES slices of at least `seconds` each."""
    best = 0.0
    with closing(peer.batches()) as batches:
        for _ in range(SLICES):
            decisions, elapsed = 0, 0.0
            while elapsed < seconds:
                batch = next(batches)
                start = peer.clock()
                decisions += batch()
                elapsed += peer.clock() - start
            best = max(best, decisions / elapsed)
    rate, release = round(best, 1), version(peer.package)
    return {"decisions_per_s": rate, "version": release, "work": peer.work}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2, help="length of a slice")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PEERS))
    args = parser.parse_args()
    if not args.seconds > 0:
        parser.error("--seconds must be positive")
    if unknown := [name for name in args.names if name not in PEERS]:
        parser.error(f"unknown peer {unknown[0]!r}; choose from {', '.join(PEERS)}")
    results = {name: measure(PEERS[name], args.seconds) for name in args.names or PEERS}
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main()
