"""What the server refuses: requests without a secret, from other sites, or past a limit."""

import json
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import connect

from sixgun.server import limits
from sixgun.server.addresses import addresses_of, checked_url

SHERIFF_AND_RUSTLER = ("main-street", "Sheriff", "Rustler")


def handshake_status(link, **options):
    try:
        with connect(f"{link.replace('http', 'ws', 1)}socket", proxy=None, **options):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_every_address_needs_a_secret_and_our_own_host_and_origin(serve):
    server = serve()
    root, secret = server.link[:-1].rsplit("/", 1)
    assert urlsplit(root).hostname == "127.0.0.1"
    assert len(secret) >= 32
    assert stat.S_IMODE(Path("saves/.server").stat().st_mode) == 0o700
    game = server.begin(scenario="main-street")
    for wrong in ["", "x/", f"{secret[:-1]}/", f"{secret}0/", f"{game}/", f"{game}-/", "%ff/"]:
        for path in ["", "home", "games", "web/table/main.js", f"replay/{game}", "nothing"]:
            assert server.fetch(f"{root}/{wrong}{path}")[0] == 403
        assert handshake_status(f"{root}/{wrong}") == 403
    assert server.fetch(server.link, Origin=root)[0] == 200
    assert server.fetch(server.link, Host="other.example")[0] == 403
    assert handshake_status(server.link, origin=root) == 101
    for origin in ["http://other.example", "null", "http://127.0.0.1:1", "http://["]:
        assert server.fetch(server.link, Origin=origin)[0] == 403
        assert handshake_status(server.link, origin=origin) == 403


def test_a_connection_that_breaks_takes_no_other_with_it(serve):
    server = serve()
    player = server.join(server.begin(scenario="main-street"))
    assert player.asked()

    def close_as_the_server_does(number):
        with suppress(WebSocketException, OSError):
            handshake_status(server.link)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(close_as_the_server_does, range(300)))
    with socket.create_connection(("127.0.0.1", urlsplit(server.link).port)) as raw:
        raw.sendall(b"GET / HTTP/1.1\r\nHost: x\r\nUpgrade: h2c\r\nHTTP2-Settings: \xff\r\n\r\n")
        while raw.recv(1000):
            pass
    assert server.home()
    assert player.socket.ping().wait(10)


def test_a_public_address_is_in_guests_links_and_is_the_only_other_origin():
    addresses = addresses_of("127.0.0.1", 1873, checked_url("https://play.example/"))
    assert (addresses.for_guests, addresses.can_guests_come) == ("https://play.example", True)
    assert addresses.accepts("play.example", "https://play.example")
    assert addresses.accepts("127.0.0.1:1873", "https://play.example")
    assert not addresses.accepts("play.example", "https://other.example")
    assert not addresses.accepts("other.example", None)
    assert not addresses_of("127.0.0.1", 1873, None).can_guests_come


def test_a_page_names_no_path_and_no_bot_but_those_offered(serve):
    Path("elsewhere").mkdir()
    Path("elsewhere/own.toml").write_text('[[combatants]]\nname="A"\nside="a"\n')
    for name in ("offered", "other"):
        Path(f"{name}.py").write_text(
            f"open('{name}.ran', 'w').close()\ndef decide(request): return request.default\n"
        )
    server = serve("--bot", "offered.py")

    def status_of(**form):
        return server.fetch(f"{server.link}games", json.dumps({"type": "fight"} | form))[0]

    def with_agent(agent):
        return status_of(scenario="main-street", seats=[{"name": "Rustler", "agent": agent}])

    assert status_of(scenario="elsewhere/own.toml") == 400
    assert status_of(type="ride", trail="elsewhere/own.toml") == 400
    assert status_of(scenario="main-street", log="here.jsonl") == 400
    assert {with_agent(it) for it in ["other.py", "other:decide", "cmd:true", "human"]} == {400}
    assert not Path("other.ran").exists()
    assert with_agent(server.home()["agents"][-1]["name"]) == 200
    for path in ["../pyproject.toml", "%2e%2e/server/app.py", "__init__.py", "table/types.d.ts"]:
        assert server.fetch(f"{server.link}web/{path}")[0] == 404


def test_a_guest_can_only_answer_for_his_seat(serve):
    server = serve("--seed", 1)
    host, guest, spectator = server.with_a_friend(*SHERIFF_AND_RUSTLER)
    other_game = server.begin(scenario="high-noon")
    assert server.join(other_game, guest.link).introduction["title"] == "Main Street"
    for visitor in (guest, spectator):
        for path, body in [("home", None), ("games", "{}"), (f"replay/{host.game}", None)]:
            assert server.fetch(visitor.link + path, body)[0] == 403
        assert "may not" in visitor.refusal_of("reseat", seats=["Sheriff"], by_hand=False)
        assert "may not" in visitor.refusal_of("order", who="Deputy", verb="hold")
        assert "may not" in visitor.refusal_of("undo", undos=0)
        assert "may not" in visitor.refusal_of("review")
    assert server.fetch(f"{host.link}replay/{host.game}")[0] == 404  # It isn't over.

    asked, other = (host, guest) if host.question else (guest, host)
    question, answers = asked.question, asked.choices()[0]["answers"]
    for visitor in (other, spectator):
        visitor.send("answer", question=question["id"], answers=answers)
        visitor.refusal_of("nothing")
    assert "may not" in asked.refusal_of("hint", question=question["id"])
    illegal = [{"kind": "attack", "target": question["actor"]}]
    assert "not one of" in asked.refusal_of("answer", question=question["id"], answers=illegal)
    assert server.join(asked.game, asked.link).question == question


def test_a_bad_message_is_refused_and_the_game_goes_on(serve):
    server = serve()
    player = server.join(server.begin(scenario="main-street"))
    for message in ["", "[", "null", '{"type": "undo"}', b"\xff", '{"type": ' + "[" * 9000]:
        player.socket.send(message)
        assert "no command" in player.next("refusal")["text"]
    player.answer()
    player.socket.send("x" * (limits.MOST_MESSAGE_BYTES + 1))
    with pytest.raises(ConnectionClosed):
        player.next("nothing")
    assert server.fetch(f"{server.link}games", " " * (limits.MOST_FORM_BYTES + 1))[0] == 413


def test_one_tab_too_many_is_refused_until_another_closes(serve):
    server = serve()
    game = server.begin(scenario="main-street")
    *tabs, refused = [server.join(game) for _ in range(limits.MOST_TABS + 1)]
    assert all(tab.introduction for tab in tabs)
    assert refused.received[0]["is_final"]
    assert f"limit of {limits.MOST_TABS}" in refused.received[0]["text"]
    tabs[0].socket.close()
    assert any(server.join(game).introduction for _ in range(20))


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[2] / "docs/browser.md").read_text(encoding="utf-8")
    stated = manual[manual.index("| Limit") :]
    for name in [name for name in vars(limits) if name.startswith("MOST_")]:
        assert f" {getattr(limits, name):,} " in stated, name


def test_a_second_server_and_bad_flags_get_a_clear_error(serve, sixgun):
    port = urlsplit(serve().link).port
    assert f"on port {port}" in sixgun("serve", "--no-browser", status=2).stderr
    Path("other").mkdir()
    for flags, cause in [
        (["--port", port], "can't listen"),
        (["--public-url", "example.org"], "give an address"),
        (["--bot", "missing.py"], "missing.py"),
    ]:
        assert cause in sixgun("serve", "--no-browser", *flags, cwd="other", status=2).stderr
