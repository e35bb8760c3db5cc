from hashlib import blake2b

import pytest

from sixgun.arena import run_fight
from sixgun.engine import Game, Option
from sixgun.engine.game import stream
from support.fights import NO_OPENING, events_of, only, street


@pytest.fixture
def game():
    return Game.start(street(NO_OPENING), seed=1)


def test_nothing_in_a_request_can_be_changed(game):
    (request,) = game.pending
    view = request.view
    for target, field in [
        (request, "default"),
        (request.options[0], "kind"),
        (view, "round"),
        (view.me, "blood"),
        (view.me.stats, "speed"),
        (view.rules, "step_cost"),
        (view.zones[0], "cover"),
        (request.events[0], "actor"),
    ]:
        with pytest.raises(AttributeError):
            setattr(target, field, 0)
    for mapping in (view.me.skills, view.me.ammo, view.weapons, view.field.zones):
        with pytest.raises(TypeError):
            mapping["guns"] = 8


def test_a_view_that_was_read_stays_as_it_was(game):
    (request,) = game.pending
    before = repr(request.view)
    while game.pending:
        game.answer([each.options[0] for each in game.pending])
    assert repr(request.view) == before


def test_a_first_read_after_the_answer_raises(game):
    (request,) = game.pending
    game.answer([request.default])
    with pytest.raises(RuntimeError, match="has been answered"):
        _ = request.view


def test_a_seat_sees_each_event_once_and_none_of_the_arbiters():
    seen = []

    def watcher(request):
        seen.extend(request.events)
        return request.default

    events = events_of(street(), agents={"Ada": watcher})
    public = [each for each in events[1:] if each.event != "decided"]
    assert len(seen) > 10
    assert seen == public[: len(seen)]


def test_a_seats_rng_is_its_own_and_leaves_the_dice_alone():
    draws = {}

    def dicer(request):
        draws.setdefault(request.actor, request.rng.random())
        return request.options[0]

    plain = events_of(street(), agents={"outlaws": lambda request: request.options[0]})
    assert events_of(street(), agents={"outlaws": dicer})[1:] == plain[1:]
    assert len(set(draws.values())) == 3


def test_notes_are_logged_with_their_answer_and_bounded():
    def chatty(request):
        request.note(f"about {request.kind} \ud800")
        for _ in range(100):
            request.note("x" * 5000)
        return request.default

    events = events_of(street(), agents={"Ada": chatty}, log="chatty.jsonl")
    first = only(events, "decided")[0]
    assert first.notes[0] == "about call ?"
    assert [len(note) for note in first.notes[1:]] == [1000] * 49


def test_a_question_with_one_legal_answer_is_not_asked():
    counts = []

    def counter(request):
        counts.append(len(request.options))
        return request.options[0]

    result = run_fight(street(), seed=2, agents={"law": counter, "outlaws": counter})
    assert min(counts) >= 2
    assert result.decisions == len(counts)


def test_the_seed_never_reaches_a_generator_unhashed(monkeypatch):
    keys = []
    monkeypatch.setattr("sixgun.engine.game.Random", keys.append)
    stream(7654321987, "seat/Ada")
    assert keys == [int.from_bytes(blake2b(b"7654321987/seat/Ada", digest_size=16).digest())]


def test_the_stepper_refuses_what_was_not_offered(game):
    (request,) = game.pending
    with pytest.raises(ValueError, match="not one of"):
        game.answer([Option("flee")])
    assert game.pending == [request]
