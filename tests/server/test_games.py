"""Games over the socket: nothing is lost or played twice, wherever a game is carried on."""

import shlex
import time
from pathlib import Path

from sixgun.engine.log import read_log
from sixgun.server.rooms import LINGER_SECONDS
from support.server import choices_in

STANDOFF = ("three-graves", "Calico", "Ox")


def decisions_of(seat):
    (log,) = [path for path in Path("logs").glob("*.jsonl") if "undone" not in path.name]
    return [it for it in read_log(log).events if it.event == "decided" and it.actor == seat]


def test_a_repeat_or_a_second_tab_plays_nothing_twice(serve):
    server = serve("--seed", 1)
    game = server.begin(scenario="main-street")
    tab, other_tab = server.join(game), server.join(game)
    question, answers = tab.asked()["id"], [{"kind": "defend"}]
    for each in (tab, tab, other_tab):
        each.send("answer", question=question, answers=answers)
    for each in (tab, other_tab):
        each.refusal_of("nothing")
        each.until(lambda it: it.question and it.question["id"] != question)
    assert tab.frames == other_tab.frames == server.join(game).frames
    assert [it.kind for it in decisions_of("Sheriff")].count("turn") == 1


def test_a_whole_turn_is_planned_forecast_committed_and_undone(serve):
    server = serve("--seed", 3)
    player = server.join(server.begin(scenario="stage-robbery"))
    question, story = player.asked(), player.story()
    extras = [{"kind": "step", "zone": "ford"}, {"kind": "step", "zone": "coach"}]
    player.send("plan", question=question["id"], extras=extras)
    menu = player.next("menu", is_forecast=True)["menu"]
    attack = next(it for it in choices_in(menu) if it["answers"][0]["kind"] == "attack")
    assert "Mule" in [risk["name"] for risk in attack["forecast"]["risks"]]
    assert decisions_of("Velvet Kate") == []
    assert "can't buy" in player.refusal_of("plan", question=question["id"], extras=extras[1:])

    player.answer({"answers": extras + attack["answers"]})
    played = [it.choice.kind for it in decisions_of("Velvet Kate") if it.kind == "turn"]
    assert played == ["step", "step", "attack"]
    for _ in range(2):  # The second is a double click.
        player.send("undo", undos=0)
    player.until(lambda it: it.controls["undos"] and it.question)
    assert (player.question, player.story(), player.controls["undos"]) == (question, story, 1)


def test_an_ally_takes_an_order_and_can_be_played_by_hand(serve):
    server = serve("--seed", 3)
    player = server.join(server.begin(scenario="stage-robbery"))
    player.asked()
    player.send("order", who="Mule", verb="attack", subject="Old Charley")
    player.until(lambda it: it.question and it.controls["allies"][0]["order"] == "attack Charley")
    assert "there is no" in player.refusal_of("order", who="Mule", verb="attack", subject="Zed")
    player.send("reseat", seats=["Mule"], by_hand=True)
    player.until(lambda it: sorted(it.controls["seats"]) == ["Mule", "Velvet Kate"])


def test_an_order_that_has_a_turn_taken_again_has_the_story_told_again(serve):
    Path("pair.toml").write_text("""
        zones = [{ name = "street" }, { name = "barn" }]
        combatants = [
          { name = "Ada", side = "law", start = { scramble = 9 } },
          { name = "Bo", side = "law", start = { scramble = 1 } },
          { name = "Cal", side = "gang", start = { scramble = 2 } },
        ]
    """)
    server = serve("--seed", 1)
    player = server.join(server.begin(scenario="pair.toml"))
    player.asked()
    assert "Bo declares: attack Cal (revolver)." in player.story()
    player.send("order", who="Bo", verb="hold", subject="barn")
    player.until(lambda it: it.question and it.controls["allies"][0]["order"])
    assert [line for line in player.story() if line.startswith("Bo dec")] == [
        "Bo declares: move to barn."
    ]


def test_after_a_kill_the_same_links_carry_on_with_a_sealed_answer(serve):
    server = serve()
    host, guest, spectator = server.with_a_friend(*STANDOFF)
    guest.answer(kind="point")
    question = host.asked()
    server.kill()
    server.start()
    assert server.link == host.link
    host, guest = server.join(host.game), server.join(link=guest.link)
    assert (host.asked(), guest.question) == (question, None)
    host.answer(kind="wait")
    server.join(link=spectator.link).until(lambda it: "Beat 2" in "".join(it.story()))
    assert [it.choice.kind for it in decisions_of("Ox")] == ["point"]


