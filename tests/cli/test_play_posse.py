"""Playing a whole side, standing orders and whole turns, through a pipe."""

from pathlib import Path
from random import Random

import pytest

from sixgun.agents.human import lines
from sixgun.agents.presentation.standing_orders import bundled_order
from sixgun.arena import open_scenario
from sixgun.engine.errors import Stopped
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import verify
from sixgun.engine.player import Place
from sixgun.solo.table.session import play_fight
from support.choices import DEFEND, attack, move, spray
from support.corral import choices_in, corral_file, game_of, lines_of

POSSE = """
name = "Posse"
rules = { preset = "wild", max_rounds = 8 }
zones = [{ name = "camp", exit = true }, { name = "ford" }, { name = "coach" }]
props = [{ name = "strongbox", zone = "coach", portable = true }]
objectives = [{ side = "law", kind = "carry", prop = "strongbox" }]

[[combatants]]
name = "Ada"
side = "law"
start = { scramble = 9 }

[[combatants]]
name = "Old Tom"
side = "law"
agent = "idle"
start = { scramble = 2 }

[[combatants]]
name = "Bart"
side = "gang"
zone = "ford"
agent = "idle"
stats = { blood = 90 }
start = { scramble = 1 }
"""


@pytest.fixture
def play(monkeypatch, capsys):
    """In this process, as a trail calls it. Gives the session's result, and what was printed."""

    def play(*typed, log="a.jsonl", **options):
        left = iter(typed)

        class Keyboard:
            async def line(self):
                if (line := next(left, None)) is None:
                    raise Stopped
                return line

        monkeypatch.setattr(lines, "the_keyboard", Keyboard)
        scenario = open_scenario(corral_file(POSSE))
        result = play_fight(scenario, 1, {"Ada": "human"}, log=Path(log), **options)
        verify(read_log(log))
        return result, capsys.readouterr().out

    return play


def kinds_of(actor, log="a.jsonl"):
    return [choice["kind"] for choice in choices_in(log, actor)]


def test_an_ally_is_sent_for_the_strongbox_and_gets_away_with_it(play):
    session, said = play("order tom get the strongbox", *[""] * 8)
    assert session.result.winner == "law"
    assert kinds_of("Old Tom") == ["move", "move", "take", "move", "move", "flee"]
    assert "ordered to get strongbox" in said
    assert "Looking back" in said


def test_he_follows_and_is_then_freed(play):
    play("order all follow me", "move ford", "order tom free", "move camp", "quit")
    assert kinds_of("Old Tom") == ["move", "defend"]


def test_the_whole_side_is_played_and_handed_back_in_mid_fight(play):
    _, said = play("", "play all", "", "move ford", "play me", "", "quit")
    assert kinds_of("Old Tom") == ["defend", "move", "defend"]
    assert "Old Tom: Your turn" in said


def test_an_order_survives_undo_and_carrying_on(play):
    _, said = play("", "order tom hold coach", "undo", "", "quit")
    assert (said.count("Undone."), kinds_of("Old Tom")) == (1, ["move"])
    play("", "quit", log="b.jsonl", carry_on=read_log("a.jsonl"))
    assert kinds_of("Old Tom", "b.jsonl") == ["move", "move"]


def test_one_given_just_before_quitting_is_carried_on_from_the_command_line(play, sixgun):
    Path("mine.toml").write_text('turn = [{ do = "surrender" }]')
    play("order old tom mine.toml", "quit")
    Path("mine.toml").unlink()
    assert lines_of("a.jsonl")[0]["agents"]["Old Tom"] == "ordered to play as mine"
    sixgun("play", "--from", "a.jsonl", "--log", "b.jsonl", input="\nquit\n")
    assert kinds_of("Old Tom", "b.jsonl") == ["surrender"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("order bart hold", "Say whom the order is for: Old Tom, or all."),
        ("order ada hold", "You must keep one of your side"),
        ("order tom dance", "'dance' is no order."),
        ("order tom hold moon", "Say which: camp, ford, coach."),
        ("order tom nowhere.toml", "nowhere.toml"),
        ("order tom bot.py", "'bot.py' is no order."),
        ("posse", "`play all`; `order Old Tom`"),
    ],
)
def test_a_bad_order_changes_nothing(play, line, complaint):
    _, said = play(line, "quit")
    assert complaint in said.rpartition(f"> {line}\n")[2]
    assert lines_of("a.jsonl")[0]["agents"]["Old Tom"] == "idle"


def test_a_whole_turn_is_one_line_and_one_undo(play):
    play("step to ford, then shoot bart", "undo", "steady then flee", "quit")
    assert kinds_of("Ada", "a.undone-1.jsonl") == ["step", "attack"]
    assert kinds_of("Ada") == []


def test_ok_plays_all_of_a_hint(play):
    _, said = play("hint", "ok", "quit")
    hint = said.partition("Hint: ")[2].partition("\n")[0]
    assert hint.count(", then ") == len(kinds_of("Ada")) - 1 > 0


ORDERS = {
    "hold": {"zone post": "here"},
    "follow": {},
    "cover": {},
    "attack": {},
    "get": {},
    "use": {},
}


def toms_answer(order, barts_turn, **start):
    game = game_of(
        {"name": "Tom", "side": "law", "zone": "gate", "start": {"scramble": 2, **start}},
        {"name": "Bart", "side": "gang", "zone": "tower", "weapons": ["gatling"]}
        | {"start": {"scramble": 1}},
        zones=[{"name": "yard"}, {"name": "gate", "cover": 1}, {"name": "tower"}],
    )
    game.answer([barts_turn])
    tom = bundled_order(order, order, ORDERS[order])
    return tom.sit(Place("Tom", "law", Random, None)).decide(game.pending[0])


@pytest.mark.parametrize("order", ORDERS)
def test_under_any_order_he_reloads_and_gets_out_from_under_a_gatling(order):
    assert toms_answer(order, spray("gate")) == move("yard")
    assert toms_answer(order, DEFEND, ammo={"revolver": 0}).kind == "reload"
    assert toms_answer(order, attack("Tom", "gatling")) != move("yard")
