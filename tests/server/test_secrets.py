"""No secret crosses a socket.

Fights that differ only in one side's secret are played on one server, with the same dice. All that
the other side and a spectator are sent must then be the same, forecasts and hints included.
"""

import json
from pathlib import Path

import tomlkit

SEED = 7_654_321_987
ZONES = [
    {"name": "brush", "cover": 1, "links": ["barn", "creek"]},
    {"name": "barn", "cover": 1, "links": ["street"]},
    {"name": "creek", "cover": 1, "links": ["street"]},
    {"name": "street"},
]
ANN = {"name": "Ann", "side": "law", "zone": "street", "skills": {"alertness": -2}}
BOB = {"name": "Bob", "side": "gang", "zone": "brush", "skills": {"stealth": 8, "alertness": 8}}


def written(name, combatants, **more):
    rules = {"initiative": "alertness", "flow": "interrupts", "harm": "stress"}
    document = {"name": "Yard", "rules": rules, "zones": ZONES, "combatants": combatants} | more
    Path(name).write_text(tomlkit.dumps(document), encoding="utf-8")
    return name


def all_that_is_shown(player, spectator):
    """At the player's next question."""
    question = player.asked()
    player.send("plan", question=question["id"], extras=[])
    forecast = player.next("menu", is_forecast=True)
    player.send("hint", question=question["id"])
    hint = player.next("hint")
    spectator.until(lambda it: len(it.story()) == len(player.story()))
    shown = [player.frames, question, forecast, hint, spectator.frames]
    for visitor in (player, spectator):
        shown += [visitor.introduction, visitor.controls]
    return json.dumps(shown)


def test_a_sneak_looks_just_like_full_defence_wherever_it_goes(serve):
    scenario, server = written("yard.toml", [ANN, BOB]), serve("--seed", SEED)

    def seen_after(**option):
        bob, ann, spectator = server.with_a_friend(scenario, "Bob", "Ann", allows_hints=True)
        ann.answer(kind="defend")
        bob.answer(**option)
        return all_that_is_shown(ann, spectator)

    defending = seen_after(kind="defend")
    assert seen_after(kind="sneak", zone="barn") == defending
    assert seen_after(kind="sneak", zone="creek") == defending
    assert seen_after(kind="move", zone="creek") != defending


def test_an_ambush_is_not_there_until_it_is_sprung(serve):
    server = serve("--seed", SEED)

    def seen_with(**lurker):
        hidden = {"side": "gang", "unseen": True, "agent": "idle", "skills": {"stealth": 8}}
        scenario = written("yard.toml", [ANN, BOB, hidden | lurker])
        _, ann, spectator = server.with_a_friend(scenario, "Bob", "Ann", allows_hints=True)
        return all_that_is_shown(ann, spectator)

    for zone in ("barn", "creek"):
        assert "Lurker" not in seen_with(name="Lurker", zone=zone)
    assert seen_with(name="Lurker", zone="barn") == seen_with(name="Lurker", zone="creek")
    assert "Lurker" in seen_with(name="Lurker", zone="barn", unseen=False)


def test_a_sealed_answer_is_not_even_known_to_have_been_given(serve):
    combatants = [each | {"zone": "street"} for each in (ANN, BOB)]
    scenario = written("yard.toml", combatants, opening={"kind": "standoff"})
    server = serve("--seed", SEED)
    bob, ann, spectator = server.with_a_friend(scenario, "Bob", "Ann")
    before = [visitor.received[0] for visitor in (ann, spectator)]
    bob.answer(kind="point")
    for visitor, first in zip((ann, spectator), before, strict=True):
        visitor.refusal_of("nothing")
        assert [update["type"] for update in visitor.received] == ["fight", "refusal"]
        assert server.join(link=visitor.link).received == [first]
    ann.answer(kind="wait")
    assert any("Bob" in line and "Ann" in line for line in ann.story()[-4:])


def test_a_guest_never_gets_the_seed_another_link_or_a_bots_words(serve):
    Path("bot.py").write_text(
        "def decide(request):\n    request.note('my plan')\n    raise ValueError('my key')\n"
    )
    scenario = written("yard.toml", [ANN, BOB, {"name": "Cy", "side": "gang", "zone": "barn"}])
    server = serve("--seed", SEED, "--bot", "bot.py")
    bot = server.home()["agents"][-1]["name"]
    seats = [{"name": "Ann", "person": 1}, {"name": "Cy", "agent": bot}]
    host = server.join(server.begin(scenario=scenario, seats=seats))
    ann, spectator = (server.join(link=it["link"]) for it in host.introduction["invitations"])
    ann.play_out()
    ann.send("review")
    ann.next("review")
    spectator.until(lambda it: it.controls["is_over"])
    log = next(Path("logs").glob("*.jsonl"))
    links = [visitor.link.split("/")[-2] for visitor in (host, ann, spectator)]
    assert str(SEED) in log.read_text()
    assert "my key" in Path("server-errors.txt").read_text()
    Path("server-errors.txt").write_text("")  # That traceback is the bot's.
    for visitor in (ann, spectator):
        sent = json.dumps(visitor.received)
        assert [it for it in [str(SEED), "my key", "my plan", log.name, *links] if it in sent] == []