def test_a_countdown_waits_for_everybody_and_then_gives_the_default(serve):
    server = serve("--seed", 1)
    seats = [{"name": "Calico", "person": 0}, {"name": "Ox", "person": 1}]
    host = server.join(server.begin(scenario="three-graves", seats=seats, countdown=1))
    assert host.asked()["seconds_left"] is None
    guest = server.join(link=host.introduction["invitations"][0]["link"])
    assert 0 < guest.asked()["seconds_left"] <= 1
    host.until(lambda it: "Time is up: Ox gets the default." in it.story())
    server.kill()
    server.start()
    assert server.join(host.game).asked()["seconds_left"]  # Though his friend has gone.


def test_an_empty_seat_is_handed_to_an_npc_and_given_back(serve):
    server = serve("--seed", 1)
    host, guest, _ = server.with_a_friend(*STANDOFF, allows_undo=True)
    host.answer(kind="wait")
    guest.socket.close()
    host.until(lambda it: it.controls["attendance"] == [{"is_here": False, "is_replaced": False}])
    host.send("reseat", seats=["Ox"], by_hand=False)
    host.until(lambda it: it.question and it.controls["attendance"][0]["is_replaced"])
    assert decisions_of("Calico")[0].choice.kind == "wait"
    guest = server.join(link=guest.link)
    assert (guest.controls["seats"], guest.question) == ([], None)
    assert "may not" in guest.refusal_of("undo", undos=0)
    host.send("reseat", seats=["Ox"], by_hand=True)
    guest.until(lambda it: it.controls["seats"] == ["Ox"])


def test_a_fight_goes_from_the_terminal_to_the_browser_and_back(serve, sixgun):
    sixgun("play", "main-street", "--seed", 1, input="defend\nquit\n")
    server = serve()
    (saved,) = server.home()["saved"]
    player = server.join(saved["id"])
    player.answer(kind="defend")
    player.asked()
    player.socket.close()
    time.sleep(LINGER_SECONDS + 0.5)
    sixgun(*shlex.split(player.introduction["carry_on"])[1:], input="surrender\ny\n")
    (saved,) = server.home()["saved"]
    assert saved["is_over"]
    assert server.join(saved["id"]).story()[: len(player.story())] == player.story()
    assert "Main Street" in server.fetch(f"{server.link}replay/{saved['id']}")[1]


def test_a_ride_goes_from_the_terminal_to_the_browser_and_back(serve, sixgun):
    flags = ["--as", "June Calloway", "--difficulty", "greenhorn", "--seed", 3]
    sixgun("trail", "bounty", *flags, input="1\nquit\n")
    server = serve()
    rider = server.join(server.home()["saved"][0]["id"])
    page = rider.received[0]
    assert "another sixgun" in sixgun("trail", "bounty", status=2).stderr
    for _ in range(2):
        rider.send("way", step=page["step"], way=1)
    rider.until(lambda it: it.received[-1]["step"] != page["step"])
    server.kill()
    outlaw = page["map"]["ahead"][0][1]["name"]
    assert outlaw in sixgun("trail", "bounty", input="quit\n").stdout


def test_agents_are_watched_with_their_reasons(serve):
    server = serve("--seed", 1)
    seats = [{"name": "Rustler", "agent": "tactician"}]
    watcher = server.join(server.begin(scenario="main-street", seats=seats))
    watcher.until(lambda it: it.controls["is_over"])
    reasons = [reason for frame in watcher.frames for reason in frame.get("reasons", [])]
    assert ["Rustler", "tactician"] in watcher.introduction["agents"]
    assert any(reason["notes"] for reason in reasons if reason["who"] == "Rustler")


def test_the_home_page_lists_a_users_files_and_what_is_wrong_with_them(serve, sixgun):
    server = serve()
    sixgun("new", "scenario", "mine")
    Path("broken.toml").write_text("[[combatants]\n")
    Path("logs").mkdir(exist_ok=True)
    Path("logs/junk.jsonl").write_text('{"agents":"human"}')
    home = server.home()
    assert [it["name"] for it in home["scenarios"] if not it["is_bundled"]] == ["mine.toml"]
    assert ["broken.toml" in problem for problem in home["problems"]] == [True]
    assert server.join(server.begin(scenario="mine.toml")).asked()
